"""The entries that rest on someone's discretion, which is where an auditor should look first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, get_args

from ledger.audit.back_dating import deadline_met, lists_made
from ledger.audit.changes import Change
from ledger.audit.entries import reason_of
from ledger.audit.summaries import summary
from ledger.events import accounts, lists, members, office, petitions, players, results, tournaments
from ledger.events.base import Entry, Event
from ledger.explanations import PointsMoved, has_rated_guest
from ledger.office import is_stated_for_a_chairman
from ledger.projections.state.state import State

Kind = Literal[
    "waiver",
    "abroad",
    "back-dated",
    "correction",
    "assigned rating",
    "erasure",
    "rule change",
    "rejection",
    "appeal",
    "complaint",
    "reinstatement",
    "title",
    "birth year",
    "gain from guests",
    "annulment",
    "acknowledged fault",
    "clock",
    "account",
    "name only stated",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
# These decide whether a tournament's games are rated at all.
ADMITTING: tuple[Kind, ...] = ("waiver", "abroad", "rejection", "appeal", "reinstatement")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    seq: int
    on: date
    recorded: date  # in the ledger's time zone
    by: str
    type: str
    summary: str
    reason: str | None
    effect: str | None = None  # what a back-dated entry achieved by its date
    details: Sequence[str] = ()  # what changed, or who gained
    points: float = 0  # the rating points that it moved
    signed_in: bool = False  # if not, its author's name was only stated


@dataclass(frozen=True)
class Noted:
    """What is remembered of an entry. Its effects can be worked out only once the whole log is read."""

    finding: Finding  # as it would be if it were back-dated
    kinds: list[Kind]
    waiver: str | None
    code: str | None
    is_loaded: bool  # players' details from a membership sheet or a list, which nobody here chose
    account: str = ""
    same_hands: bool = False  # a ruling on an appeal, from the computer account that made the decision under appeal


def note(state: State, entry: Entry, recorded: date, clock_went_back: bool, same_hands: bool) -> Noted:
    event = entry.event
    about = entry.seq, entry.on, recorded, entry.by, event.TYPE, summary(event), reason_of(entry)
    kinds = list(_kinds(entry))
    if clock_went_back:
        kinds.append("clock")
    if isinstance(event, accounts.AccountEvent) and _gives_powers(state, event):
        kinds.append("account")
    if is_stated_for_a_chairman(state, entry):
        kinds.append("name only stated")
    return Noted(
        Finding("back-dated", *about, deadline_met(state, entry, recorded), signed_in=bool(accounts.signed_in(entry))),
        kinds,
        getattr(event, "waiver", None),
        event.code if isinstance(event, tournaments.TournamentEvent) else None,
        is_membership_sheet(event) or (isinstance(event, players.PlayersAmended) and event.source == "list"),
        entry.account,
        same_hands,
    )


def _gives_powers(state: State, event: accounts.AccountEvent) -> bool:
    """Whoever holds the link of an invitation can take the account."""
    if isinstance(event, accounts.OrganiserTrusted):
        return event.trusted
    account = state.accounts.get(event.account)
    return isinstance(event, accounts.AccountOpened | accounts.AccountReopened) and bool(account and account.officer)


def is_membership_sheet(event: Event) -> bool:
    return isinstance(event, members.MembersAmended) and event.file is not None


def _kinds(entry: Entry) -> Iterator[Kind]:
    event = entry.event
    if isinstance(event, results.ResultsReported) and has_rated_guest(event):
        yield "gain from guests"
    match event:
        case results.ResultsCorrected() | results.ResultsWithdrawn() | lists.ListWithdrawn():
            yield "correction"
        case lists.ListPublished() if event.revision > 1:
            yield "correction"
        case lists.ListImported() if event.reason and event.piece == event.pieces:
            yield "correction"
        case lists.RatingsAssigned():
            yield "assigned rating"
        case lists.ListAnnulled():
            yield "annulment"
        case players.PlayerErased() | accounts.AccountErased():
            yield "erasure"
        case office.RulesAdopted() if entry.seq > 2:  # the second event is the rule book that the ledger began with
            yield "rule change"
        case office.FaultAcknowledged():
            yield "acknowledged fault"
        case tournaments.TournamentDescribed() if event.registration.abroad and not event.registration.congress:
            yield "abroad"
        case petitions.ComplaintEvent():
            yield "complaint"
        case tournaments.TournamentRejected() | tournaments.TournamentDeclined() | petitions.WaiverRefused():
            yield "rejection"
        case tournaments.TournamentReinstated():
            yield "reinstatement"
        case _ if event.TYPE.startswith("appeal."):
            yield "appeal"
        case _ if event.TYPE.startswith(("title.", "norm.")):
            yield "title"


def worth_noting(noted: Noted, changes: Sequence[Change]) -> Sequence[Change]:
    """Loading a file is routine. But replacing a birth year can change a K, so it is noted however it was done."""
    return [c for c in changes if c.what == "birth_year" and c.before] if noted.is_loaded else changes


def findings_of(state: State, noted: Noted, changes: Sequence[Change]) -> Iterator[Finding]:
    """The findings of one entry, without their points, which `weighed` adds."""
    dated, plain = noted.finding, replace(noted.finding, effect=None)
    if noted.is_loaded and not changes and "clock" not in noted.kinds:
        return
    if noted.waiver:
        yield replace(plain, kind="waiver", reason=noted.waiver)
    # Someone who is signed in chooses no date. An accepted report has that of its arrival, which is on record.
    if dated.on < dated.recorded and not dated.signed_in:
        made = lists_made(state, noted.code, dated.seq, dated.on, dated.recorded) if noted.code else ()
        yield replace(dated, effect="; ".join(filter(None, [dated.effect, *made])) or None)
    for kind in KINDS:
        if kind in ("title", "birth year") and (changed := [c for c in changes if c.what == kind.replace(" ", "_")]):
            yield replace(plain, kind=kind, details=list(map(str, changed)))
        elif kind == "correction" and (kind in noted.kinds or state.corrections.get(dated.seq)):
            yield replace(plain, kind=kind, details=list(map(str, changes)) if noted.code else ())
        elif kind == "clock" and kind in noted.kinds:
            yield replace(plain, kind=kind, details=["recorded at an earlier time than the entry before it"])
        elif kind == "name only stated" and kind in noted.kinds:
            yield replace(plain, kind=kind, details=[f"typed in under the computer account {noted.account}"])
        elif kind == "appeal" and noted.same_hands:
            yield replace(plain, kind=kind, details=["typed in under the same computer account as the decision"])
        elif kind in noted.kinds:
            yield replace(plain, kind=kind)


def weighed(points_moved: PointsMoved, finding: Finding, noted: Noted, changes: Sequence[Change]) -> Finding:
    if finding.kind == "gain from guests" and noted.code:
        gains = sorted(points_moved.gains_from_guests(noted.code, finding.seq).items(), key=lambda pair: -pair[1])
        details = [f"player {player} gained {gain:.1f}" for player, gain in gains]
        return replace(finding, details=details, points=round(sum(gain for _, gain in gains), 2))
    return replace(finding, points=round(_points(points_moved, finding, noted, changes), 2))


def _points(points_moved: PointsMoved, finding: Finding, noted: Noted, changes: Sequence[Change]) -> float:
    state, kind, seq = points_moved.state, finding.kind, finding.seq
    if noted.code and (kind in ADMITTING or finding.effect):
        return points_moved.worth(noted.code)
    if kind == "birth year":
        years = [(c.player, c) for c in changes if c.player and c.what == "birth_year"]
        return points_moved.birth_years({id: c.before for id, c in years}, {id: c.after for id, c in years})
    if kind == "assigned rating" and (assignment := state.assignments.get(seq)):
        return points_moved.assignment(assignment)
    # An entry that has a kind of its own is weighed under that, and not again as a correction.
    if kind != "correction" or finding.type in ("players.amended", "ratings.assigned"):
        return 0
    if noted.code:
        return points_moved.step(noted.code, seq)
    if publication := state.publications.get(seq):
        return points_moved.revision(publication) if publication.revision > 1 else 0
    return points_moved.carried(correction) if (correction := state.corrections.get(seq)) else 0
