"""What others ask of the office: a player's complaint, and a waiver for an event that was never registered."""

from datetime import date

from ledger.events.base import Event, PlayerId, Sealed, Sha256
from ledger.events.tournaments import Evidence, Registration
from ledger.rules.editions import Pool


class ComplaintEvent(Event):
    number: int  # from 1
    player: PlayerId
    reason: Sealed
    evidence: tuple[Evidence, ...] = ()


class ComplaintLodged(ComplaintEvent):
    """About a result in a tournament, or else about a rating on a list."""

    TYPE = "complaint.lodged"
    code: str | None = None
    pool: Pool
    list_date: date | None = None


class ComplaintDecided(ComplaintEvent):
    TYPE = "complaint.decided"
    upheld: bool


class WaiverEvent(Event):
    proposed_code: str


class WaiverRequested(WaiverEvent):
    """A chairman grants it by registering the tournament."""

    TYPE = "waiver.requested"
    VERSION = 3  # 2 follows version 3 of the registration, and 3 adds the sections
    registration: Registration  # as the report describes it
    players: int = 0
    file: Sha256 | None = None  # since version 2, an organiser may ask without a report
    filename: Sealed | None = None
    reason: Sealed | None = None  # the organiser's
    sections: tuple[str, ...] = ()  # their names


class WaiverRefused(WaiverEvent):
    TYPE = "waiver.refused"
    reason: Sealed
