"""Who may do what, on the desk and the command line alike.

The write path asks before each entry, and judges by today's officers and accounts, whatever date it bears.
"""

from typing import Literal

from ledger.errors import Refusal
from ledger.events.accounts import ORGANISER, id_after, signed_in
from ledger.events.base import Entry, Event
from ledger.messages import Message
from ledger.office.acts import act_of, deciding_the_appeal
from ledger.projections.state.records import Account
from ledger.projections.state.state import State, tournament_key

AccountRole = Literal["organiser", "officer", "chairman"]

# Automatic publication acts under this name, which nobody else may take.
SCHEDULER = "scheduler"
NOT_ENABLED = Message("Automatic publication is off, so the scheduler publishes nothing.", cause="scheduler-off")

CHAIRMEN = frozenset({"chairman"})
OFFICERS = CHAIRMEN | {"officer"}
TRUSTED = OFFICERS | {"trusted organiser"}
ORGANISERS = TRUSTED | {"organiser"}

# An organiser's powers reach their own events only. Until the first officer is appointed, anyone at the command line
# may do what a chairman may.
WHO_MAY: dict[str, frozenset[str]] = {
    "write": ORGANISERS | {SCHEDULER},
    "use the desk": ORGANISERS,
    "see an event": ORGANISERS,
    "register an event": ORGANISERS,
    "amend an event": ORGANISERS,
    "cancel an event": ORGANISERS,
    "ask for a waiver": ORGANISERS,
    "send a report": ORGANISERS,
    "appeal": ORGANISERS,
    "get the players' file": ORGANISERS,
    "see their own fees": ORGANISERS,
    "record a report": TRUSTED,
    "accept or send back a report": OFFICERS,
    "mark an event as official or abroad": OFFICERS,
    "change how a reported event is rated": OFFICERS,
    "reject, decline or reinstate": OFFICERS,
    "correct a result": OFFICERS,
    "change the register": OFFICERS,
    "review a list": OFFICERS,
    "hold a list": OFFICERS,
    "publish the next list": OFFICERS | {SCHEDULER},
    "reissue a list": OFFICERS,
    "turn automatic publication on or off": OFFICERS,
    "handle a complaint": OFFICERS,
    "print a certificate": OFFICERS,
    "read the log": OFFICERS,
    "read appeals and waivers": OFFICERS,
    "read norms and titles": OFFICERS,
    "manage organisers": OFFICERS,
    "decide an appeal in the chairman's place": OFFICERS,
    "adopt a rule book": OFFICERS,
    "change an opening list": OFFICERS,
    "make any other entry": OFFICERS,
    "decide an appeal": CHAIRMEN,
    "go against the appeal": CHAIRMEN,
    "waive the notice": CHAIRMEN,
    "grant a waiver": CHAIRMEN,
    "refuse a waiver": CHAIRMEN,
    "appoint": CHAIRMEN,
    "dismiss an officer": CHAIRMEN,
    "manage the accounts of staff": CHAIRMEN,
    "certify a norm": CHAIRMEN,
    "record a norm": CHAIRMEN,
    "revoke a norm": CHAIRMEN,
    "award a title": CHAIRMEN,
    "revoke a title": CHAIRMEN,
    "annul a list": CHAIRMEN,
    "acknowledge a fault": CHAIRMEN,
}
NOT_ON_THE_DESK = {"adopt a rule book", "change an opening list", "annul a list", "acknowledge a fault"}
# These acts make an event the organiser's own.
_FOR_A_NEW_EVENT = {"register an event", "ask for a waiver"}


def may(state: State, account: str | None, act: str, code: str | None = None) -> bool:
    """Whether the account may do an act of `WHO_MAY`: for that tournament or, without a code, for any."""
    try:
        require_account_may(state, account, act, code)
    except Refusal:
        return False
    return True


def require_account_may(state: State, account: str | None, act: str, code: str | None = None) -> None:
    """As `may`, with a refusal that says why not."""
    by = signed_in_as(state, account).by
    if act in NOT_ON_THE_DESK:
        raise Refusal(f"Nobody may {act} from the desk.", cause="not-on-the-desk", act=act)
    require_power(state, by, deciding_the_appeal(state, code) if code and act == "decide an appeal" else act, code=code)


def role_of(state: State, account: str | None) -> AccountRole | None:
    """The account's role today. None if it is unknown or disabled, or if its officer was dismissed."""
    found = state.accounts.get(account) if account else None
    if found is None or found.disabled:
        return None
    if not found.officer:
        return "organiser"
    officer = state.officers.get(found.officer.casefold())
    return officer.role if officer else None


def signed_in_as(state: State, account: str | None) -> Account:
    found = state.accounts.get(account) if account and role_of(state, account) else None
    if found is None:
        raise Refusal("This account is closed, and can do nothing.", cause="account-disabled")
    return found


def is_own(state: State, account: Account, code: str) -> bool:
    """Whether a tournament is the organiser's. A section goes with its congress."""
    tournament = state.tournaments.get(tournament_key(code))
    congress = tournament.congress if tournament else None
    return any(tournament_key(one) in account.events for one in (code, congress) if one)


def require_power(state: State, by: str, act: str, particulars: str = "", *, code: str | None = None) -> None:
    """`particulars` are words that follow the act in a refusal."""
    if by == SCHEDULER:
        _require_of_scheduler(state, act)
    elif (id := id_after(ORGANISER, by)) and state.accounts.get(id):
        _require_of_organiser(state, signed_in_as(state, id), act, particulars, code)
    else:
        _require_of_staff(state, by, act, particulars)


def has_an_account(state: State, name: str) -> bool:
    """Whether the officer of that name could sign in."""
    return any(not one.disabled and (one.officer or "").casefold() == name.casefold() for one in state.accounts.all())


def is_stated_for_a_chairman(state: State, entry: Entry) -> bool:
    """Whether a chairman's act, or a ruling on an appeal, was typed in under the name of someone who could sign in.

    Whoever has the database can state any name, so this is allowed. The board's report shows it.
    """
    if signed_in(entry) or not has_an_account(state, entry.by):
        return False
    return is_a_chairmans_act(state, entry.event) and act_of(state, entry.event) not in NOT_ON_THE_DESK


def is_a_chairmans_act(state: State, event: Event) -> bool:
    """A ruling on an appeal is one, also where an officer stands in."""
    act = act_of(state, event)
    return act.startswith("decide an appeal") or WHO_MAY[act] == CHAIRMEN


def refuse_reserved(name: str) -> None:
    if name.casefold() == SCHEDULER:
        raise Refusal(f"The name {SCHEDULER!r} is reserved for automatic publication. Use another.")
    if id_after(ORGANISER, name.casefold()):
        raise Refusal(f"The name {name!r} is reserved for an organiser who is signed in. Use another.")


def _require_of_scheduler(state: State, act: str) -> None:
    if SCHEDULER not in WHO_MAY[act]:
        raise Refusal("The scheduler may only publish the lists that are due.", cause="beyond-the-scheduler")
    if not state.charter.scheduler_enabled:
        raise Refusal(NOT_ENABLED)


def _require_of_organiser(state: State, account: Account, act: str, particulars: str, code: str | None) -> None:
    if ("trusted organiser" if account.trusted else "organiser") not in WHO_MAY[act]:
        lowest = "an officer" if "officer" in WHO_MAY[act] else "a chairman"
        raise Refusal(f"Only {lowest} may {act}{particulars}.", cause="beyond-the-role", act=act)
    if code is None or is_own(state, account, code):
        return
    key = tournament_key(code)
    if act not in _FOR_A_NEW_EVENT or state.tournaments.get(key) or state.waiver_requests.get(key):
        raise Refusal(f"{code} is not one of your events.", cause="not-your-event", act=act)


def _require_of_staff(state: State, by: str, act: str, particulars: str) -> None:
    roles, officers, officer = WHO_MAY[act], state.officers.all(), state.officers.get(by.casefold())
    if not officers or (officer and officer.role in roles):
        return
    names = [other.name for other in officers if other.role in roles]
    if not officer:
        raise Refusal(f"Only officers may write, and {by} is not one.", cause="not-an-officer", officers=names)
    raise Refusal(
        f"Only a chairman may {act}{particulars}, and {by} is not one. Ask {' or '.join(names)}.",
        cause="not-a-chairman",
        act=act,
    )
