"""The rules in force on a day, and what another rule book would do."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median
from typing import Any

from ledger.errors import NotFound
from ledger.events.base import Entry
from ledger.events.office import RulesAdopted
from ledger.lists.adopting import require_same_calendar
from ledger.lists.corrections import Moved, moved
from ledger.lists.rating_lists import find_list
from ledger.messages import Message
from ledger.projections import fold
from ledger.projections.history.publication import corrected_rows
from ledger.projections.state.view import View
from ledger.projections.state.which_list import next_list
from ledger.rating.methods import method_of
from ledger.rules.editions import AnyEdition, Pool, RuleBook, Tables, parameters

BAND = 200


@dataclass(frozen=True)
class Rule:
    key: str
    value: Any
    unconfirmed: bool
    meaning: str


@dataclass(frozen=True)
class RulesInForce:
    rulebook: str
    pool: Pool
    on: date
    effective: date | None
    effective_unconfirmed: bool
    until: date | None  # when the next edition takes over
    source: str
    rules: list[Rule]


@dataclass(frozen=True)
class Difference:
    key: str
    first: Any
    second: Any
    unconfirmed: bool  # either value
    meaning: str


@dataclass(frozen=True)
class Distribution:
    players: int
    mean: float | None
    median: float | None
    lowest: int | None
    highest: int | None


@dataclass(frozen=True)
class Band:
    lowest: int
    highest: int
    before: int
    after: int


@dataclass(frozen=True)
class WhatIf:
    pool: Pool
    next_list_before: date
    next_list_after: date
    before: Distribution
    after: Distribution
    bands: list[Band]
    players: list[Moved]
    list: date  # the latest list, on which the two are compared


def rules_in_force(book: RuleBook, pool: Pool, day: date) -> RulesInForce:
    edition = book.in_force(pool, day)
    if edition is None:
        begins = f" They begin on {book.editions(pool)[0].effective}." if book.editions(pool) else ""
        raise NotFound(f"The rule book {book.name} has no {pool} rules for {day}.{begins}")
    following = next((e.effective for e in book.editions(pool) if e.effective and e.effective > day), None)
    doubted = "effective" in edition.unconfirmed
    return RulesInForce(book.name, pool, day, edition.effective, doubted, following, edition.source, rules_of(edition))


def rules_of(edition: AnyEdition) -> list[Rule]:
    """The two conversion tables are left out."""
    fields = type(edition).model_fields
    return [
        Rule(key, value, key in edition.unconfirmed, fields[key].description or "")
        for key, value in parameters(edition).items()
        if key != "tables"
    ]


def differences(book: RuleBook, first: RulesInForce, second: RulesInForce) -> list[Difference]:
    """A key that only one of the methods has is None in the other."""
    ones, others = ({rule.key: rule for rule in found.rules} for found in (first, second))
    found = []
    for key, rule in (ones | others).items():
        one, other = (rules.get(key, Rule(key, None, False, "")) for rules in (ones, others))
        if one.value != other.value:
            found.append(Difference(key, one.value, other.value, one.unconfirmed or other.unconfirmed, rule.meaning))
    if tables_in_force(book, first.pool, first.on) != tables_in_force(book, second.pool, second.on):
        found.append(
            Difference("tables", "one", "another", False, Message("The conversion tables", cause="tables-differ"))
        )
    return found


def what_if(view: View, book: RuleBook, pool: Pool = "standard") -> WhatIf:
    """The latest list under the proposal. The adoption is applied to this view alone, which stores nothing."""
    state = view.state
    latest = find_list(state, pool)
    require_same_calendar(state, book)
    before, next_before = corrected_rows(state, latest), next_list(state, pool)
    fold.apply(state, Entry(state.head + 1, view.today, "", "", "", RulesAdopted(book=book, retroactive=True)))
    after, next_after = corrected_rows(state, latest), next_list(state, pool)
    old, new = ([row.rating or 0 for row in rows.values()] for rows in (before, after))
    old_bands, new_bands = (Counter(rating // BAND * BAND for rating in ratings) for ratings in (old, new))
    bands = [Band(low, low + BAND - 1, old_bands[low], new_bands[low]) for low in sorted({*old_bands, *new_bands})]
    dates = next_before or latest.date, next_after or latest.date
    return WhatIf(pool, *dates, _distribution(old), _distribution(new), bands, moved(view, before, after), latest.date)


def _distribution(ratings: Collection[int]) -> Distribution:
    if not ratings:
        return Distribution(0, None, None, None, None)
    return Distribution(len(ratings), fmean(ratings), median(ratings), min(ratings), max(ratings))


def rates_event_by_event(book: RuleBook, pool: Pool, day: date) -> bool:
    edition = book.in_force(pool, day)
    return edition is not None and method_of(edition).event_by_event


def tables_in_force(book: RuleBook, pool: Pool, day: date) -> Tables | None:
    """None if the edition's method has no conversion tables."""
    edition = book.in_force(pool, day)
    return method_of(edition).tables(edition) if edition else None
