"""Publishing whatever is due: the one operation behind `scheduler run` and `list publish --due`.

It keeps no memory, so it may be repeated, interrupted between any two steps, or run twice at once.
"""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from ledger.decisions import scheduling
from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.errors import LedgerError, Refusal, Unproven
from ledger.rules.editions import POOLS, Pool
from ledger.service.ledger import Ledger, Receipt

# Carries out a decision in someone's name: an officer's, or the scheduler's.
Write = Callable[[Callable[[Desk], Decision]], Receipt]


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
    ledger: Ledger, write: Write, through: date, on: date, pools: Collection[Pool] = POOLS
) -> Iterator[Note | Caution | Refusal]:
    """Each list is a transaction of its own, so a long catch-up keeps what it has done and lets staff in between."""
    going = set(pools)
    while due := scheduling.first_due(upcoming(ledger, on, going), through):
        try:
            receipt = write(partial(scheduling.publish_if_due, due=due))
        except (Refusal, Unproven) as refusal:
            going.remove(due.pool)
            yield Refusal(f"The {due} is not published. {refusal}")
        else:
            yield from map(Note, receipt.notes)
            yield from map(Caution, receipt.warnings)


def upcoming(ledger: Ledger, on: date, pools: Collection[Pool] = POOLS) -> list[scheduling.NextList]:
    with ledger.reading() as view:
        return scheduling.next_lists(view.state, on, pools)


def publish_by_hand(
    ledger: Ledger, on: date | None, by: str | None, pools: Collection[Pool] = POOLS
) -> Iterator[Note | Caution | LedgerError]:
    """As an officer, who needs no `scheduler enable` and does not wait for the scheduler's hour."""
    with ledger.reading() as view:
        day = on or view.today
    write = partial(ledger.write, on=day, by=by)
    write(lambda desk: iter(()))  # refuses a stranger or a future date even when nothing is due
    idle = True
    for step in publish_due(ledger, write, day, day, pools):
        idle = False
        yield step
    lists = upcoming(ledger, day, pools)
    yield from map(Caution, scheduling.stopped(lists, day))
    if idle:
        yield Note(scheduling.nothing_published(lists, day))
