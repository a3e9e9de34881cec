"""A list's rows as columns, and the digest that stands for them."""

from datetime import date
from hashlib import sha256

from ledger.events.lists import ChangedRows
from ledger.rating.listing import REMOVED, ListedRow, Listing, Rows
from ledger.rating.tables.table import PlayerTable

DIGEST_VERSION = 1


def carried_over(rows: PlayerTable[ListedRow]) -> PlayerTable[ListedRow]:
    """`listing.carried_over` for a whole list."""
    return rows.keeping(*Listing._fields)


def to_columns(rows: PlayerTable[ListedRow]) -> ChangedRows:
    return ChangedRows(id=tuple(rows), **{name: tuple(column) for name, column in rows.columns.items()})


def from_columns(columns: ChangedRows) -> PlayerTable[ListedRow]:
    return PlayerTable(REMOVED, columns.id, [getattr(columns, name) for name in ListedRow._fields])


def digest(pool: str, day: date, rows: Rows) -> str:
    ordered = PlayerTable.of(REMOVED, rows).in_id_order()
    shown = zip(ordered, *(ordered.columns[name] for name in ("rating", "k", "games", "status")), strict=True)
    lines = (f"{player},{rating},{k or ''},{games},{status}\n" for player, rating, k, games, status in shown)
    return sha256(digest_heading(pool, day) + "".join(lines).encode()).hexdigest()


def digest_heading(pool: str, day: date) -> bytes:
    return f"rating-ledger list {DIGEST_VERSION}\n{pool}\n{day.isoformat()}\n".encode()
