"""Adopting another rule book."""

from collections.abc import Iterator
from datetime import date
from itertools import takewhile

from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.decisions.steps import correction_outlook
from ledger.errors import Refusal
from ledger.events.office import RulesAdopted
from ledger.projections.state import State
from ledger.projections.viewpoint import NOW, assigned_ratings
from ledger.projections.which_list import next_list
from ledger.rules.amendments import first_difference
from ledger.rules.calendar import is_list_date, list_dates
from ledger.rules.editions import Pool, RuleBook


def adopt(desk: Desk, book: RuleBook, retroactive: bool = False, reason: str | None = None) -> Decision:
    state = desk.state
    if book == state.book:
        yield Note(f"The rule book {book.name} is already in force. Nothing changed.")
        return
    require_same_calendar(state, book)
    reached = list(lists_reached(state, book))
    if reached and not (retroactive and reason):
        pool, day = reached[0]
        raise Refusal(
            f"The new rules reach into published periods, from the {pool} list of {day} on. Date the amendment "
            "later, or add --retroactive --reason TEXT to adopt it as a correction. "
            "`rules whatif` shows who would move."
        )
    if retroactive and not reached:
        yield Caution("The new rules reach no published period, so they are not recorded as retroactive.")
    yield RulesAdopted(book=book, retroactive=bool(reached), reason=desk.optional_reason(reason))
    yield Note(f"Adopted the rule book {book.name}.")
    yield from (Note(f"The next {pool} list is that of {next_list(state, pool)}.") for pool in state.pools_in_use())
    if reached:
        yield from correction_outlook(desk)


def lists_reached(state: State, book: RuleBook) -> Iterator[tuple[Pool, date]]:
    """For each pool, the first computed list whose period the book would rate under other rules."""
    for pool in state.pools_in_use():
        lists = state.lists(pool)
        since = first_difference(state.book, book, pool, lists[0].date)
        if day := since and next((p.date for p in lists if not p.imported and p.date >= since), None):
            yield pool, day


def require_same_calendar(state: State, book: RuleBook) -> None:
    """No amendment may move a published list, or the one that a hold or an assigned rating waits for."""
    for pool in state.pools_in_use():
        if not book.editions(pool):
            raise Refusal(f"The rule book has no {pool} pool, which this ledger uses.")
        published = [publication.date for publication in state.lists(pool) if not publication.imported]
        opening = max(publication.date for publication in state.lists(pool) if publication.imported)
        proposed = takewhile(max(published, default=opening).__ge__, list_dates(book, pool, opening))
        if moved := sorted({*published} ^ {*proposed}):
            does = "drop the published" if moved[0] in published else "add a"
            raise Refusal(
                f"An amendment may not move published list dates, and this would {does} {pool} list of {moved[0]}."
            )
        awaited = [day for day, ratings in assigned_ratings(state, pool, NOW).items() if ratings]
        awaited += [hold.list_date for hold in state.holds.all() if hold.pool == pool and not hold.released]
        if dropped := [day for day in awaited if not is_list_date(book, pool, day)]:
            raise Refusal(f"This would drop the {pool} list of {dropped[0]}, which is on hold or has ratings assigned.")
