"""Notices that follow from the day: reports that are due, the work that waits, and the review before a list."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from ledger.common.text import counted, itemised
from ledger.notices.storing import is_made
from ledger.notices.values import Notice, desk, event_named, organisers, with_role, written
from ledger.overview import Status, review, status
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import coming_lists
from ledger.rules.calendar import closing_date, last_day_to_report

REVIEW_AHEAD = timedelta(5)
LAST_CALL = timedelta(3)
# Reminders stop this long after an event. That is sooner than notices are dropped, so none is made again.
REMINDED_FOR = timedelta(60)


def daily_notices(view: View) -> Iterator[Notice]:
    now = status(view)
    # Where no officer has an account, the chairman does their work.
    officers = with_role(view.state, "officer") or with_role(view.state, "chairman")
    yield from _reminders(view, now)
    if officers:
        yield from _summary(now, officers)
        yield from _review(view, now, officers)


def _reminders(view: View, now: Status) -> Iterator[Notice]:
    """One when a report falls due, and one more in the last days in which it can make a list."""
    state, today = view.state, view.today
    sent = {report.code for report in now.waiting_reports if not report.correction}
    for awaited in (*now.missing_reports, *now.parts_owed):
        tournament = state.tournament(awaited.code)
        code, last_day = tournament.event_code, _last_day(state, tournament)
        is_past = today > awaited.end + REMINDED_FOR or (last_day and today > last_day)
        if is_past or code in sent or tournament.now.is_complete_on(today):
            continue
        name, recipients, link = event_named(state, code), organisers(state, code), desk("events", code)
        if awaited.end >= today:
            text = f"{name} is a long event, which is rated as it goes. Please send the results so far."
            yield Notice(f"due {code} {awaited.reported_through}", recipients, f"Results are due: {name}", text, link)
            continue
        text = f"{name} ended on {written(awaited.end)}, and results are still missing. Please send them."
        is_last_call, key = False, f"due {code} {awaited.end} ended"
        if list_date := _list_in_reach(state, tournament, today):
            send_by = min(list_date - timedelta(1), last_day or date.max)
            text += f" To make the list of {written(list_date)}, they must arrive by {written(send_by)}."
            is_last_call = send_by - today < LAST_CALL
        if last_day:
            text += f" After {written(last_day)} they come too late to be rated."
        if is_last_call:
            yield Notice(f"last call {code} {list_date}", recipients, f"Last days to report: {name}", text, link)
        else:
            yield Notice(key, recipients, f"A report is due: {name}", text, link)


def _last_day(state: State, tournament: Tournament) -> date | None:
    about = tournament.now.registration
    edition = state.book.in_force(about.pool, about.start)
    return last_day_to_report(state.book, about.pool, edition, about.end) if edition else None


def _list_in_reach(state: State, tournament: Tournament, today: date) -> date | None:
    """The list that would rate a report that arrives today."""
    about = tournament.now.registration
    for day in coming_lists(state, about.pool):
        edition = state.book.in_force(about.pool, day)
        if day > today and edition and about.end <= closing_date(edition, day, about.official):
            return day
    return None


def _summary(now: Status, officers: list[str]) -> Iterator[Notice]:
    if not (now.waiting_reports or now.open_complaints):
        return
    counts = {"report": len(now.waiting_reports), "complaint": len(now.open_complaints)}
    work = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    lines = [
        f"The {'correction' if one.correction else 'report'} for {one.name} ({one.code}), since {written(one.received)}"
        for one in now.waiting_reports
    ]
    lines += [f"Complaint {one.number}, since {written(one.lodged)}" for one in now.open_complaints]
    text = itemised("This waits for an officer:", lines, 30)
    if now.waiting_reports and now.pools:
        day = min(pool.next_list for pool in now.pools)
        text += f"\n\nThe next list is that of {written(day)}. No list takes a report until it is accepted."
    link = desk("inbox" if now.waiting_reports else "complaints")
    yield Notice(f"summary {now.today}", officers, f"Waiting on the desk: {work}", text, link)


def _review(view: View, now: Status, officers: list[str]) -> Iterator[Notice]:
    for pool in now.pools:
        key = f"review {pool.pool} {pool.next_list}"
        if not now.today < pool.next_list <= now.today + REVIEW_AHEAD or is_made(view, key):
            continue
        found, title = review(view, pool.pool), f"the {pool.pool} list of {written(pool.next_list)}"
        kinds = Counter(item.kind for item in found.items)
        text = f"As things stand, {title} rates {counted(len(found.lists[0].tournaments), 'event')}."
        if pool.held_since:
            text += " It is on hold."
        elif now.scheduler_enabled:
            text += " It will be published automatically, unless an officer holds it."
        else:
            text += " Automatic publication is off, so an officer must publish it."
        lines = [f"{kind.capitalize()}: {count:,}" for kind, count in kinds.items()]
        text += "\n\n" + (itemised("To look at, worst first:", lines) if lines else "The review finds nothing.")
        yield Notice(key, officers, f"Review {title}: {counted(kinds.total(), 'item')}", text, desk("review"))
