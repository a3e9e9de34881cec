"""A list's rows, and the digest that stands for them."""

from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from operator import itemgetter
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
        moved = self.games or self.change or self.correction or self.adjustment
        return Row(self.rating, self.k, 0, self.status) if moved else self


REMOVED = Row(None, None, 0, None)
Rows = Mapping[int, Row]
Listings = Mapping[int, Listing]
_UNMOVED = Movement(UNRATED)
_listing = itemgetter(0, 1, 3)  # of a row


def list_rows(listings: Listings, movements: Mapping[int, Movement], previous: Rows) -> dict[int, Row]:
    """What the period does not account for since the previous published list is a correction."""
    rows = {}
    for player, (rating, k, status) in listings.items():
        _, games, change, adjustment = movements.get(player, _UNMOVED)
        before = previous.get(player, REMOVED)
        if before.rating is None or status == "preliminary" or before.status == "preliminary":
            rows[player] = Row(rating, k, games, status)
        else:
            correction = rating - before.rating - change - adjustment
            rows[player] = Row(rating, k, games, status, change, correction, adjustment)
    return rows


def changed_rows(
    listings: Listings, movements: Mapping[int, Movement], previous: Rows, opening: bool
) -> dict[int, Row]:
    """In id order, the rows that cannot be carried over from the previous list. An opening list explains no moves."""
    moved = {
        player for player, movement in movements.items() if movement.games or movement.change or movement.adjustment
    }
    differing = {p: shown for p, shown in listings.items() if p in moved or shown != _listing(previous.get(p, REMOVED))}
    changed = list_rows(differing, movements, {} if opening else previous)
    changed |= {player: REMOVED for player in previous.keys() - listings.keys() if previous[player].rating is not None}
    return {player: changed[player] for player in sorted(changed)}


def to_columns(rows: Rows) -> ChangedRows:
    columns = zip(*rows.values(), strict=True) if rows else [()] * len(Row._fields)
    return ChangedRows(id=tuple(rows), **dict(zip(Row._fields, columns, strict=True)))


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
    return digest_of(pool, day, {player: _listing(row) for player, row in rows.items()}, rows)


def digest_of(pool: str, day: date, listings: Listings, changed: Rows) -> str:
    """The same without whole rows: only a changed row has games."""
    digest = sha256(f"rating-ledger list {DIGEST_VERSION}\n{pool}\n{day.isoformat()}\n".encode())
    for player in sorted(listings):
        rating, k, status = listings[player]
        digest.update(f"{player},{rating},{k or ''},{changed.get(player, REMOVED).games},{status}\n".encode())
    return digest.hexdigest()
