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
    _keep_a_chairman(action.state, name)
    yield OfficerAppointed(name=name, role=role)
    yield Note(f"Appointed {name} as {role}.")


def dismiss(action: Action, name: str) -> Decision:
    officer = action.state.officers.get(clean(name, "officer's name").casefold())
    if officer is None:
        raise NotFound(f"{name} is not an officer.", cause="unknown-officer")
    _keep_a_chairman(action.state, officer.name)
    yield OfficerDismissed(name=officer.name)
    yield Note(f"Dismissed {officer.name}.")


def _keep_a_chairman(state: State, leaving: str) -> None:
    if [o.name.casefold() for o in state.officers.all() if o.role == "chairman"] == [leaving.casefold()]:
        raise Refusal(
            f"{leaving} is the last chairman, and must stay one. Appoint another first.", cause="last-chairman"
        )
