"""Publishing whatever is due: one operation, for the scheduler and for an officer.

It keeps no memory, so it may be repeated, interrupted between any two steps, or run twice at once.
"""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from ledger.errors import LedgerError, Refusal, Unproven
from ledger.lists import NextList, first_due, next_lists, nothing_published, publish_if_due, stopped
from ledger.office import BaseLedger, Caution, Note, Write
from ledger.rules.editions import POOLS, Pool


def due_at(day: date, at: time, zone: ZoneInfo) -> datetime:
    """In UTC. A time that summer time skips falls as much later as the clocks jump; a repeated one is the first."""
    return datetime.combine(day, at, zone).astimezone(UTC)


def due_through(now: datetime, at: time, zone: ZoneInfo) -> date:
    """The latest day whose hour of publication has come."""
    day = now.astimezone(zone).date()
    while due_at(day, at, zone) > now:
        day -= timedelta(1)
    return day


def publish_due(
    ledger: BaseLedger, write: Write, through: date, on: date, pools: Collection[Pool] = POOLS
) -> Iterator[Note | Caution | Refusal]:
    """Each list is a transaction of its own, so a long catch-up keeps what it has done and lets staff in between."""
    going = set(pools)
    while due := first_due(upcoming(ledger, on, going), through):
        try:
            receipt = write(partial(publish_if_due, due=due))
        except (Refusal, Unproven) as refusal:
            going.remove(due.pool)
            yield Refusal(f"The {due} is not published. ", refusal)
        else:
            yield from map(Note, receipt.notes)
            yield from map(Caution, receipt.warnings)


def upcoming(ledger: BaseLedger, on: date, pools: Collection[Pool] = POOLS) -> list[NextList]:
    with ledger.brief_reading() as view:
        return next_lists(view.state, on, pools)


def publish_by_hand(
    ledger: BaseLedger, on: date | None, by: str | None, pools: Collection[Pool] = POOLS
) -> Iterator[Note | Caution | LedgerError]:
    """As an officer, who needs no automatic publication, and does not wait for the scheduler's hour."""
    with ledger.brief_reading() as view:
        day = on or view.today
    write = partial(ledger.write, on=day, by=by)
    write(lambda action: iter(()))  # refuses a stranger or a future date even when nothing is due
    idle = True
    for step in publish_due(ledger, write, day, day, pools):
        idle = False
        yield step
    lists = upcoming(ledger, day, pools)
    yield from map(Caution, stopped(lists, day))
    if idle:
        yield Note(nothing_published(lists, day))
