"""A rule book as the log holds it, and the dates that follow from it."""

from calendar import monthrange
from datetime import date, timedelta
from functools import cached_property
from types import SimpleNamespace

from checker.entries import Json, day, exact

POOLS = ("standard", "rapid", "blitz", "solving")
HIGHEST_RATING = 4000
# The keys that move a rating and that the first release lacked.
DEFAULTS = {"lift_to_standard": 0}
DECIMALS = (
    "compression_share bonus first_event_points later_event_points round_robin_points "
    "lowest_coefficient highest_coefficient settled_within"
)


class Edition(SimpleNamespace):
    """Its attributes are the keys of docs/editions.md, docs/us-chess.md or docs/irish.md."""

    @cached_property
    def expectations(self) -> dict[int, int]:
        """The higher player's by the gap, in hundredths. A gap beyond the table is a certain win."""
        bands = self.tables["expectation"]
        return {gap: value for low, high, value in bands for gap in range(max(low, 0), min(high, HIGHEST_RATING) + 1)}


class Book:
    def __init__(self, stored: Json) -> None:
        self.editions = {pool: [_edition(keys) for keys in stored[pool]] for pool in POOLS}

    def in_force(self, pool: str, when: date) -> Edition | None:
        return next((edition for edition in reversed(self.editions[pool]) if edition.effective <= when), None)

    def nearest(self, pool: str, when: date) -> Edition:
        """An opening list may be older than the first edition, which then serves for it."""
        return self.in_force(pool, when) or self.editions[pool][0]

    def reads_standard(self, pool: str) -> bool:
        return pool != "solving" and any(e.starts_from_standard or e.lift_to_standard for e in self.editions[pool])

    def is_list_date(self, pool: str, when: date) -> bool:
        edition = self.in_force(pool, when)
        return edition is not None and when.day == 1 and when.month in edition.list_months

    def list_after(self, pool: str, when: date) -> date:
        when = add_months(when.replace(day=1), 1)
        while not self.is_list_date(pool, when):
            when = add_months(when, 1)
        return when

    def closing_date(self, pool: str, list_date: date, official: bool) -> date:
        edition = self.nearest(pool, list_date)
        return list_date - timedelta(edition.official_closing_days if official else edition.closing_days)


def add_months(when: date, months: int) -> date:
    """The same day of another month, or the last day of a shorter one."""
    year, month = divmod(12 * when.year + when.month - 1 + months, 12)
    return date(year, month + 1, min(when.day, monthrange(year, month + 1)[1]))


def _edition(keys: Json) -> Edition:
    decimals = {key: exact(keys[key]) for key in DECIMALS.split() if key in keys}
    effective = day(keys["effective"]) if keys["effective"] else date.min
    return Edition(**DEFAULTS | keys | decimals | {"effective": effective})
