"""The desk's accounts, as the log knows them."""

from dataclasses import dataclass
from datetime import date

from ledger.events.accounts import ORGANISER


@dataclass(frozen=True)
class Account:
    id: str
    opened: date
    officer: str | None  # the name, for staff
    organiser: str | None  # the digest of the name, for an organiser
    disabled: bool = False
    erased: bool = False
    trusted: bool = False
    events: tuple[str, ...] = ()  # the keys of an organiser's tournaments and requests for a waiver
    former_events: tuple[str, ...] = ()

    @property
    def by(self) -> str:
        """The author of its entries."""
        return self.officer or ORGANISER + self.id
