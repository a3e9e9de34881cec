"""An organiser's events and requests for a waiver, and what is due for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from ledger import inbox, tournaments
from ledger.common.text import words
from ledger.office import account_with
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.view import View
from ledger.projections.state.which_list import coming_lists, cutoff
from ledger.reports import Waiver, waiver
from ledger.rules.calendar import is_long, last_day_to_appeal
from ledger.tournaments import TournamentSummary


@dataclass(frozen=True)
class Due:
    event: TournamentSummary
    what: Literal["report", "remaining results", "results so far", "appeal"]
    by: date | None  # None where no last day applies
    list: date | None = None  # that the results then make
    sent_back: inbox.UploadedReport | None = None  # the last report, if an officer returned it


def own_events(view: View, account: str) -> list[TournamentSummary]:
    """The latest first. A section is listed only for someone who does not have its congress."""
    own = _own(view.state, account)
    codes = {tournament.code for tournament in own}
    found = (tournaments.summary(view, one) for one in own if one.congress not in codes)
    return sorted(found, key=lambda event: (event.start, event.code), reverse=True)


def latest_events(view: View, text: str, most: int) -> list[TournamentSummary]:
    """For staff: of everyone's events, the latest whose name or code has each word of the text."""
    wanted = words(text)

    def has_the_words(tournament: Tournament) -> bool:
        own = " ".join(words(f"{tournament.code} {tournament.now.registration.name}"))
        return all(word in own for word in wanted)

    found = [one for one in view.state.tournaments.all() if not one.congress and has_the_words(one)]
    found.sort(key=lambda one: (one.now.registration.start, one.code), reverse=True)
    return [tournaments.summary(view, one) for one in found[:most]]


def request(view: View, code: str) -> Waiver | None:
    """None unless a waiver was requested under the code, and no event has it."""
    state, key = view.state, tournament_key(code)
    return waiver(view, code) if state.waiver_requests.get(key) and not state.tournaments.get(key) else None


def own_requests(view: View, account: str) -> list[Waiver]:
    """Those that are open or were refused, the latest first."""
    found = filter(None, (request(view, key) for key in account_with(view.state, account).events))
    shown = (one for one in found if one.outcome in ("open", "refused"))
    return sorted(shown, key=lambda one: one.requested, reverse=True)


def what_is_due(view: View, account: str) -> list[Due]:
    """The most urgent first. A report is due once play has begun, until one waits for an officer.

    A long event that is under way owes its results so far to each list.
    """
    state, sent = view.state, inbox.sent_reports(view, account)
    own = {each.code: each for one in _own(state, account) for each in (one, *tournaments.sections_of(state, one.code))}
    waiting = with_a_report_waiting(view)
    waiting |= {subject for report in sent if report.stage == "waiting" for subject in report.findings.subjects}
    due: list[Due] = []
    for tournament in own.values():
        last = next((report for report in sent if report.code in (tournament.code, tournament.congress)), None)
        returned = last if last and last.stage == "sent back" else None
        due += _due_for(view, tournament, tournament.code in waiting, returned)
    return sorted(due, key=lambda one: (one.by or date.max, one.event.code))


def with_a_report_waiting(view: View) -> set[str]:
    """The codes of the events for which a report has arrived that no officer has settled yet."""
    return {arrival.about.code for arrival in view.state.waiting_arrivals()}


def appeal_deadline(state: State, tournament: Tournament) -> date | None:
    stage = tournament.now
    return last_day_to_appeal(state.book, stage.registration.pool, stage.decision.on) if stage.decision else None


def may_still_appeal(view: View, tournament: Tournament) -> bool:
    is_open = "lodge-appeal" in tournaments.open_steps(view.state, tournament)
    return is_open and view.today <= (appeal_deadline(view.state, tournament) or date.max)


def _due_for(
    view: View, tournament: Tournament, is_waiting: bool, returned: inbox.UploadedReport | None
) -> Iterator[Due]:
    stage = tournament.now
    if may_still_appeal(view, tournament):
        yield Due(tournaments.summary(view, tournament), "appeal", appeal_deadline(view.state, tournament))
    if tournament.has_sections or view.today < stage.registration.start or stage.is_complete_on(view.today):
        return
    event = tournaments.summary(view, tournament)
    state, about = view.state, stage.registration
    if not event.expected_list:
        return
    if view.today < about.end and about.system != "match" and is_long(state.book, about.pool, about.start, about.end):
        day = next(day for day in coming_lists(state, about.pool) if view.today < cutoff(state, about.pool, day))
        until = cutoff(state, about.pool, day)
        yield Due(event, "results so far", None if until == date.max else until - timedelta(1), day, returned)
    elif stage.has_cards or not is_waiting:
        what: Literal["remaining results", "report"] = "remaining results" if stage.parts else "report"
        yield Due(event, what, event.report_by, event.expected_list, returned)


def _own(state: State, account: str) -> list[Tournament]:
    return list(state.tournaments.many(account_with(state, account).events).values())
