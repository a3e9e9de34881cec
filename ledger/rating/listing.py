"""A player's row on a list, and which rows a publication states."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from ledger.events.lists import Status
from ledger.rating.period import Period, PeriodResult
from ledger.rating.values import RatingState
from ledger.rules.calendar import add_months
from ledger.rules.editions import Edition


class Listing(NamedTuple):
    """What a list shows of a rating state."""

    rating: int | None
    k: int | None
    status: Status | None


class ListedRow(NamedTuple):
    """For a player on both lists: rating = previous published rating + change + correction + adjustment."""

    rating: int | None
    k: int | None
    games: int
    status: Status | None
    change: int = 0
    correction: int = 0
    adjustment: int = 0


UNLISTED = Listing(None, None, None)
REMOVED = ListedRow(None, None, 0, None)
Rows = Mapping[int, ListedRow]  # by player


def listing(period: Period, rating_state: RatingState, k: int | None = None) -> Listing:
    """Reading: a player with a rating is on the list, as active or inactive."""
    if rating_state.rating is None:
        return UNLISTED
    last_rated = rating_state.last_rated
    active = last_rated is not None and last_rated > idle_since(period.edition, period.list_date)
    return Listing(rating_state.rating, k, "active" if active else "inactive")


def idle_since(edition: Edition, list_date: date) -> date:
    """B.02 (2024): a player with no rated game on any list after this day is inactive, and keeps the rating."""
    if not edition.inactive_after_months:
        return date.min
    return add_months(list_date, -edition.inactive_after_months)


def row(period: Period, result: PeriodResult, shown: Listing, previous: ListedRow) -> ListedRow:
    """Reading: whatever the period does not account for, since the previous published rating, is a correction.

    A player who enters the list and a preliminary rating show no moves. An opening list does not say why a rating
    differs from the list before, so all of that is its change.
    """
    rating, k, status = shown
    if rating is None:
        return REMOVED
    if previous.rating is None or "preliminary" in (status, previous.status):
        return ListedRow(rating, k, result.games, status)
    if period.imported:
        return ListedRow(rating, k, result.games, status, rating - previous.rating)
    correction = rating - previous.rating - result.change - result.adjustment
    return ListedRow(rating, k, result.games, status, result.change, correction, result.adjustment)


def carried_over(previous: ListedRow) -> ListedRow:
    """The row on a later list on which nothing happened to the player."""
    return ListedRow(previous.rating, previous.k, 0, previous.status)


def changed_rows(rows: Rows, previous: Rows) -> dict[int, ListedRow]:
    """What a publication states, in id order: the rows that cannot be carried over, removals among them."""
    changed = {}
    for player in sorted({*rows, *previous}):
        new = rows.get(player, REMOVED)
        if new != carried_over(previous.get(player, REMOVED)):
            changed[player] = new
    return changed
