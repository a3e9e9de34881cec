"""Appeals and their outcomes, with the reasons, which are never public."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from ledger.errors import NotFound
from ledger.events.tournaments import AppealArgued, AppealLodged, Evidence
from ledger.office import author_name
from ledger.projections.state.lifecycle import Step, Tournament
from ledger.projections.state.view import View
from ledger.rules.calendar import last_day_to_appeal

DECISIONS = ("appeal.upheld", "appeal.dismissed")
ENDINGS = (*DECISIONS, "appeal.withdrawn", "tournament.reinstated")


@dataclass(frozen=True)
class EvidenceFile:
    filename: str | None
    sha256: str
    entered: date


@dataclass(frozen=True)
class Appeal:
    code: str
    against: str  # "rejected" or "declined"
    decided_by: str  # who made the decision under appeal
    decided_on: date
    decided_because: str | None
    deadline: date | None
    appellant: str | None
    lodged: date
    grounds: str | None
    evidence: list[EvidenceFile]
    outcome: str = "open"  # or "upheld", "dismissed", "withdrawn" or "reinstated"
    closed: date | None = None
    closed_by: str | None = None
    reason: str | None = None


def appeals(view: View, include_closed: bool = True) -> list[Appeal]:
    tournaments = view.state.tournaments.all() if include_closed else view.state.unsettled_tournaments()
    found = (appeal for tournament in tournaments for appeal in appeals_for(view, tournament))
    return sorted((a for a in found if include_closed or a.outcome == "open"), key=lambda a: (a.lodged, a.code))


def appeals_for(view: View, tournament: Tournament) -> list[Appeal]:
    return [_appeal(view, tournament, step) for step in tournament.story if step.type == "appeal.lodged"]


def latest_appeal(view: View, tournament: Tournament) -> Appeal:
    if not (found := appeals_for(view, tournament)):
        raise NotFound(f"No appeal was lodged for {tournament.code}.", cause="no-appeal")
    return found[-1]


def evidence_files(view: View, evidence: Sequence[Evidence], entered: date) -> list[EvidenceFile]:
    return [EvidenceFile(view.texts.get(item.filename), item.file, entered) for item in evidence]


def _appeal(view: View, tournament: Tournament, lodged: Step) -> Appeal:
    stage, event = tournament.before(lodged) or tournament.now, view.state.event(lodged.seq, AppealLodged)
    decision = stage.decision or lodged
    appeal = Appeal(
        code=tournament.code,
        against=stage.approval,
        decided_by=decision.by,
        decided_on=decision.on,
        decided_because=view.texts.get(decision.reason),
        deadline=last_day_to_appeal(view.state.book, stage.registration.pool, decision.on),
        appellant=view.texts.get(event.appellant),
        lodged=lodged.on,
        grounds=view.texts.get(lodged.reason),
        evidence=evidence_files(view, event.evidence, lodged.on),
    )
    end = next((step for step in tournament.story if step.seq > lodged.seq and step.type in ENDINGS), None)
    if end is None:
        return appeal
    further = view.state.event(end.seq, AppealArgued).evidence if end.type in DECISIONS else ()
    return replace(
        appeal,
        evidence=appeal.evidence + evidence_files(view, further, end.on),
        outcome=end.type.partition(".")[2],
        closed=end.on,
        closed_by=author_name(view, end.by),
        reason=view.texts.get(end.reason),
    )
