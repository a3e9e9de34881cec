"""Complaints and requests for a waiver, as the state holds them."""

from dataclasses import dataclass
from datetime import date

from ledger.events.petitions import ComplaintDecided, ComplaintLodged, WaiverRequested


@dataclass(frozen=True)
class Entered:
    seq: int
    on: date
    by: str


@dataclass(frozen=True)
class Complaint:
    lodged: Entered
    about: ComplaintLodged
    decided: Entered | None = None
    decision: ComplaintDecided | None = None


@dataclass(frozen=True)
class WaiverRequest:
    requested: Entered
    about: WaiverRequested
    refused: Entered | None = None
