"""List dates, closing dates, notice and the last day for a report."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import islice

from ledger.rules.amendments import happens_once
from ledger.rules.editions import Edition, Pool, RuleBook

USUAL_LONG_EVENT_DAYS = 30


def is_long(book: RuleBook, pool: Pool, first_day: date, last_day: date) -> bool:
    """Whether these days are too many for one report. An edition that sets no limit gets the usual one."""
    limit = getattr(book.in_force(pool, first_day), "long_event_days", 0) or USUAL_LONG_EVENT_DAYS
    return (last_day - first_day).days + 1 > limit


@lru_cache
def add_months(day: date, months: int) -> date:
    """The same day of another month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def is_list_date(book: RuleBook, pool: Pool, day: date) -> bool:
    edition = book.in_force(pool, day)
    return edition is not None and day.day == 1 and day.month in edition.list_months


def list_dates(book: RuleBook, pool: Pool, after: date) -> Iterator[date]:
    """The pool's list dates after a day, without end; none if the book has no rules for the pool."""
    day = after.replace(day=1)
    while book.editions(pool):
        day = add_months(day, 1)
        if is_list_date(book, pool, day):
            yield day


def lost_compression(book: RuleBook, pool: Pool) -> date | None:
    """The date of an edition whose compression or lift would never happen, because no list appears under it."""
    for edition in book.editions(pool):
        if happens_once(edition) and edition.effective:
            first_list = next(list_dates(book, pool, edition.effective - timedelta(1)))
            if book.in_force(pool, first_list) != edition:
                return edition.effective
    return None


def closing_date(edition: Edition, list_date: date, official: bool = False) -> date:
    """The last day on which a tournament may end to be rated on the list."""
    return list_date - timedelta(edition.official_closing_days if official else edition.closing_days)


def last_day_to_register(edition: Edition, start: date, norms: bool = False, elite: bool = False) -> date | None:
    """None where the edition asks for no notice."""
    days = max(edition.notice_days, edition.norm_notice_days * norms, edition.elite_notice_days * elite)
    if not days and not edition.notice_months:
        return None
    return min(add_months(start, -edition.notice_months), start - timedelta(days))


def last_day_to_appeal(book: RuleBook, pool: Pool, decided: date) -> date | None:
    """By the edition in force on the day of the decision. None where it sets no limit."""
    edition = book.in_force(pool, decided)
    return decided + timedelta(edition.appeal_days) if edition and edition.appeal_days else None


def report_due(edition: Edition, end: date) -> date | None:
    return end + timedelta(edition.report_due_days) if edition.report_due_days else None


def last_day_to_report(book: RuleBook, pool: Pool, edition: Edition, end: date) -> date | None:
    """After this day a report comes too late to be rated. None where it never does."""
    limits = []
    if edition.report_grace_months:
        limits.append(add_months(report_due(edition, end) or end, edition.report_grace_months))
    if edition.report_within_lists:
        *_, last_list = islice(list_dates(book, pool, end), edition.report_within_lists)
        limits.append(last_list - timedelta(1))
    return min(limits, default=None)
