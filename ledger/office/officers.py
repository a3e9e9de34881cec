"""Officers and their powers. Authority is judged now, whatever date an entry bears."""

from ledger.common.text import clean
from ledger.errors import NotFound, Refusal
from ledger.events.base import Event
from ledger.events.lists import ListPublished
from ledger.events.office import OfficerAppointed, OfficerDismissed, Role
from ledger.office.decision import Action, Decision, Note
from ledger.projections.state.state import State

# Automatic publication acts under this name, which nobody else may take.
SCHEDULER = "scheduler"
NOT_ENABLED = (
    "Automatic publication is off, so the scheduler publishes nothing. "
    "When the past is entered, an officer turns it on with `scheduler enable`."
)


def require_officer(state: State, by: str) -> None:
    """Until an officer is appointed, anyone may act."""
    _refuse_reserved(by)
    officers = state.officers.all()
    if officers and not state.officers.get(by.casefold()):
        names = ", ".join(officer.name for officer in officers)
        raise Refusal(f"Only officers may write, and {by} is not one. Name the officer who acts with --by: {names}.")


def require_chairman(action: Action, act: str) -> None:
    officers = action.state.officers.all()
    chairmen = [officer.name for officer in officers if officer.role == "chairman"]
    if officers and action.by.casefold() not in map(str.casefold, chairmen):
        raise Refusal(f"Only a chairman may {act}, and {action.by} is not one. Ask {' or '.join(chairmen)}.")


def require_scheduler_may(state: State, event: Event) -> None:
    """The scheduler is no officer: it publishes the next list, and only while staff let it."""
    if not isinstance(event, ListPublished) or event.revision > 1:
        raise Refusal("The scheduler may only publish the lists that are due. Name the officer who acts.")
    if not state.charter.scheduler_enabled:
        raise Refusal(NOT_ENABLED)


def appoint(action: Action, name: str, role: Role) -> Decision:
    name = clean(name, "officer's name")
    _refuse_reserved(name)
    require_chairman(action, "appoint")
    if role != "chairman" and not action.state.officers.all():
        raise Refusal("The first appointee must be a chairman, or nobody could appoint again. Use --role chairman.")
    serving = action.state.officers.get(name.casefold())
    if serving and serving.role == role:
        yield Note(f"{serving.name} already holds the role of {role}. Nothing changed.")
        return
    _keep_a_chairman(action.state, name)
    yield OfficerAppointed(name=name, role=role)
    yield Note(f"Appointed {name} as {role}.")


def dismiss(action: Action, name: str) -> Decision:
    officer = action.state.officers.get(clean(name, "officer's name").casefold())
    if officer is None:
        raise NotFound(f"{name} is not an officer.", cause="unknown-officer")
    require_chairman(action, "dismiss an officer")
    _keep_a_chairman(action.state, officer.name)
    yield OfficerDismissed(name=officer.name)
    yield Note(f"Dismissed {officer.name}.")


def _keep_a_chairman(state: State, leaving: str) -> None:
    if [o.name.casefold() for o in state.officers.all() if o.role == "chairman"] == [leaving.casefold()]:
        raise Refusal(f"{leaving} is the last chairman, and must stay one. Appoint another first.")


def _refuse_reserved(name: str) -> None:
    if name.casefold() == SCHEDULER:
        raise Refusal(f"The name {SCHEDULER!r} is reserved for automatic publication. Use another.")
