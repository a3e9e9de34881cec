"""One contest's outcomes, step by step."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from ledger.projections.history.tracing.stepwise import Stepwise, Versions, at_step
from ledger.rating.contest import Outcome, SourceList, Sources
from ledger.rating.method import AnyMethod
from ledger.rating.values import RatingState
from ledger.rating.workings import Prepared

DatedStates = tuple[date, Stepwise[RatingState]]


@dataclass(frozen=True)
class StepwiseSources:
    lists: Sequence[DatedStates]
    standard: DatedStates | None
    birth_years: Stepwise[int | None]

    def changes(self, players: Collection[int]) -> Iterator[tuple[int, int]]:
        """Each step that changes something of one of the players, and that player."""
        lists = [*self.lists, self.standard] if self.standard else self.lists
        read: list[Stepwise[Any]] = [self.birth_years, *(states for _, states in lists)]
        for changes in (values.changes for values in read):
            yield from ((step, player) for player in changes.keys() & players for step in changes[player])

    def at(self, players: Collection[int], step: int) -> Sources:
        lists = [SourceList(day, states.of_all(players, step)) for day, states in self.lists]
        standard = self.standard and SourceList(self.standard[0], self.standard[1].of_all(players, step))
        return Sources(lists, standard, self.birth_years.of_all(players, step))


class TracedContest:
    def __init__(
        self, method: AnyMethod, versions: Versions, sources: Callable[[date], StepwiseSources], players: set[int]
    ) -> None:
        """`sources` are by the day of the start. Only `players` are followed."""
        self._method, self._versions, self._sources = method, versions, sources
        self.players = players & entrants(versions)
        self.changes: dict[int, dict[int, Outcome | None]] = {}  # by player, then by step
        self._first_outcomes: dict[int, Outcome | None] = {}
        self._follow()

    def outcome(self, player: int, step: int) -> Outcome | None:
        if player not in self._first_outcomes:
            self._first_outcomes[player] = self._outcome(self._first, player)
        return at_step(self.changes.get(player, {}), step, self._first_outcomes[player])

    def _follow(self) -> None:
        moved = self._moved()
        steps = sorted({*self._versions, *moved} - {0})
        prepared = self._first if steps else None
        for step in steps:
            prepared, reached = self._prepared(step, None if step in self._versions else prepared, moved[step])
            for player in self.players & reached:
                outcome = self._outcome(prepared, player)
                if _for_closing(outcome) != _for_closing(self.outcome(player, step)):
                    self.changes.setdefault(player, {})[step] = outcome

    def _moved(self) -> dict[int, set[int]]:
        """By step, the entrants who are not on the source lists as they were."""
        moved = defaultdict(set)
        for contest in filter(None, self._versions.values()):
            for step, player in self._sources(contest.start).changes(contest.players):
                moved[step].add(player)
        return moved

    @cached_property
    def _first(self) -> Prepared | None:
        return self._prepared(0, None, ())[0]

    def _prepared(self, step: int, earlier: Prepared | None, moved: Iterable[int]) -> tuple[Prepared | None, set[int]]:
        """With whose outcomes may have changed. `earlier` is the same report, before the `moved` players changed."""
        contest = at_step(self._versions, step, None)
        if contest is None or not self._sources(contest.start).lists:
            return None, self.players
        sources = self._sources(contest.start).at(contest.players, step)
        if earlier and (reseated := self._method.reseated(earlier, sources, moved)):
            return reseated
        [prepared] = self._method.prepare([(contest, sources)])
        return None if isinstance(prepared, str) else prepared, self.players

    def _outcome(self, prepared: Prepared | None, player: int) -> Outcome | None:
        if prepared is None or player not in prepared.contest.players:
            return None
        return self._method.outcome(prepared, prepared.contest.players.index(player))


def entrants(versions: Versions) -> set[int]:
    return {player for contest in versions.values() if contest for player in contest.players}


def _for_closing(outcome: Outcome | None) -> object:
    """All that closing a period reads of an outcome. A corrected report leaves that as it was for most players."""
    return outcome and (outcome.contest.edition, outcome.contest.in_parts, outcome.contest.order, *outcome[2:])
