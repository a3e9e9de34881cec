"""The fold of reports that are sent on the desk. No rating reads it."""

from dataclasses import replace

from ledger.events.accounts import signed_in
from ledger.events.arrivals import ArrivalEvent, ReportReceived, ReportReturned
from ledger.events.base import Entry
from ledger.events.results import ResultsReported
from ledger.projections.state.arrivals import Arrival
from ledger.projections.state.petitions import Entered
from ledger.projections.state.state import State


def apply(state: State, entry: Entry, event: ArrivalEvent) -> None:
    entered = Entered(entry.seq, entry.on, entry.by)
    if isinstance(event, ReportReceived):
        state.arrivals.put(event.upload, Arrival(entered, signed_in(entry), event))
        state.unsettled_arrivals.put(event.upload, event.upload)
    elif arrival := state.arrivals.get(event.upload):
        reason = event.reason if isinstance(event, ReportReturned) else None
        state.arrivals.put(event.upload, replace(arrival, settled=entered, returned_because=reason))
        state.unsettled_arrivals.drop(event.upload)


def add_part(state: State, event: ResultsReported) -> None:
    if event.upload and (arrival := state.arrivals.get(event.upload)):
        state.arrivals.put(event.upload, replace(arrival, parts=(*arrival.parts, (event.code, event.part))))
