"""A history step by step. Step 0 is the history before the corrections, and each later step counts one more."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Generic, TypeVar

from ledger.events.lists import RatedReport
from ledger.projections.history.corrected import History
from ledger.projections.state.records import UNDATED
from ledger.rating.values import Contest

V = TypeVar("V")
Versions = dict[int, Contest | None]  # from each step on; None while it contributes nothing


def at_step(changes: Mapping[int, V], step: int, first: V) -> V:
    """`changes` has the value from each of some steps on, in their order."""
    for since in reversed(list(changes)):
        if since <= step:
            return changes[since]
    return first


@dataclass(frozen=True)
class Stepwise(Generic[V]):
    """Players' values at step 0, and from each step that changes them."""

    blank: V
    first: Mapping[int, V]
    changes: dict[int, dict[int, V]] = field(default_factory=dict)  # by player, then by step

    def of(self, player: int, step: int) -> V:
        first = self.first.get(player, self.blank)
        return at_step(self.changes[player], step, first) if player in self.changes else first

    def of_all(self, players: Iterable[int], step: int) -> dict[int, V]:
        return {player: self.of(player, step) for player in players}

    def steps(self, player: int) -> Collection[int]:
        return self.changes.get(player, ())

    def note(self, player: int, step: int, value: V) -> None:
        """In the order of the steps."""
        if value != self.of(player, step):
            self.changes.setdefault(player, {})[step] = value


class Steps:
    def __init__(self, histories: Sequence[History]) -> None:
        self.histories, self.first, self.last = histories, histories[0], histories[-1]
        self.state = self.first.state
        self.aliases = {pair for history in histories for pair in history.aliases.items()}
        self.merges: dict[int, set[int]] = {}  # by step: the ids that it joins or parts
        self._merges_by_code: defaultdict[str, set[int]] = defaultdict(set)
        for step, (before, after) in enumerate(pairwise(histories), 1):
            if changed := before.aliases.items() ^ after.aliases.items():
                self.merges[step] = {id for pair in changed for id in pair}
                for code in self.state.rosters.codes({duplicate for duplicate, _ in changed}):
                    self._merges_by_code[code].add(step)

    def first_list_reached(self) -> date:
        added = self.last.corrections.keys() - self.first.corrections.keys()
        return min((self.last.corrections[correction] for correction in added), default=date.max)

    def with_duplicates(self, players: Collection[int]) -> set[int]:
        return {*players, *(duplicate for duplicate, survivor in self.aliases if survivor in players)}

    def versions(self, list_date: date, reports: Sequence[RatedReport]) -> list[Versions]:
        """Of each contest that a list makes, at any step, of some reports of one tournament."""
        code = reports[0].code
        story = self.state.tournament(code).story
        steps = {self._first_to_count(entry.seq, entry.on) for entry in story} | self._merges_by_code[code]
        by_step = {
            step: {contest.part: contest for contest in self.histories[step].contests(list_date, reports)}
            for step in sorted(steps | {0})
        }
        parts = sorted({part for contests in by_step.values() for part in contests})
        return [{step: contests.get(part) for step, contests in by_step.items()} for part in parts]

    def birth_years(self, players: Collection[int]) -> Stepwise[int | None]:
        years = Stepwise[int | None](None, self.first.birth_years(players))
        for id, player in self.state.players.many(years.first).items():
            for step in sorted(self._first_to_count(seq, UNDATED) for seq, _ in player.earlier_birth_years):
                years.note(id, step, self.histories[step].birth_years([id]).get(id))
        return years

    def _first_to_count(self, seq: int, on: date) -> int:
        """The step, which is 0 also for an entry that none counts."""
        if self.first.as_of.counts(seq, on) or not self.last.as_of.counts(seq, on):
            return 0
        return bisect_left(self.histories, True, key=lambda history: history.as_of.counts(seq, on))
