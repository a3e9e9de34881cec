"""Appeals against a rejection or a refusal to rate. The decision stands while the appeal is open."""

from collections.abc import Sequence

from ledger.errors import Refusal
from ledger.events.tournaments import AppealDismissed, AppealLodged, AppealUpheld, AppealWithdrawn
from ledger.office import (
    Action,
    Caution,
    Decision,
    Exhibit,
    Note,
    has_an_account,
    on_record,
    require_account_may,
    signed_in_as,
)
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.rules.calendar import last_day_to_appeal
from ledger.tournaments import (
    outlook,
    require_congress_in_good_standing,
    sections_return,
    tournament_open_to,
    warn_of_copies,
)


def lodge_appeal(
    action: Action, code: str, reason: str, appellant: str | None = None, exhibits: Sequence[Exhibit] = ()
) -> Decision:
    """The appellant is the registered organiser, unless another is named."""
    tournament = tournament_open_to(action, code, "lodge-appeal")
    registration, decision = tournament.now.registration, tournament.now.decision
    last_day = decision and last_day_to_appeal(action.state.book, registration.pool, decision.on)
    if last_day and action.on > last_day:
        raise Refusal(
            f"The appeal comes too late: the last day for it was {last_day}, and this is dated {action.on}.",
            cause="appeal-too-late",
        )
    yield AppealLodged(
        code=tournament.code,
        reason=action.reason(reason),
        evidence=on_record(action, exhibits),
        appellant=action.personal(appellant or action.texts.get(registration.organiser), "appellant"),
    )
    yield Note(f"Lodged the appeal. {tournament.code} stays {tournament.status} until it is decided.")


def decide_appeal(action: Action, code: str, uphold: bool, reason: str, exhibits: Sequence[Exhibit] = ()) -> Decision:
    tournament = tournament_open_to(action, code, "decide-appeal")
    _refuse_own_decision(action.state, action.by, tournament)
    if not action.account and has_an_account(action.state, action.by):
        yield Caution(
            f"{action.by} can sign in on the desk. The log and the board's report show that this decision was only "
            "entered in their name.",
            cause="name-only-stated",
        )
    if uphold:
        require_congress_in_good_standing(action.state, tournament)
        yield AppealUpheld(code=tournament.code, reason=action.reason(reason), evidence=on_record(action, exhibits))
        yield Note(f"Upheld the appeal. {tournament.code} is in good standing again.")
        yield from warn_of_copies(action.state, [action.state.tournament(code)])
        yield from outlook(action, code)
        yield from sections_return(action, tournament, reason)
    else:
        yield AppealDismissed(code=tournament.code, reason=action.reason(reason), evidence=on_record(action, exhibits))
        yield Note(
            f"Dismissed the appeal. {tournament.code} stays {tournament.status}, and only a chairman may change that."
        )


def why_not_decide(state: State, account: str, code: str) -> Refusal | None:
    """What keeps the holder of an account from deciding the open appeal, if anything does."""
    try:
        require_account_may(state, account, "decide an appeal", code)
        _refuse_own_decision(state, signed_in_as(state, account).by, state.tournament(code))
    except Refusal as refusal:
        return refusal
    return None


def withdraw_appeal(action: Action, code: str, reason: str | None = None) -> Decision:
    tournament = tournament_open_to(action, code, "withdraw-appeal")
    yield AppealWithdrawn(code=tournament.code, reason=action.optional_reason(reason))
    yield Note(f"Withdrew the appeal. {tournament.code} stays {tournament.status}.")


def _refuse_own_decision(state: State, by: str, tournament: Tournament) -> None:
    decision, me = tournament.now.decision, by.casefold()
    others = [officer.name for officer in state.officers.all() if officer.name.casefold() != me]
    if decision and decision.by.casefold() == me and others:
        raise Refusal(
            f"{by} made the decision under appeal, and may not decide the appeal while another officer could. "
            f"Ask {' or '.join(others)}.",
            cause="own-decision",
        )
