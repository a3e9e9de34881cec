"""Adopting another rule book."""

from collections.abc import Iterator
from datetime import date
from itertools import takewhile

from ledger.common.text import some
from ledger.errors import Refusal
from ledger.events.office import RulesAdopted
from ledger.office import Action, Caution, Decision, Note, correction_outlook
from ledger.projections.state.as_of import NOW, assigned_ratings, floors_set
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rules.amendments import first_difference
from ledger.rules.calendar import is_list_date, list_dates
from ledger.rules.editions import POOLS, Pool, RuleBook, parameters


def adopt(action: Action, book: RuleBook, retroactive: bool = False, reason: str | None = None) -> Decision:
    state = action.state
    if book == state.book:
        yield Note(f"The rule book {book.name} is already in force. Nothing changed.")
        return
    require_same_calendar(state, book)
    _require_rules_for_tournaments(state, book)
    reached = list(lists_reached(state, book))
    if reached and not (retroactive and reason):
        pool, day = reached[0]
        raise Refusal(
            f"The new rules reach into published periods, from the {pool} list of {day} on.",
            cause="rules-reach-the-past",
            book=state.book.name,
        )
    if retroactive and not reached:
        yield Caution("The new rules reach no published period, so they are not recorded as retroactive.")
    differences = list(_differences(state.book, book))
    yield RulesAdopted(book=book, retroactive=bool(reached), reason=action.optional_reason(reason))
    yield Note(f"Adopted the rule book {book.name}.")
    yield from map(Note, differences)
    yield from (Note(f"The next {pool} list is that of {next_list(state, pool)}.") for pool in state.pools_in_use())
    if reached:
        yield from correction_outlook(action)


def lists_reached(state: State, book: RuleBook) -> Iterator[tuple[Pool, date]]:
    """For each pool, the first computed list whose period the book would rate under other rules."""
    for pool in state.pools_in_use():
        lists = state.lists(pool)
        since = first_difference(state.book, book, pool, lists[0].date)
        if day := since and next((p.date for p in lists if not p.imported and p.date >= since), None):
            yield pool, day


def _differences(old: RuleBook, new: RuleBook) -> Iterator[str]:
    """Said aloud, because a file that extends a shipped book also drops the ledger's earlier amendments."""
    for pool in POOLS:
        if day := first_difference(old, new, pool):
            before, after = old.in_force(pool, day), new.in_force(pool, day)
            # Of another method's edition, only the keys that both have are named. Those are easily overlooked.
            values = parameters(after).items() if after else ()
            keys = [key for key, value in values if getattr(before, key, value) != value]
            since = "its first edition" if day == date.min else day
            yield f"The {pool} rules differ from {since} on" + (
                f", beginning with: {some(keys, separator=', ')}." if keys else "."
            )
    if old.titles != new.titles:
        yield (
            "The title regulations differ." if new.titles else "It has no title regulations, so no norm can be judged."
        )


def _require_rules_for_tournaments(state: State, book: RuleBook) -> None:
    """Without rules for its start, a registered tournament could never be rated."""
    for tournament in state.unsettled_tournaments():
        pool, start = tournament.now.registration.pool, tournament.now.registration.start
        if tournament.now.approval == "good" and not book.in_force(pool, start):
            raise Refusal(
                f"The rule book has no {pool} rules for {start}, when {tournament.code} starts. "
                "Let its first edition begin earlier, or cancel or decline the tournament."
            )


def require_same_calendar(state: State, book: RuleBook) -> None:
    """No amendment may move a published list, or the one that a hold, an assigned rating or a floor waits for."""
    for pool in state.pools_in_use():
        if not book.editions(pool):
            raise Refusal(f"The rule book has no {pool} pool, which this ledger uses.")
        published = [publication.date for publication in state.lists(pool) if not publication.imported]
        opening = max(publication.date for publication in state.lists(pool) if publication.imported)
        proposed = set(takewhile(max(published, default=opening).__ge__, list_dates(book, pool, opening)))
        # Months that passed before the pool had rules may gain list dates. They stay without a list.
        added = {day for day in proposed if state.book.in_force(pool, day) and not is_list_date(state.book, pool, day)}
        if moved := sorted(({*published} - proposed) | added):
            does = "drop the published" if moved[0] in published else "add a"
            raise Refusal(
                f"An amendment may not move published list dates, and this would {does} {pool} list of {moved[0]}."
            )
        awaited = [day for day, ratings in assigned_ratings(state, pool, NOW).items() if ratings]
        with_floors = sorted({made.list_date for made in state.assignments.all() if made.floors.id})
        awaited += [day for day in with_floors if any(floors_set(state, pool, NOW, day).values())]
        awaited += [hold.list_date for hold in state.holds.all() if hold.pool == pool and not hold.released]
        if dropped := [day for day in awaited if not is_list_date(book, pool, day)]:
            raise Refusal(
                f"This would drop the {pool} list of {dropped[0]}, which is on hold or has ratings or floors assigned."
            )
