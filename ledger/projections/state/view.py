"""The read context: the state, its personal text and the day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from ledger.projections.state.state import State


class Texts(Protocol):
    """Personal text, by its digest."""

    def seal(self, text: str) -> str: ...
    def get(self, digest: str | None) -> str | None: ...
    def many(self, digests: Iterable[str | None]) -> dict[str, str]: ...
    def players_named(self, text: str, whole_words: bool = False) -> list[int]: ...


@dataclass(frozen=True)
class View:
    """The ledger at one moment, for reading."""

    state: State
    texts: Texts
    today: date  # in the ledger's time zone

    def names(self, players: Iterable[int]) -> dict[int, str]:
        """Of those players who have one."""
        known = self.state.players.many(players)
        texts = self.texts.many(player.name for player in known.values())
        return {id: texts[player.name] for id, player in known.items() if player.name in texts}
