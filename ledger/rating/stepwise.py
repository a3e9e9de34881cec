"""A history step by step. Step 0 is the history before some corrections, and each later step counts one more."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, NamedTuple, Protocol, TypeVar

from ledger.rating.contest import Outcome
from ledger.rating.period import Period
from ledger.rating.values import Contest, RatingState, RatingStates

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


class Steps(Protocol):
    """What tracing reads. The steps differ only in tournaments, merges, birth years and assigned ratings."""

    dates: Sequence[date]  # of the lists
    merges: Mapping[int, Set[int]]  # by step: the ids that it joins or separates

    def standard(self) -> "Steps": ...

    def standard_in_force(self, day: date) -> date | None: ...

    def lists_reached(self) -> Mapping[date, bool]:
        """The lists that the steps may change, in order, each with whether it is an opening list."""

    def periods(self, day: date) -> Sequence[Period]:
        """By step. The lift is left as at step 0."""

    def rating_states(self, day: date, players: Collection[int]) -> RatingStates:
        """At step 0."""

    def birth_years(self, players: Collection[int]) -> Stepwise[int | None]: ...

    def with_duplicates(self, players: Collection[int]) -> set[int]: ...

    def codes(self, players: Collection[int]) -> set[str]:
        """Of the tournaments that the players have been in, at any step."""

    def contests(self, day: date, codes: Set[str]) -> list[Versions]:
        """Those that a list makes of some tournaments."""

    def imported(
        self, day: date, step: int, players: Set[int], latest: Stepwise[RatingState], born: Stepwise[int | None]
    ) -> RatingStates:
        """The players, and those merged with them, as an opening list has them at a step."""


class TracedChange(NamedTuple):
    """A player's outcomes for one list, before a step and after it."""

    player: int
    step: int
    before: Sequence[Outcome]
    after: Sequence[Outcome]


class Traced(NamedTuple):
    """What the steps did to some players."""

    rating_states: Stepwise[RatingState]  # on the last list
    birth_years: Stepwise[int | None]
    outcomes_changed: Sequence[TracedChange]


Tracer = Callable[[Steps, Collection[int]], Traced]
