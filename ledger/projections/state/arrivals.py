"""Reports that were sent on the desk, and what became of each."""

from dataclasses import dataclass

from ledger.events.arrivals import ReportReceived
from ledger.projections.state.petitions import Entered


@dataclass(frozen=True)
class Arrival:
    received: Entered
    account: str | None  # its sender's
    about: ReportReceived
    settled: Entered | None = None
    returned_because: str | None = None
    parts: tuple[tuple[str, int], ...] = ()  # that its acceptance filed, each with its tournament's code
