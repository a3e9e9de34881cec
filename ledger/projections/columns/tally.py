"""A period's outcomes: as arrays for ordinary contests, and by the plain rule for the rare ones."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from ledger.events.results import GUEST
from ledger.projections.columns import games
from ledger.projections.columns.games import Entered, Seats
from ledger.projections.columns.values import Contests
from ledger.rating import methods
from ledger.rating.contest import Outcome
from ledger.rating.period import with_k_limited
from ledger.rating.seating import own_basis
from ledger.rating.values import NewcomerResult

CONTESTS_AT_ONCE = 500  # keeps the arrays of games small, however large the period


class Tally:
    def __init__(self, contests: Contests) -> None:
        self.contests = contests
        self.rare: list[int] = []  # places: matches, solving, and round robins with newcomers
        self.results: dict[tuple[int, int], NewcomerResult] = {}
        seats = [Seats(*np.zeros((len(Seats._fields), 0), np.int64))]
        for batch in self._batches():
            seats.append(batch.seats)
            self.results |= batch.results
            self.rare += batch.declined
        self.seats = Seats(*map(np.concatenate, zip(*seats, strict=True)))

    def players_in_rare_contests(self) -> set[int]:
        return {player for place in self.rare for player in self.contests[place][0].players} - {GUEST}

    def outcomes(self, players: Collection[int]) -> dict[int, list[Outcome]]:
        """`period.outcomes_by_player`."""
        found = [*self._ordinary_outcomes(players), *self._rare_outcomes(set(players))]
        by_player: dict[int, list[Outcome]] = {}
        for _, player, outcome in sorted(found, key=lambda item: item[0]):
            by_player.setdefault(player, []).append(outcome)
        return {player: with_k_limited(own) for player, own in by_player.items()}

    def _batches(self) -> Iterator[games.Batch]:
        alike: defaultdict[tuple[object, ...], list[Entered]] = defaultdict(list)
        for place, (contest, sources) in enumerate(self.contests):
            edition, table = contest.edition, contest.report.table
            if edition.method == "elo" and table.kind == "games" and contest.registration.system != "match":
                key = edition.effective, sources.lists[0].list_date, sources.standard and sources.standard.list_date
                alike[key].append(Entered(place, contest, edition, table.games, sources))
            else:
                self.rare.append(place)
        for entered in alike.values():
            for first in range(0, len(entered), CONTESTS_AT_ONCE):
                yield games.rate(entered[first : first + CONTESTS_AT_ONCE])

    def _ordinary_outcomes(self, players: Collection[int]) -> Iterator[tuple[int, int, Outcome]]:
        wanted = np.isin(self.seats.player, np.fromiter(players, np.int64))
        for place, seat, player, k, _, played, score, expected in np.array([a[wanted] for a in self.seats]).T.tolist():
            contest, sources = self.contests[place]
            if k:
                outcome = Outcome(contest, seat, own_basis(contest, sources, player), k, played, score, expected)
            elif result := self.results.get((place, seat)):
                outcome = Outcome(contest, seat, games=result.games, score=result.score, result=result)
            else:
                outcome = Outcome(contest, seat)
            yield place, player, outcome

    def _rare_outcomes(self, players: set[int]) -> Iterator[tuple[int, int, Outcome]]:
        for place in self.rare:
            contest, sources = self.contests[place]
            seats = [seat for seat, player in enumerate(contest.players) if player in players and player != GUEST]
            if seats and not isinstance(prepared := methods.prepare(contest, sources), str):
                yield from ((place, contest.players[seat], methods.outcome(prepared, seat)) for seat in seats)
