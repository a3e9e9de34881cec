"""Automatic publication: whether it is allowed, and which lists are due. Both follow from the ledger and the day."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from ledger.common.text import counted, some
from ledger.events.office import SchedulerDisabled, SchedulerEnabled
from ledger.lists import publishing
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.state.state import State
from ledger.projections.state.which_list import coming_lists, list_for, next_list
from ledger.rules.calendar import closing_date
from ledger.rules.editions import POOLS, Pool

MANY_EMPTY_LISTS = 3


@dataclass(frozen=True)
class NextList:
    pool: Pool
    date: date
    waits: str | None  # what stops it, apart from its date
    held: bool

    def __str__(self) -> str:
        return f"{self.pool} list of {self.date}"


def enable(action: Action) -> Decision:
    if action.state.charter.scheduler_enabled:
        yield Note("Automatic publication is already on. Nothing changed.")
        return
    yield SchedulerEnabled()
    yield Note("Automatic publication is on.", cause="scheduler-enabled")
    for pool in action.state.pools_in_use():
        if due := list(takewhile(action.today.__ge__, coming_lists(action.state, pool))):
            yield Caution(
                f"Due already: {counted(len(due), f'{pool} list')}, from that of {due[0]}. The scheduler will catch "
                "up with the reports now on file.",
                cause="lists-due-already",
            )


def disable(action: Action) -> Decision:
    if not action.state.charter.scheduler_enabled:
        yield Note("Automatic publication is already off. Nothing changed.")
        return
    yield SchedulerDisabled()
    yield Note("Automatic publication is off.", cause="scheduler-disabled")


def next_lists(state: State, on: date, pools: Collection[Pool] = POOLS) -> list[NextList]:
    """Each pool's next list, in the order of publication: by date, and standard before those that read it."""
    dates = {pool: next_list(state, pool) for pool in POOLS if pool in pools}
    found = [_next_list(state, pool, day, on) for pool, day in dates.items() if day]
    return sorted(found, key=lambda coming: coming.date)


def first_due(upcoming: list[NextList], through: date) -> NextList | None:
    return next((coming for coming in upcoming if coming.date <= through and not coming.waits), None)


def publish_if_due(action: Action, due: NextList) -> Decision:
    """Asks again under the writer's lock: since `due` was read, a rival may have published it or staff stopped it."""
    state = action.state
    if due in next_lists(state, action.on):
        yield from publishing.publish(action, due.pool, due.date)
        if missed := _official_events_missed(state, due):
            yield Caution(f"The {due} went out with an official event's report still awaited: {some(missed)}.")


def publish_all_due(action: Action, pools: Collection[Pool] = POOLS) -> Decision:
    """Every due list in one transaction, which is how a dry run can see past the first."""
    head = action.state.head
    while due := first_due(next_lists(action.state, action.on, pools), action.on):
        yield from publish_if_due(action, due)
    upcoming = next_lists(action.state, action.on, pools)
    yield from map(Caution, stopped(upcoming, action.on))
    if action.state.head == head:
        yield Note(nothing_published(upcoming, action.on))


def many_empty_lists(state: State, on: date, pools: Collection[Pool] = POOLS) -> list[str]:
    """In words, the pools in which so many due lists rate nothing that the day is likely to be wrong."""
    rated = {
        (tournament.now.registration.pool, list_for(state, tournament, part))
        for tournament in state.unsettled_tournaments()
        for part in tournament.now.parts
    }
    found = []
    for pool in (coming.pool for coming in next_lists(state, on, pools) if not coming.held):
        empty = [day for day in takewhile(on.__ge__, coming_lists(state, pool)) if (pool, day) not in rated]
        if len(empty) >= MANY_EMPTY_LISTS:
            found.append(f"{len(empty):,} {pool} lists from {empty[0]} to {empty[-1]} would rate no game.")
    return found


def stopped(upcoming: list[NextList], through: date) -> list[str]:
    """In words, the lists whose day has come and that may not go out."""
    return [
        Message(f"The {coming} ", coming.waits, ".") for coming in upcoming if coming.waits and coming.date <= through
    ]


def nothing_published(upcoming: list[NextList], through: date) -> str:
    if not upcoming:
        return Message("No list is due: there is no opening list.", cause="no-opening-list")
    if upcoming[0].date <= through:
        return "No list can be published now."
    return f"No list is due. The next is the {upcoming[0]}."


def _next_list(state: State, pool: Pool, day: date, on: date) -> NextList:
    hold = state.hold(pool, day)
    if hold and hold.released and on < hold.released:
        return NextList(pool, day, f"was on hold until {hold.released}", held=True)
    return NextList(pool, day, publishing.why_it_waits(state, pool, day), held=bool(hold and not hold.released))


def _official_events_missed(state: State, published: NextList) -> list[str]:
    """Those that ended in time for the list, and have no report yet."""
    edition = state.book.in_force(published.pool, published.date)
    closes = closing_date(edition, published.date, official=True) if edition else published.date
    stages = {t.code: t.now for t in state.unsettled_tournaments() if t.lacks_results}
    return [
        code
        for code, stage in stages.items()
        if stage.registration.official
        and stage.registration.pool == published.pool
        and stage.registration.end <= closes
        and stage.approval == "good"
        and not stage.is_complete_on(published.date)
    ]
