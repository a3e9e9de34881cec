"""Appeals against a rejection or a refusal to rate. The decision stands while the appeal is open."""

from ledger.decisions.desk import Decision, Desk, Note
from ledger.decisions.steps import outlook, tournament_open_to
from ledger.errors import Refusal
from ledger.events.tournaments import AppealDismissed, AppealLodged, AppealUpheld, AppealWithdrawn


def lodge(desk: Desk, code: str, reason: str) -> Decision:
    tournament = tournament_open_to(desk, code, "appeal lodge")
    yield AppealLodged(code=tournament.code, reason=desk.reason(reason))
    yield Note(f"Lodged the appeal. {tournament.code} stays {tournament.status} until it is decided.")


def decide(desk: Desk, code: str, uphold: bool, reason: str) -> Decision:
    tournament = tournament_open_to(desk, code, "appeal decide")
    decision, me = tournament.now.decision, desk.by.casefold()
    others = [officer.name for officer in desk.state.officers.all() if officer.name.casefold() != me]
    if decision and decision.by.casefold() == me and others:
        raise Refusal(
            f"{desk.by} made the decision under appeal, and may not decide the appeal while another officer could. "
            f"Ask {' or '.join(others)}."
        )
    if uphold:
        yield AppealUpheld(code=tournament.code, reason=desk.reason(reason))
        yield Note(f"Upheld the appeal. {tournament.code} is in good standing again.")
        yield from outlook(desk, code)
    else:
        yield AppealDismissed(code=tournament.code, reason=desk.reason(reason))
        yield Note(f"Dismissed the appeal. {tournament.code} stays {tournament.status}, and that decision is final.")


def withdraw(desk: Desk, code: str, reason: str | None = None) -> Decision:
    tournament = tournament_open_to(desk, code, "appeal withdraw")
    yield AppealWithdrawn(code=tournament.code, reason=desk.optional_reason(reason))
    yield Note(f"Withdrew the appeal. {tournament.code} stays {tournament.status}.")
