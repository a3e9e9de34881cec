"""A chairman's answer to a report that came for an event which was never registered."""

from ledger import tournaments
from ledger.common.text import words
from ledger.errors import NotFound, Refusal
from ledger.events.petitions import WaiverRefused
from ledger.office import Action, Decision, Note, require_power
from ledger.projections.state.petitions import WaiverRequest
from ledger.projections.state.state import State, tournament_key
from ledger.rules.editions import Pool


def open_requests(state: State) -> list[WaiverRequest]:
    found = (request for request in state.waiver_requests.all() if not request.refused and not _is_met(state, request))
    return sorted(found, key=lambda request: request.requested.seq)


def grant(action: Action, code: str, reason: str, pool: Pool | None = None) -> Decision:
    """Registers the event as its report describes it. A request that was refused may still be granted."""
    require_power(action.state, action.by, "grant a waiver")
    request = _request(action, code)
    registration = request.about.registration.model_copy(update={"pool": pool} if pool else {})
    yield from tournaments.register(action, request.about.proposed_code, registration, reason)
    yield Note(f"It is a {registration.system} event in the {registration.pool} pool.", cause="waiver-granted")


def refuse(action: Action, code: str, reason: str) -> Decision:
    request = _request(action, code)
    if request.refused:
        raise Refusal(f"{request.refused.by} already refused that waiver, on {request.refused.on}.")
    yield WaiverRefused(proposed_code=request.about.proposed_code, reason=action.reason(reason))
    yield Note(f"Refused the waiver. {request.about.registration.name} stays unregistered, and is not rated.")


def _request(action: Action, code: str) -> WaiverRequest:
    request = action.state.waiver_requests.get(tournament_key(code))
    if request is None:
        raise NotFound(f"No waiver was requested under the code {code!r}.", cause="unknown-waiver-request")
    if _is_met(action.state, request):
        raise Refusal(f"{request.about.registration.name} has been registered since.", cause="registered-since")
    if action.on < request.requested.on:
        raise Refusal(f"The waiver was requested on {request.requested.on}.", cause="dated-before-the-request")
    return request


def _is_met(state: State, request: WaiverRequest) -> bool:
    """The event has been registered since, under whichever code, or its file has been taken for another."""
    if state.tournaments.get(tournament_key(request.about.proposed_code)):
        return True
    asked = request.about.registration
    for tournament in state.tournaments_ending_from(asked.start):
        about = tournament.now.registration
        # Sections of a congress may share their name and dates, and then each has its own request.
        is_new = tournament.story[0].seq > request.requested.seq
        is_granted = state.waiver_requests.get(tournament_key(tournament.code))
        if is_new and not is_granted and (words(about.name), about.start) == (words(asked.name), asked.start):
            return True
        if any(step.part and step.part.file == request.about.file for step in tournament.story):
            return True
    return False
