"""Who may do what. The write path asks before each entry, and judges by today's officers, whatever date it bears."""

from typing import Literal

from ledger.errors import Refusal
from ledger.events import lists, office, petitions, titles, tournaments
from ledger.events.base import Event
from ledger.messages import Message
from ledger.projections.state.state import State

# Automatic publication acts under this name, which nobody else may take.
SCHEDULER = "scheduler"
NOT_ENABLED = Message("Automatic publication is off, so the scheduler publishes nothing.", cause="scheduler-off")

# Until the first officer is appointed, anyone may do what a chairman may.
WHO_MAY: dict[str, set[office.Role | Literal["scheduler"]]] = {
    "write": {"scheduler", "officer", "chairman"},
    "publish the next list": {"scheduler", "officer", "chairman"},
    "make any other entry": {"officer", "chairman"},
    "appoint": {"chairman"},
    "dismiss an officer": {"chairman"},
    "waive the notice": {"chairman"},
    "grant a waiver": {"chairman"},
    "refuse a waiver": {"chairman"},
    "go against the appeal": {"chairman"},
    "annul a list": {"chairman"},
    "certify a norm": {"chairman"},
    "record a norm": {"chairman"},
    "revoke a norm": {"chairman"},
    "award a title": {"chairman"},
    "revoke a title": {"chairman"},
    "acknowledge a fault": {"chairman"},
}


def act_of(event: Event) -> str:
    """Its line of `WHO_MAY`. A decision asks about any further act that its events do not show."""
    match event:
        case lists.ListPublished(revision=1):
            return "publish the next list"
        case office.OfficerAppointed():
            return "appoint"
        case office.OfficerDismissed():
            return "dismiss an officer"
        case tournaments.TournamentDescribed(waiver=str()):
            return "waive the notice"
        case petitions.WaiverRefused():
            return "refuse a waiver"
        case lists.ListAnnulled():
            return "annul a list"
        case titles.NormCertified():
            return "certify a norm"
        case titles.NormRecorded():
            return "record a norm"
        case titles.NormRevoked():
            return "revoke a norm"
        case titles.TitleAwarded():
            return "award a title"
        case titles.TitleRevoked():
            return "revoke a title"
        case office.FaultAcknowledged():
            return "acknowledge a fault"
    return "make any other entry"


def require_power(state: State, by: str, act: str, particulars: str = "") -> None:
    """`particulars` are words that follow the act in a refusal."""
    roles = WHO_MAY[act]
    if by == SCHEDULER:
        if SCHEDULER not in roles:
            raise Refusal("The scheduler may only publish the lists that are due.", cause="beyond-the-scheduler")
        if not state.charter.scheduler_enabled:
            raise Refusal(NOT_ENABLED)
        return
    officers, officer = state.officers.all(), state.officers.get(by.casefold())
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


def refuse_reserved(name: str) -> None:
    if name.casefold() == SCHEDULER:
        raise Refusal(f"The name {SCHEDULER!r} is reserved for automatic publication. Use another.")
