"""The ledger itself, its rules and its officers."""

from typing import Literal

from ledger.events.base import Event, Sealed, Sha256
from ledger.rules.editions import RuleBook

Role = Literal["chairman", "officer"]


class LedgerOpened(Event):
    TYPE = "ledger.opened"
    ledger_id: str
    timezone: str


class RulesAdopted(Event):
    """The whole book, in place of the one before. A retroactive one reaches into published periods."""

    TYPE = "rules.adopted"
    book: RuleBook
    retroactive: bool = False
    reason: Sealed | None = None


class OfficerAppointed(Event):
    TYPE = "officer.appointed"
    name: str
    role: Role


class OfficerDismissed(Event):
    TYPE = "officer.dismissed"
    name: str


class SchedulerEnabled(Event):
    TYPE = "scheduler.enabled"


class SchedulerDisabled(Event):
    TYPE = "scheduler.disabled"


class FaultAcknowledged(Event):
    """What the audit found at an earlier event. Whatever goes wrong there later is not covered."""

    TYPE = "fault.acknowledged"
    event: int
    hash: Sha256  # of that event
    faults: tuple[str, ...]  # in the audit's words, for the reader
    covers: tuple[str, ...]  # `entry`, `list DIGEST` or `text DIGEST`
    digest: Sha256 | None = None  # that replay gave, for a list that was published with another
    reason: Sealed
