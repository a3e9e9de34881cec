"""Notices that follow from the day: reports that are due, the work that waits, and the review before a list."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from ledger import tournaments
from ledger.common.text import counted, in_words, itemised
from ledger.notices.storing import is_made
from ledger.notices.values import Notice, desk, event_named, organisers, with_role, written
from ledger.overview import Status, review, status
from ledger.projections.state.view import View
from ledger.tournaments import TournamentSummary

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
    """A congress has one for all its sections."""
    for awaited in (*now.missing_reports, *now.parts_owed):
        tournament = view.state.tournament(awaited.code)
        code = tournament.event_code
        is_in = tournament.now.is_complete_on(view.today)
        if is_in or view.today > awaited.end + REMINDED_FOR or not (recipients := organisers(view.state, awaited.code)):
            continue
        event = tournaments.summary(view, tournament)
        if event.expected_list:
            key, subject, text = _reminder(view.today, event_named(view.state, code), event, awaited.reported_through)
            yield Notice(f"{code} {key}", recipients, subject, text, desk("events", code))


def _reminder(today: date, name: str, event: TournamentSummary, through: date | None) -> tuple[str, str, str]:
    """One when results fall due, and one more in the last days in which they can make a list."""
    if event.end >= today:
        text = f"{name} is a long event, which is rated as it goes. Please send the results so far."
        return f"reported through {through}", f"Results are due: {name}", text
    text = f"{name} ended on {written(event.end)}, and results are still missing. Please send them."
    is_held = event.expected_list == event.held_list
    if event.held_list and is_held:
        text += f" The list of {written(event.held_list)} is on hold, and takes what arrives during the hold."
    if event.expected_list and event.report_by:
        which = "any list" if is_held else f"the list of {written(event.expected_list)}"
        text += f" To make {which}, they must arrive by {written(event.report_by)}."
        if event.report_by - today < LAST_CALL:
            return f"last call for {event.expected_list}", f"Last days to report: {name}", text
    return f"ended on {event.end}", f"A report is due: {name}", text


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
        text = f"As things stand, {title} rates {in_words(len(found.lists[0].tournaments), 'event')}."
        if pool.held_since:
            text += " It is on hold."
        elif now.scheduler_enabled:
            text += " It will be published automatically, unless an officer holds it."
        else:
            text += " Automatic publication is off, so an officer must publish it."
        lines = [f"{kind.capitalize()}: {count:,}" for kind, count in kinds.items()]
        text += "\n\n" + (itemised("To look at, worst first:", lines) if lines else "The review finds nothing.")
        yield Notice(key, officers, f"Review {title}: {counted(kinds.total(), 'item')}", text, desk("review"))
