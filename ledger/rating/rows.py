"""A list's rows, and the digest that stands for them."""

from collections.abc import Iterable, Mapping
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from ledger.events.lists import ChangedRows, Status
from ledger.rating.methods import Listing
from ledger.rating.period import Movement
from ledger.rating.values import UNRATED

DIGEST_VERSION = 1


class Row(NamedTuple):
    """For a player on both lists: rating = previous published rating + change + correction + adjustment."""

    rating: int | None
    k: int | None
    games: int
    status: Status | None
    change: int = 0
    correction: int = 0
    adjustment: int = 0

    def carried_over(self) -> "Row":
        """The row on a later list on which nothing happened to the player."""
        return Row(self.rating, self.k, 0, self.status)


REMOVED = Row(None, None, 0, None)
Rows = Mapping[int, Row]
_UNMOVED = Movement(UNRATED)


def list_rows(
    listings: Iterable[tuple[int, Listing]], movements: Mapping[int, Movement], previous: Rows
) -> dict[int, Row]:
    """The whole list. What the period does not account for since the previous published list is a correction."""
    rows = {}
    for player, (rating, k, status) in listings:
        _, games, change, adjustment = movements.get(player, _UNMOVED)
        before = previous.get(player, REMOVED)
        if before.rating is None or "preliminary" in (status, before.status):
            rows[player] = Row(rating, k, games, status)
        else:
            rows[player] = Row(
                rating, k, games, status, change, rating - before.rating - change - adjustment, adjustment
            )
    return rows


def changed_rows(rows: Rows, previous: Rows) -> dict[int, Row]:
    """In id order, the rows that cannot be carried over from the previous list."""
    changed = {player: REMOVED for player, row in previous.items() if row.rating is not None and player not in rows}
    for player, row in rows.items():
        rating, k, _, status, *_ = previous.get(player, REMOVED)
        if row != (rating, k, 0, status, 0, 0, 0):
            changed[player] = row
    return dict(sorted(changed.items()))


def to_columns(rows: Rows) -> ChangedRows:
    return ChangedRows.of([(player, *row) for player, row in rows.items()])


def from_columns(columns: ChangedRows) -> dict[int, Row]:
    rows = map(
        Row,
        columns.rating,
        columns.k,
        columns.games,
        columns.status,
        columns.change,
        columns.correction,
        columns.adjustment,
    )
    return dict(zip(columns.id, rows, strict=True))


def digest(pool: str, day: date, rows: Rows) -> str:
    lines = [f"rating-ledger list {DIGEST_VERSION}\n{pool}\n{day.isoformat()}\n"]
    for player in sorted(rows):
        rating, k, games, status, *_ = rows[player]
        lines.append(f"{player},{rating},{'' if k is None else k},{games},{status}\n")
    return sha256("".join(lines).encode("ascii")).hexdigest()
