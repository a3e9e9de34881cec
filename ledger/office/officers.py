"""Appointing and dismissing officers."""

from ledger.common.text import clean
from ledger.errors import NotFound, Refusal
from ledger.events.office import OfficerAppointed, OfficerDismissed, Role
from ledger.office.decision import Action, Decision, Note
from ledger.office.powers import refuse_reserved
from ledger.projections.state.state import State


def appoint(action: Action, name: str, role: Role) -> Decision:
    name = clean(name, "officer's name")
    refuse_reserved(name)
    if role != "chairman" and not action.state.officers.all():
        raise Refusal(
            "The first appointee must be a chairman, or nobody could appoint again.", cause="first-must-be-chairman"
        )
    serving = action.state.officers.get(name.casefold())
    if serving and serving.role == role:
        yield Note(f"{serving.name} already holds the role of {role}. Nothing changed.")
        return
    yield OfficerAppointed(name=name, role=role)
    _require_a_chairman(action.state, name)
    yield Note(f"Appointed {name} as {role}.")


def dismiss(action: Action, name: str) -> Decision:
    officer = action.state.officers.get(clean(name, "officer's name").casefold())
    if officer is None:
        raise NotFound(f"{name} is not an officer.", cause="unknown-officer")
    yield OfficerDismissed(name=officer.name)
    _require_a_chairman(action.state, officer.name)
    yield Note(f"Dismissed {officer.name}.")


def _require_a_chairman(state: State, leaving: str) -> None:
    if not any(officer.role == "chairman" for officer in state.officers.all()):
        raise Refusal(
            f"{leaving} is the last chairman, and must stay one. Appoint another first.", cause="last-chairman"
        )
