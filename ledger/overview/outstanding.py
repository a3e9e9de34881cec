"""What is due, overdue and awaited."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile

from ledger.disputes import Appeal, ComplaintSummary, appeals, complaints
from ledger.lists import why_it_waits
from ledger.office import author_name
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.view import View
from ledger.projections.state.which_list import coming_lists, cutoff, due_reports
from ledger.reports import Waiver, waivers
from ledger.rules.calendar import closing_date, is_long
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class PoolStatus:
    pool: Pool
    latest_list: date
    next_list: date
    closing_date: date
    official_closing_date: date
    reports: int  # on file for the next list
    corrections: int  # not on a list yet
    held_since: date | None
    waits: str | None  # what stops the next list
    overdue: list[date]  # unpublished, though their day has passed


@dataclass(frozen=True)
class AwaitedReport:
    code: str
    name: str
    pool: Pool
    official: bool
    end: date
    reported_through: date | None


@dataclass(frozen=True)
class WaitingReport:
    """It was sent on the desk, and waits for an officer."""

    code: str
    name: str
    pool: Pool
    received: date
    sender: str
    correction: bool
    upload: str


@dataclass(frozen=True)
class Status:
    today: date
    ledger_id: str
    rulebook: str
    timezone: str
    events: int
    scheduler_enabled: bool
    pools: list[PoolStatus]
    missing_reports: list[AwaitedReport]  # official events first
    parts_owed: list[AwaitedReport]
    open_appeals: list[Appeal]
    open_complaints: list[ComplaintSummary]
    waiver_requests: list[Waiver]
    waiting_reports: list[WaitingReport]


def status(view: View) -> Status:
    state, charter = view.state, view.state.charter
    waiting = list(_waiting(view))
    sent = {report.code for report in waiting if not report.correction}
    awaited = sorted(_awaited(view, sent), key=lambda report: (not report.official, report.end, report.code))
    missing = [report for report in awaited if report.end < view.today and not report.reported_through]
    return Status(
        today=view.today,
        ledger_id=charter.ledger_id,
        rulebook=state.book.name,
        timezone=charter.timezone,
        events=state.head,
        scheduler_enabled=charter.scheduler_enabled,
        pools=[pool_status(view, pool) for pool in state.pools_in_use()],
        missing_reports=missing,
        parts_owed=[report for report in awaited if report.end >= view.today or report.reported_through],
        open_appeals=appeals(view, include_closed=False),
        open_complaints=complaints(view, include_closed=False),
        waiver_requests=waivers(view, include_closed=False),
        waiting_reports=waiting,
    )


def pool_status(view: View, pool: Pool) -> PoolStatus:
    state, history = view.state, History(view.state, pool, NOW)
    day = next(coming_lists(state, pool))
    edition, hold = history.edition(day), state.hold(pool, day)
    return PoolStatus(
        pool=pool,
        latest_list=history.lists[-1].date,
        next_list=day,
        closing_date=closing_date(edition, day),
        official_closing_date=closing_date(edition, day, official=True),
        reports=len(due_reports(state, pool, day, cutoff(state, pool, day))),
        corrections=len(history.corrections),
        held_since=hold.held if hold and not hold.released else None,
        waits=why_it_waits(state, pool, day) if hold or day <= view.today else None,
        overdue=list(takewhile(view.today.__gt__, coming_lists(state, pool))),
    )


def _waiting(view: View) -> Iterator[WaitingReport]:
    for arrival in view.state.waiting_arrivals():
        sent, code, received = arrival.about, arrival.about.code, arrival.received
        about, sender = view.state.tournament(code).now.registration, author_name(view, received.by)
        yield WaitingReport(code, about.name, about.pool, received.on, sender, sent.correction, sent.upload)


def _awaited(view: View, sent: set[str]) -> Iterator[AwaitedReport]:
    """A report that waits for a whole congress may hold any of its sections."""
    for tournament in view.state.unsettled_tournaments():
        if tournament.code in sent or tournament.event_code in sent:
            continue
        stage = tournament.now
        registration, through = stage.registration, stage.reported_through
        unreported_from = (through or registration.start) + timedelta(1)
        behind = is_long(view.state.book, registration.pool, unreported_from, view.today)
        is_awaited = tournament.lacks_results and not stage.is_complete_on(view.today)
        if stage.approval == "good" and is_awaited and (registration.end < view.today or behind):
            yield AwaitedReport(
                tournament.code, registration.name, registration.pool, registration.official, registration.end, through
            )
