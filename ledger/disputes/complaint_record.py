"""Complaints, their outcomes, and the corrections that followed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from ledger.disputes.appeal_record import EvidenceFile, evidence_files
from ledger.errors import NotFound
from ledger.projections.fold.tournaments import CORRECTING
from ledger.projections.state import petitions
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import Pool
from ledger.tournaments import sections_of


@dataclass(frozen=True, order=True)
class Remedy:
    event: int
    what: str

    def __str__(self) -> str:
        return f"{self.what} (entry {self.event})"


@dataclass(frozen=True)
class ComplaintSummary:
    number: int
    player: int
    name: str | None
    code: str | None
    pool: Pool
    list_date: date | None
    about: str  # a tournament's code, or a list in words
    event_name: str | None
    lodged: date
    grounds: str | None
    evidence: list[EvidenceFile]
    outcome: str  # "open", "upheld" or "dismissed"
    decided: date | None
    decided_by: str | None
    reason: str | None
    corrections: list[Remedy]


def complaints(view: View, include_closed: bool = True) -> list[ComplaintSummary]:
    return [_complaint(view, found) for found in view.state.complaints.all() if include_closed or not found.decided]


def complaint(view: View, number: int) -> ComplaintSummary:
    return _complaint(view, numbered(view.state, number))


def complaints_of(view: View, player: int) -> list[ComplaintSummary]:
    ids = ids_of(player, survivors(view.state))
    return [_complaint(view, found) for found in view.state.complaints.all() if found.about.player in ids]


def numbered(state: State, number: int) -> petitions.Complaint:
    if found := state.complaints.get(number):
        return found
    raise NotFound(f"There is no complaint {number}.", cause="unknown-complaint")


def _complaint(view: View, complaint: petitions.Complaint) -> ComplaintSummary:
    about, decided, decision = complaint.about, complaint.decided, complaint.decision
    evidence = evidence_files(view, about.evidence, complaint.lodged.on)
    if decided and decision:
        evidence += evidence_files(view, decision.evidence, decided.on)
    return ComplaintSummary(
        number=about.number,
        player=about.player,
        name=view.names([about.player]).get(about.player),
        code=about.code,
        pool=about.pool,
        list_date=about.list_date,
        about=about.code or f"the {about.pool} list of {about.list_date}",
        event_name=about.code and view.state.tournament(about.code).now.registration.name,
        lodged=complaint.lodged.on,
        grounds=view.texts.get(about.reason),
        evidence=evidence,
        outcome="open" if not decision else "upheld" if decision.upheld else "dismissed",
        decided=decided.on if decided else None,
        decided_by=decided.by if decided else None,
        reason=view.texts.get(decision.reason) if decision else None,
        corrections=_followed(view.state, complaint),
    )


def _followed(state: State, complaint: petitions.Complaint) -> list[Remedy]:
    """Those made while it was open or, if there were none and it was upheld, the first one afterwards."""
    later = sorted({remedy for remedy in _remedies(state, complaint) if remedy.event > complaint.lodged.seq})
    if not (complaint.decided and complaint.decision):
        return later
    meanwhile = [remedy for remedy in later if remedy.event < complaint.decided.seq]
    return meanwhile or (later[:1] if complaint.decision.upheld else [])


def _remedies(state: State, complaint: petitions.Complaint) -> Iterator[Remedy]:
    """Corrections of the player's own record, and of the tournament or, for a rating, whatever may have led to it."""
    about, aliases = complaint.about, survivors(state)
    ids = set(ids_of(aliases.get(about.player, about.player), aliases))
    played = set() if about.code else {step.seq for t in state.tournaments_of(ids) for step in t.story}
    for correction in state.corrections.all():
        is_general = not correction.players and correction.type not in CORRECTING
        led_to_the_rating = (is_general or correction.seq in played) and correction.pool in (None, about.pool)
        if ids.intersection(correction.players) or (led_to_the_rating and not about.code):
            yield Remedy(correction.seq, correction.subject)
    for assignment in state.assignments.all():
        if ids.intersection(assignment.rows.id) and not state.corrections.get(assignment.seq):
            yield Remedy(assignment.seq, f"a rating was assigned from {assignment.list_date}")
    # A report that is not rated yet is mended by steps that correct no list.
    concerned = [state.tournament(about.code), *sections_of(state, about.code)] if about.code else []
    for code, step in ((tournament.code, step) for tournament in concerned for step in tournament.story):
        if step.type == "results.submitted":
            yield Remedy(step.seq, f"a report of {code} was submitted")
        elif step.type in CORRECTING:
            yield Remedy(step.seq, CORRECTING[step.type].format(code=code))
