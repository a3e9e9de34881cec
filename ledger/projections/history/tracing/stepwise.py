"""A history step by step. Step 0 is the history before some corrections, and each later step counts one more."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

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
