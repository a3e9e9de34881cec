"""Officers and their powers. Authority is judged now, whatever date an entry bears."""

from ledger.common.text import clean
from ledger.decisions.desk import Decision, Desk, Note
from ledger.errors import NotFound, Refusal
from ledger.events.office import OfficerAppointed, OfficerDismissed, Role
from ledger.projections.state.state import State

# Automatic publication acts under this name, which nobody else may take.
SCHEDULER = "scheduler"


def require_officer(state: State, by: str) -> None:
    """Until an officer is appointed, anyone may act."""
    _refuse_reserved(by)
    officers = state.officers.all()
    if officers and not state.officers.get(by.casefold()):
        names = ", ".join(officer.name for officer in officers)
        raise Refusal(f"Only officers may write, and {by} is not one. Name the officer who acts with --by: {names}.")


def require_chairman(desk: Desk, act: str) -> None:
    officers = desk.state.officers.all()
    chairmen = [officer.name for officer in officers if officer.role == "chairman"]
    if officers and desk.by.casefold() not in map(str.casefold, chairmen):
        raise Refusal(f"Only a chairman may {act}, and {desk.by} is not one. Ask {' or '.join(chairmen)}.")


def appoint(desk: Desk, name: str, role: Role) -> Decision:
    name = clean(name, "officer's name")
    _refuse_reserved(name)
    require_chairman(desk, "appoint")
    if role != "chairman" and not desk.state.officers.all():
        raise Refusal("The first appointee must be a chairman, or nobody could appoint again. Use --role chairman.")
    serving = desk.state.officers.get(name.casefold())
    if serving and serving.role == role:
        yield Note(f"{serving.name} already holds the role of {role}. Nothing changed.")
        return
    _keep_a_chairman(desk.state, name)
    yield OfficerAppointed(name=name, role=role)
    yield Note(f"Appointed {name} as {role}.")


def dismiss(desk: Desk, name: str) -> Decision:
    officer = desk.state.officers.get(clean(name, "officer's name").casefold())
    if officer is None:
        raise NotFound(f"{name} is not an officer. `officer list` shows who is.")
    require_chairman(desk, "dismiss an officer")
    _keep_a_chairman(desk.state, officer.name)
    yield OfficerDismissed(name=officer.name)
    yield Note(f"Dismissed {officer.name}.")


def _keep_a_chairman(state: State, leaving: str) -> None:
    if [o.name.casefold() for o in state.officers.all() if o.role == "chairman"] == [leaving.casefold()]:
        raise Refusal(f"{leaving} is the last chairman, and must stay one. Appoint another first.")


def _refuse_reserved(name: str) -> None:
    if name.casefold() == SCHEDULER:
        raise Refusal(f"The name {SCHEDULER!r} is reserved for automatic publication. Use another.")
