"""`fide.games`, for many contests that share an edition and their source lists."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ledger.events.results import GUEST, Games
from ledger.rating.contest import Sources
from ledger.rating.fide.arrays import elo, first_rating
from ledger.rating.fide.arrays.seating import SeatingColumns, joined, seat_players
from ledger.rating.fide.games import identity, round_robin_result
from ledger.rating.fide.prepared import PreparedGames, prepare_games
from ledger.rating.pairings import BLACKS_SCORE, WHITES_SCORE
from ledger.rating.tables.packed import NONE, Flags, Ints, numbers
from ledger.rating.values import Contest, NewcomerResult
from ledger.rules.editions import FideEdition

# By the code of a result's letter.
_SCORES = [numbers(scores.get(chr(code)) for code in range(128)) for scores in (WHITES_SCORE, BLACKS_SCORE)]


class EnteredContest(NamedTuple):
    place: int  # in the period
    contest: Contest
    edition: FideEdition
    games: Games
    sources: Sources


class SeatColumns(NamedTuple):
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
    seats: SeatColumns  # without guests
    results: dict[tuple[int, int], NewcomerResult]  # by place and seat


class _Sides(NamedTuple):
    """Each game twice: once as each player saw it."""

    own: Ints
    opponent: Ints
    score: Ints

    def part(self, which: Flags) -> "_Sides":
        places = np.flatnonzero(which)
        return _Sides(self.own[places], self.opponent[places], self.score[places])


def rate(entered: Sequence[EnteredContest]) -> Batch:
    edition, sources = entered[0].edition, entered[0].sources
    seating = seat_players([one.contest for one in entered], edition, sources)
    prepared = dict(_prepared_by_the_rule(entered, seating))
    opposition = seating.rating.copy()
    for at, ready in prepared.items():
        seats = [seating.first_seats[at] + seat for seat in ready.passes]
        opposition[seats] = numbers(passes.ru for passes in ready.passes.values())
    sides, counts = _sides(entered, seating, prepared)

    rated_sides = sides.part(counts & (seating.k > 0)[sides.own] & (opposition != NONE)[sides.opponent])
    place = np.array([one.place for one in entered])[seating.contest]
    limit = np.full(len(place), edition.k_games_limit)
    columns = place, seating.seat, seating.player, seating.k, limit, *_sums(edition, seating, opposition, rated_sides)
    members = np.flatnonzero(seating.player != GUEST)

    opposition = np.where(opposition == NONE, edition.nominal_rating or NONE, opposition)
    newcomers_sides = sides.part(counts & seating.newcomer[sides.own] & (opposition != NONE)[sides.opponent])
    results = dict(_newcomers_results(entered, seating, prepared, opposition, newcomers_sides))
    return Batch(SeatColumns(*(column[members] for column in columns)), results)


def _prepared_by_the_rule(
    entered: Sequence[EnteredContest], seating: SeatingColumns
) -> Iterator[tuple[int, PreparedGames]]:
    """Matches, and round robins with an unrated player, have rules of their own. They are rare and small."""
    with_unrated = set(seating.contest[seating.rating == NONE].tolist())
    for at, (_, contest, edition, games, sources) in enumerate(entered):
        system = contest.registration.system
        if system == "match" or (system == "round-robin" and edition.round_robin == "two-pass" and at in with_unrated):
            yield at, prepare_games(contest, edition, games, sources)


def _sides(
    entered: Sequence[EnteredContest], seating: SeatingColumns, prepared: Mapping[int, PreparedGames]
) -> tuple[_Sides, Flags]:
    """With whether the game can count for anyone."""
    edition, sizes = entered[0].edition, [len(one.games.result) for one in entered]
    first_seat = np.repeat(seating.first_seats, sizes)
    white = joined(one.games.white for one in entered) + first_seat
    black = joined(one.games.black for one in entered) + first_seat
    letters = np.frombuffer("".join(one.games.result for one in entered).encode(), np.uint8)
    whites_score, blacks_score = (scores.take(letters) for scores in _SCORES)
    counts = whites_score != NONE
    if edition.unrated_gap:
        lower, higher = np.sort([seating.rating[white], seating.rating[black]], axis=0)
        counts &= (lower == NONE) | (higher - lower < edition.unrated_gap) | (higher <= edition.unrated_gap_above)
    first_games = np.cumsum(sizes) - sizes
    counts[[first_games[at] + game for at, ready in prepared.items() for game in ready.left_out]] = False
    own, opponent, score = map(np.concatenate, [(white, black), (black, white), (whites_score, blacks_score)])
    return _Sides(own, opponent, score), np.concatenate([counts, counts])


def _sums(edition: FideEdition, seating: SeatingColumns, opposition: Ints, sides: _Sides) -> tuple[Ints, Ints, Ints]:
    """By seat: the games, the score and the expected score."""
    own, opponent, score = sides
    own_ratings, seats = seating.own_rating[own], len(opposition)
    gaps = elo.counted_gaps(edition, own, own_ratings, own_ratings - opposition[opponent])
    expected = elo.expected_scores(edition.tables, gaps)
    return np.bincount(own, minlength=seats), elo.sums(own, score, seats), elo.sums(own, expected, seats)


def _newcomers_results(
    entered: Sequence[EnteredContest],
    seating: SeatingColumns,
    prepared: Mapping[int, PreparedGames],
    opposition: Ints,
    sides: _Sides,
) -> Iterator[tuple[tuple[int, int], NewcomerResult]]:
    seats, which, counts = np.unique(sides.own, return_inverse=True, return_counts=True)
    scores, totals = (elo.sums(which, values, len(seats)) for values in (sides.score, opposition[sides.opponent]))
    rus = first_rating.ru(entered[0].edition, counts, scores, totals)
    met = iter(seating.seat[sides.opponent[np.argsort(which)]].tolist())
    columns = seating.contest[seats], seating.seat[seats], counts, scores, totals, rus
    for at, seat, games, score, total, ru in np.transpose(columns).tolist():
        place, contest = entered[at][:2]
        opponents = tuple(sorted({identity(contest, opponent) for opponent in islice(met, games)}))
        if at in prepared and seat in prepared[at].passes:
            yield (place, seat), round_robin_result(prepared[at], seat, games, score)
        else:
            yield (place, seat), NewcomerResult(contest.code, contest.end, games, score, total, ru, opponents=opponents)
