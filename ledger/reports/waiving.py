"""Waivers for events that were not registered in time: an organiser's request, and a chairman's answer."""

from collections.abc import Sequence

from ledger import tournaments
from ledger.common.text import words
from ledger.errors import NotFound, Refusal
from ledger.events.petitions import WaiverRefused, WaiverRequested
from ledger.events.tournaments import Registration, TournamentRegistered
from ledger.office import Action, Decision, Note, require_power
from ledger.projections.state.petitions import WaiverRequest
from ledger.projections.state.state import State, tournament_key
from ledger.rules.editions import Pool


def ask_for_waiver(
    action: Action,
    code: str,
    details: Registration,
    reason: str,
    organiser: str | None = None,
    arbiter: str | None = None,
    sections: Sequence[str] = (),
) -> Decision:
    """Ask a chairman to register an event whose notice is too short, with any sections that are named."""
    waiting = action.state.waiver_requests.get(tournament_key(code))
    if waiting and not action.state.tournaments.get(tournament_key(code)):
        raise Refusal(
            f"A waiver was already requested for {code}, on {waiting.requested.on}.", cause="already-requested"
        )
    steps = tournaments.register(action, code, details, reason, organiser, arbiter)
    # Only its checks are wanted, so its event is not passed on.
    registered = next(step for step in steps if isinstance(step, TournamentRegistered))
    if not registered.waiver:
        raise Refusal("The notice is met, so the event can be registered without a waiver.", cause="no-waiver-needed")
    yield WaiverRequested(
        proposed_code=code,
        registration=registered.registration,
        reason=registered.waiver,
        sections=tournaments.section_names(sections),
    )
    yield Note(f"Asked a chairman to waive the notice for {code}. It is not registered unless that is granted.")


def grant(action: Action, code: str, reason: str, pool: Pool | None = None) -> Decision:
    """Registers the event as the request describes it. A request that was refused may still be granted."""
    require_power(action.state, action.by, "grant a waiver")
    request = _request(action, code)
    registration = request.about.registration.model_copy(update={"pool": pool} if pool else {})
    people = action.texts.each([registration.organiser, registration.arbiter])
    yield from tournaments.register(action, request.about.proposed_code, registration, reason, *people)
    yield Note(f"It is a {registration.system} event in the {registration.pool} pool.", cause="waiver-granted")
    for name in request.about.sections:
        # A name may be another section's full name or code, which must not stop the grant.
        if same := tournaments.find_section(action.state, request.about.proposed_code, name):
            yield Note(f"{name} is taken to be the section {same.section}.")
        else:
            yield from tournaments.add_section(action, request.about.proposed_code, name)


def refuse(action: Action, code: str, reason: str) -> Decision:
    request = _request(action, code)
    if request.refused:
        raise Refusal(f"{request.refused.by} already refused that waiver, on {request.refused.on}.")
    yield WaiverRefused(proposed_code=request.about.proposed_code, reason=action.reason(reason))
    yield Note(f"Refused the waiver. {request.about.registration.name} stays unregistered, and is not rated.")


def request_under(state: State, code: str) -> WaiverRequest:
    request = state.waiver_requests.get(tournament_key(code))
    if request is None:
        raise NotFound(f"No waiver was requested under the code {code!r}.", cause="unknown-waiver-request")
    return request


def _request(action: Action, code: str) -> WaiverRequest:
    request = request_under(action.state, code)
    if is_met(action.state, request):
        raise Refusal(f"{request.about.registration.name} has been registered since.", cause="registered-since")
    if action.on < request.requested.on:
        raise Refusal(f"The waiver was requested on {request.requested.on}.", cause="dated-before-the-request")
    return request


def is_met(state: State, request: WaiverRequest) -> bool:
    """The event has been registered since, under whichever code, or its file has been taken for another."""
    if state.tournaments.get(tournament_key(request.about.proposed_code)):
        return True
    asked = request.about.registration
    for tournament in state.tournaments_ending_from(asked.start):
        about = tournament.now.registration
        # Sections of a congress may share their name and dates, and then each has its own request.
        is_new = tournament.story[0].seq > request.requested.seq
        is_granted = any(state.waiver_requests.get(tournament_key(c)) for c in (tournament.code, tournament.event_code))
        if is_new and not is_granted and (words(about.name), about.start) == (words(asked.name), asked.start):
            return True
        if any(step.part and step.part.file == request.about.file for step in tournament.story):
            return True
    return False
