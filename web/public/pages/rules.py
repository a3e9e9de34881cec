"""The rules in force on a day."""

from dataclasses import dataclass
from datetime import date

from ledger.lists import (
    Difference,
    Rule,
    RulesInForce,
    differences,
    rates_event_by_event,
    rules_in_force,
    tables_in_force,
)
from ledger.rules import POOLS, Pool
from web.public.parameters import Day
from web.public.reader import Visit


@dataclass(frozen=True)
class ConversionTables:
    """In hundredths of a point."""

    expectation: list[list[int]]  # each band's least and greatest gap, and the higher player's expected score
    difference: list[int]  # the rating difference for each score from 0 to 100


@dataclass(frozen=True)
class RulesPage(RulesInForce):
    pools: list[Pool]  # those that the book has rules for
    pools_begin: list[date | None]  # when the rules of each of them begin; None if they have always held
    editions: list[date | None]  # when each took effect; None for one that has always held
    changes: list[Difference]  # from the edition before
    earlier_rules: list[Rule]  # that edition's
    tables: ConversionTables | None  # None if the method has none
    event_by_event: bool  # each event is rated from the ratings that the one before left


def rules(visit: Visit, on: Day | None = None, pool: Pool = "standard") -> RulesPage:
    """The rules in force on a day, by default today, and what their edition changed."""
    book = visit.view.state.book
    found = rules_in_force(book, pool, on or visit.view.today)
    editions = [edition.effective for edition in book.editions(pool)]
    earlier = editions[: editions.index(found.effective)]
    before = rules_in_force(book, pool, earlier[-1] or date.min) if earlier else None
    tables = tables_in_force(book, pool, found.on)
    pools = [other for other in POOLS if book.editions(other)]
    return RulesPage(
        **vars(found),
        pools=pools,
        pools_begin=[book.editions(other)[0].effective for other in pools],
        editions=editions,
        changes=differences(book, before, found) if before else [],
        earlier_rules=before.rules if before else [],
        tables=ConversionTables([*map(list, tables.expectation)], list(tables.difference)) if tables else None,
        event_by_event=rates_event_by_event(book, pool, found.on),
    )
