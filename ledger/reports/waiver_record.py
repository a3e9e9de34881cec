"""Requests for a waiver and their answers, with the reasons, which are never public."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from ledger.events.petitions import WaiverRefused
from ledger.office import author_name
from ledger.projections.state.petitions import WaiverRequest
from ledger.projections.state.state import tournament_key
from ledger.projections.state.view import View
from ledger.reports.waiving import is_met, request_under
from ledger.rules.editions import Pool

WaiverOutcome = Literal["open", "granted", "refused", "not needed"]


@dataclass(frozen=True)
class Waiver:
    code: str
    name: str
    start: date
    end: date
    pool: Pool
    players: int
    requested: date
    file: str | None
    reason: str | None  # the organiser's
    requested_by: str
    system: str
    place: str | None
    time_control: str | None
    organiser: str | None
    sections: list[str]
    outcome: WaiverOutcome
    answered: date | None
    answered_by: str | None
    answer: str | None


def waivers(view: View, include_closed: bool = True) -> list[Waiver]:
    requests = sorted(view.state.waiver_requests.all(), key=lambda request: request.requested.seq)
    found = (_waiver(view, request) for request in requests if include_closed or not request.refused)
    return [one for one in found if include_closed or one.outcome == "open"]


def waiver(view: View, code: str) -> Waiver:
    return _waiver(view, request_under(view.state, code))


def _waiver(view: View, request: WaiverRequest) -> Waiver:
    asked, about = request.about, request.about.registration
    outcome, answered, answered_by, answer = _answer(view, request)
    return Waiver(
        code=asked.proposed_code,
        name=about.name,
        start=about.start,
        end=about.end,
        pool=about.pool,
        players=asked.players,
        requested=request.requested.on,
        file=view.texts.get(asked.filename),
        reason=view.texts.get(asked.reason),
        requested_by=author_name(view, request.requested.by),
        system=about.system,
        place=about.place,
        time_control=about.time_control,
        organiser=view.texts.get(about.organiser),
        sections=list(asked.sections),
        outcome=outcome,
        answered=answered,
        answered_by=answered_by,
        answer=view.texts.get(answer),
    )


def _answer(view: View, request: WaiverRequest) -> tuple[WaiverOutcome, date | None, str | None, str | None]:
    """The outcome, with its day, its author and the digest of its reason."""
    tournament = view.state.tournaments.get(tournament_key(request.about.proposed_code))
    if tournament and (registered := tournament.story[0]).waiver:
        return "granted", registered.on, registered.by, registered.waiver
    if is_met(view.state, request):
        return "not needed", None, None, None
    if refused := request.refused:
        return "refused", refused.on, refused.by, view.state.event(refused.seq, WaiverRefused).reason
    return "open", None, None, None
