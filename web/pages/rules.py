"""The rules in force on a day."""

from dataclasses import dataclass
from datetime import date

from ledger.queries.rules import Difference, RulesInForce, differences, rules_in_force
from ledger.rules.editions import POOLS, Pool
from web.parameters import Day
from web.reader import Visit


@dataclass(frozen=True)
class RulesPage(RulesInForce):
    pools: list[Pool]  # those that the book has rules for
    editions: list[date | None]  # when each took effect; None for one that has always held
    changes: list[Difference]  # from the edition before


def rules(visit: Visit, on: Day | None = None, pool: Pool = "standard") -> RulesPage:
    """The rules in force on a day, by default today, and what their edition changed."""
    book = visit.view.state.book
    found = rules_in_force(book, pool, on or visit.view.today)
    editions = [edition.effective for edition in book.editions(pool)]
    earlier = editions[: editions.index(found.effective)]
    changes = differences(book, rules_in_force(book, pool, earlier[-1] or date.min), found) if earlier else []
    return RulesPage(**vars(found), pools=[p for p in POOLS if book.editions(p)], editions=editions, changes=changes)
