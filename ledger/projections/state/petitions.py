"""What others bring to the office: complaints, requests for a waiver, and reports that were sent on the desk."""

from dataclasses import dataclass
from datetime import date

from ledger.events.arrivals import ReportReceived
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


@dataclass(frozen=True)
class Arrival:
    received: Entered
    account: str | None  # its sender's
    about: ReportReceived
    settled: Entered | None = None
    returned_because: str | None = None
    parts: tuple[tuple[str, int], ...] = ()  # that its acceptance filed, each with its tournament's code
