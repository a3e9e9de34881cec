"""The fold of complaints, requests for a waiver, and reports that are sent on the desk. No rating reads them."""

from dataclasses import replace

from ledger.events.accounts import signed_in
from ledger.events.arrivals import ArrivalEvent, ReportReceived, ReportReturned
from ledger.events.base import Entry
from ledger.events.petitions import ComplaintDecided, ComplaintLodged, WaiverRefused, WaiverRequested
from ledger.projections.fold import accounts
from ledger.projections.state.petitions import Arrival, Complaint, Entered, WaiverRequest
from ledger.projections.state.state import State, tournament_key


def apply(state: State, entry: Entry) -> None:
    entered = Entered(entry.seq, entry.on, entry.by)
    match event := entry.event:
        case ComplaintLodged():
            state.complaints.put(event.number, Complaint(entered, event))
        case ComplaintDecided() if complaint := state.complaints.get(event.number):
            state.complaints.put(event.number, replace(complaint, decided=entered, decision=event))
        case WaiverRequested():
            state.waiver_requests.put(tournament_key(event.proposed_code), WaiverRequest(entered, event))
            accounts.give_to_author(state, entry, event.proposed_code)
        case WaiverRefused() if request := state.waiver_requests.get(tournament_key(event.proposed_code)):
            state.waiver_requests.put(tournament_key(event.proposed_code), replace(request, refused=entered))
        case ReportReceived():
            state.arrivals.put(event.upload, Arrival(entered, signed_in(entry), event))
            state.unsettled_arrivals.put(event.upload, event.upload)
        case ArrivalEvent() if arrival := state.arrivals.get(event.upload):
            reason = event.reason if isinstance(event, ReportReturned) else None
            state.arrivals.put(event.upload, replace(arrival, settled=entered, returned_because=reason))
            state.unsettled_arrivals.drop(event.upload)
