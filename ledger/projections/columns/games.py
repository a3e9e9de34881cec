"""`rating.seating` and `rating.games`, for many contests that share an edition and their source lists.

Their seats are numbered through, so that they can be rated as if they were one event.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ledger.events.results import GUEST, Games
from ledger.projections.columns import elo
from ledger.projections.columns.packed import NONE, Flags, Ints, numbers, packed
from ledger.projections.columns.table import PlayerTable
from ledger.rating.contest import SourceList, Sources
from ledger.rating.games import CountedGame, swiss_result
from ledger.rating.pairings import BLACKS_SCORE, WHITES_SCORE
from ledger.rating.values import UNRATED, Contest, NewcomerResult
from ledger.rules.editions import PlayingEdition

RATING, PEAK, TOTAL_GAMES = range(3)


class Entered(NamedTuple):
    place: int  # in the period
    contest: Contest
    edition: PlayingEdition
    games: Games
    sources: Sources


class Seats(NamedTuple):
    """Each seat's `Outcome`, before the limit on K."""

    place: Ints  # its contest's
    seat: Ints
    player: Ints
    k: Ints  # 0 without a basis
    k_games_limit: Ints
    games: Ints
    score: Ints
    expected: Ints


class Batch(NamedTuple):
    seats: Seats
    results: dict[tuple[int, int], NewcomerResult]  # by place and seat
    declined: list[int]  # the places of round robins with newcomers, which are left to the plain rule


class _Seating(NamedTuple):
    ratings: Ints  # as opponents count them
    has_basis: Flags
    own_ratings: Ints
    k_basis: Ints  # with a row each for RATING, PEAK and TOTAL_GAMES


class _Sides(NamedTuple):
    """Each game twice: once as each player saw it."""

    own: Ints
    opponent: Ints
    score: Ints

    def part(self, which: Flags) -> "_Sides":
        places = np.flatnonzero(which)
        return _Sides(self.own[places], self.opponent[places], self.score[places])


def rate(entered: Sequence[Entered]) -> Batch:
    edition, sources = entered[0].edition, entered[0].sources
    sizes = [len(one.contest.players) for one in entered]
    first_seats = np.cumsum(sizes) - sizes
    contest = np.repeat(np.arange(len(entered)), sizes)
    seat = np.arange(len(contest)) - first_seats[contest]
    place = np.array([one.place for one in entered])[contest]
    players = _joined(one.contest.players for one in entered)

    seating = _seating(edition, sources, players)
    guests = [(at, guest) for at, one in enumerate(entered) for guest in one.contest.report.guests]
    seating.ratings[[first_seats[at] + guest.seat for at, guest in guests]] = numbers(g.rating for _, g in guests)
    unrated = seating.ratings == NONE
    two_pass = [
        one.contest.registration.system == "round-robin" and edition.round_robin == "two-pass" for one in entered
    ]
    declined = np.unique(place[unrated & np.array(two_pass)[contest]])
    taken = ~np.isin(place, declined)

    sides = _sides(entered, first_seats, edition, seating.ratings)
    games, score, expected = _rated_players(edition, seating, sides.part(seating.has_basis[sides.own]))
    years = np.array([one.contest.start.year for one in entered])[contest]
    juniors = elo.juniors(edition, players, sources.birth_years, years)
    k = elo.k_factors(edition, seating.k_basis[PEAK], seating.k_basis[TOTAL_GAMES], juniors) * seating.has_basis
    seats = Seats(place, seat, players, k, np.full(len(k), edition.k_games_limit), games, score, expected)

    newcomers = unrated & ~seating.has_basis & (players != GUEST) & taken
    results = {}
    for number, counted in _newcomers_games(edition, seating, seat, sides.part(newcomers[sides.own])).items():
        one = entered[contest.item(number)]
        results[one.place, seat.item(number)] = swiss_result(one.contest, edition, counted)
    return Batch(Seats(*(array[taken & (players != GUEST)] for array in seats)), results, declined.tolist())


def _seating(edition: PlayingEdition, sources: Sources, players: Ints) -> _Seating:
    everyone, which = np.unique(players, return_inverse=True)

    def read(source: SourceList) -> Ints:
        table = packed(PlayerTable.of(UNRATED, source.rating_states))
        return np.array(table.of_players(everyone, "rating", "peak", "total_games"))[:, which]

    lists = [read(source) for source in sources.lists]
    basis, from_standard = lists[0], np.zeros(len(players), np.bool_)
    if edition.starts_from_standard and sources.standard:
        standard = read(sources.standard)
        from_standard = (basis[RATING] == NONE) & (standard[RATING] != NONE)
        basis = np.where(from_standard, standard, basis)
    ratings = basis[RATING].copy()
    listed = np.array([one[RATING] != NONE for one in lists])
    has_basis = from_standard | np.where(listed[0], listed.all(axis=0), listed[-1])
    for later in lists[1:]:
        basis = np.where(basis[RATING] == NONE, later, basis)
    k_basis = np.where(from_standard, basis, lists[-1]) if edition.k_read_from == "latest" else basis
    return _Seating(ratings, has_basis, basis[RATING], k_basis)


def _sides(entered: Sequence[Entered], first_seats: Ints, edition: PlayingEdition, ratings: Ints) -> _Sides:
    """Without the games that count for neither player."""
    first_seat = np.repeat(first_seats, [len(one.games.result) for one in entered])
    white = _joined(one.games.white for one in entered) + first_seat
    black = _joined(one.games.black for one in entered) + first_seat
    results = np.frombuffer("".join(one.games.result for one in entered).encode(), np.uint8)
    scores = [
        np.array([table.get(chr(n), NONE) for n in range(128)])[results] for table in (WHITES_SCORE, BLACKS_SCORE)
    ]
    sides = _Sides(np.concatenate([white, black]), np.concatenate([black, white]), np.concatenate(scores))
    counts = sides.score != NONE
    if edition.unrated_gap:
        one, other = ratings[sides.own], ratings[sides.opponent]
        too_wide = (np.abs(one - other) >= edition.unrated_gap) & (np.maximum(one, other) > edition.unrated_gap_above)
        counts &= ~too_wide | (one == NONE) | (other == NONE)
    return sides.part(counts)


def _rated_players(edition: PlayingEdition, seating: _Seating, sides: _Sides) -> tuple[Ints, Ints, Ints]:
    """By seat: the games, the score and the expected score."""
    own, opponent, score = sides.part(seating.ratings[sides.opponent] != NONE)
    own_ratings, seats = seating.own_ratings[own], len(seating.ratings)
    gaps = elo.counted_gaps(edition, own, own_ratings, own_ratings - seating.ratings[opponent])
    expected = elo.expected_scores(edition.tables, gaps)
    return np.bincount(own, minlength=seats), elo.sums(own, score, seats), elo.sums(own, expected, seats)


def _newcomers_games(
    edition: PlayingEdition, seating: _Seating, seat: Ints, sides: _Sides
) -> dict[int, list[CountedGame]]:
    opposition = np.where(seating.ratings == NONE, edition.nominal_rating or NONE, seating.ratings)
    own, opponent, score = sides.part(opposition[sides.opponent] != NONE)
    counted = map(CountedGame, seat[opponent].tolist(), opposition[opponent].tolist(), score.tolist())
    by_seat: dict[int, list[CountedGame]] = {}
    for number, game in zip(own.tolist(), counted, strict=True):
        by_seat.setdefault(number, []).append(game)
    return by_seat


def _joined(columns: Iterable[Sequence[int]]) -> Ints:
    return np.fromiter(chain.from_iterable(columns), np.int64)
