"""The outcomes of a period in a playing pool, as arrays."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from ledger.rating.contest import Contests, Outcome
from ledger.rating.fide.arrays import games
from ledger.rating.fide.arrays.games import EnteredContest, SeatColumns
from ledger.rating.fide.steps import with_k_limited
from ledger.rating.seating import basis_at_start, own_basis
from ledger.rules.editions import FideEdition


class Tally:
    def __init__(self, contests: Contests) -> None:
        batches = [games.rate(entered) for entered in _alike(contests)]
        nobody = np.zeros((len(SeatColumns._fields), 0), np.int64)
        self.contests = contests
        self.seats = SeatColumns(*map(np.concatenate, zip(nobody, *(batch.seats for batch in batches), strict=True)))
        self.results = {seat: result for batch in batches for seat, result in batch.results.items()}

    def outcomes(self, players: Collection[int]) -> dict[int, list[Outcome]]:
        """`Method.outcomes`."""
        wanted = np.flatnonzero(np.isin(self.seats.player, np.fromiter(players, np.int64)))
        rows = zip(*(column[wanted].tolist() for column in self.seats), strict=True)
        by_player: dict[int, list[Outcome]] = {}
        for place, seat, player, k, _, played, score, expected in sorted(rows):
            contest, sources = self.contests[place]
            if k:
                basis = own_basis(sources, player, basis_at_start(contest, sources, player))
                outcome = Outcome(contest, seat, basis, k, played, score, expected)
            elif result := self.results.get((place, seat)):
                outcome = Outcome(contest, seat, games=result.games, score=result.score, result=result)
            else:
                outcome = Outcome(contest, seat)
            by_player.setdefault(player, []).append(outcome)
        return {player: with_k_limited(own) for player, own in by_player.items()}


def outcomes(contests: Contests, players: Collection[int]) -> dict[int, list[Outcome]]:
    return Tally(contests).outcomes(players)


def _alike(contests: Contests) -> Iterable[list[EnteredContest]]:
    """In batches that share an edition and their source lists. A report of the wrong kind contributes nothing."""
    groups: defaultdict[tuple[object, ...], list[EnteredContest]] = defaultdict(list)
    for place, (contest, sources) in enumerate(contests):
        edition, table = contest.edition, contest.report.table
        if isinstance(edition, FideEdition) and table.kind == "games":
            key = edition.effective, sources.lists[0].list_date, sources.standard and sources.standard.list_date
            groups[key].append(EnteredContest(place, contest, edition, table.games, sources))
    return groups.values()
