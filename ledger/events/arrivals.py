"""Reports that are sent on the desk. One moves no rating until its results are recorded."""

from ledger.events.base import Event, Sealed, Sha256


class ArrivalEvent(Event):
    code: str
    upload: str  # its id


class ReportReceived(ArrivalEvent):
    """Its date counts for the deadlines, and for which list takes the results."""

    TYPE = "report.received"
    files: tuple[Sha256, ...]
    correction: bool = False


class ReportAccepted(ArrivalEvent):
    """It follows the events with the results. There are none if all was on file already."""

    TYPE = "report.accepted"


class ReportReturned(ArrivalEvent):
    TYPE = "report.returned"
    reason: Sealed
