"""The fold of complaints and of requests for a waiver. No rating reads either."""

from dataclasses import replace

from ledger.events.base import Entry
from ledger.events.petitions import ComplaintDecided, ComplaintLodged, WaiverRefused, WaiverRequested
from ledger.projections.fold import accounts
from ledger.projections.state.petitions import Complaint, Entered, WaiverRequest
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
