"""`rating.seating`, for many contests that share an edition and their source lists.

Their seats are numbered through, so that they can be rated as if they were one event.
"""

from collections.abc import Iterable, Sequence
from struct import pack
from typing import NamedTuple

import numpy as np

from ledger.events.results import GUEST
from ledger.rating.contest import SourceList, Sources
from ledger.rating.fide.arrays import elo
from ledger.rating.tables.packed import NONE, Flags, Ints, numbers, packed
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import UNRATED, WHOLE_REPORT, Contest
from ledger.rules.editions import FideEdition

RATING, PEAK, TOTAL_GAMES = range(3)  # the rows of a list that has been read for every seat


class SeatingColumns(NamedTuple):
    """By seat, but for the first."""

    first_seats: Ints  # by contest
    contest: Ints
    seat: Ints  # within its contest
    player: Ints
    rating: Ints  # at the start, as opponents count it
    own_rating: Ints
    k: Ints  # 0 for one who has no basis
    newcomer: Flags


def seat_players(contests: Sequence[Contest], edition: FideEdition, sources: Sources) -> SeatingColumns:
    sizes = [len(contest.players) for contest in contests]
    first_seats = np.cumsum(sizes) - sizes
    contest = np.repeat(np.arange(len(contests)), sizes)
    seat = np.arange(len(contest)) - first_seats[contest]
    player = joined(contest.players for contest in contests)
    everyone, which = np.unique(player, return_inverse=True)
    is_whole_report = np.repeat([contest.part == WHOLE_REPORT for contest in contests], sizes)

    rating, has_basis, ever_listed, basis, k_basis = _bases(edition, sources, everyone, which)
    guests = [(at, guest) for at, contest in enumerate(contests) for guest in contest.report.guests]
    rating[[first_seats[at] + guest.seat for at, guest in guests]] = numbers(guest.rating for _, guest in guests)
    newcomer = (rating == NONE) & ~has_basis & (player != GUEST) & ~(is_whole_report & ever_listed)

    years = np.repeat([contest.start.year for contest in contests], sizes)
    junior = elo.juniors(edition, elo.years_of_birth(everyone, sources.birth_years)[which], years)
    k = elo.k_factors(edition, k_basis[PEAK], k_basis[TOTAL_GAMES], junior) * (has_basis & ~is_whole_report)
    return SeatingColumns(first_seats, contest, seat, player, rating, basis[RATING], k, newcomer)


def joined(columns: Iterable[Sequence[int]]) -> Ints:
    return np.frombuffer(b"".join([pack(f"{len(column)}q", *column) for column in columns]), np.int64)


def _bases(
    edition: FideEdition, sources: Sources, everyone: Ints, which: Ints
) -> tuple[Ints, Flags, Flags, Ints, Ints]:
    """By seat: the rating at the start, who has an own basis, who is on any list, that basis, and the one for K."""

    def read(source: SourceList) -> Ints:
        table = packed(PlayerTable.of(UNRATED, source.rating_states))
        return np.array(table.of_players(everyone, "rating", "peak", "total_games")).take(which, axis=1)

    lists = [read(source) for source in sources.lists]
    at_start, from_standard = lists[0], np.zeros(len(which), np.bool_)
    if edition.starts_from_standard and sources.standard:
        standard = read(sources.standard)
        from_standard = (at_start[RATING] == NONE) & (standard[RATING] != NONE)
        at_start = np.where(from_standard, standard, at_start)
    listed = np.array([one[RATING] != NONE for one in lists])
    has_basis = from_standard | np.where(listed[0], listed.all(axis=0), listed[-1])
    basis = at_start
    for later in lists[1:]:
        basis = np.where(basis[RATING] == NONE, later, basis)
    k_basis = np.where(from_standard, basis, lists[-1]) if edition.k_read_from == "latest" else basis
    return at_start[RATING].copy(), has_basis, np.any(listed, axis=0), basis, k_basis
