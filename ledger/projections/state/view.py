"""The read context: the state, its personal text and the day."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Protocol

from ledger.projections.state.state import State


class Texts(Protocol):
    """Personal text, by its digest."""

    def seal(self, text: str) -> str: ...
    def get(self, digest: str | None) -> str | None: ...
    def many(self, digests: Iterable[str | None]) -> dict[str, str]: ...
    def each(self, digests: Sequence[str | None]) -> list[str | None]: ...
    def like(self, pattern: str) -> list[str]: ...
    def players_named(self, text: str, whole_words: bool = False) -> list[int]: ...


@dataclass(frozen=True)
class View:
    """The ledger at one moment, for reading."""

    state: State
    texts: Texts
    today: date  # in the ledger's time zone
    connection: Any = field(default=None, kw_only=True)  # its transaction, for `office.desk_tables`

    def names(self, players: Iterable[int]) -> dict[int, str]:
        """Of those players who have one."""
        known = self.state.players.many(players)
        names = self.texts.each([player.name for player in known.values()])
        return {id: name for id, name in zip(known, names, strict=True) if name is not None}
