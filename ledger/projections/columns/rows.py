"""A list's rows, and the digest that stands for them."""

from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from itertools import compress, islice, repeat
from operator import ne, or_
from typing import NamedTuple

from ledger.events.lists import ChangedRows, Status
from ledger.projections.columns.table import PlayerTable
from ledger.rating.methods import UNLISTED, Listing
from ledger.rating.period import PeriodChange

DIGEST_VERSION = 1
_LINES_AT_ONCE = 1000


class Row(NamedTuple):
    """For a player on both lists: rating = previous published rating + change + correction + adjustment."""

    rating: int | None
    k: int | None
    games: int
    status: Status | None
    change: int = 0
    correction: int = 0
    adjustment: int = 0


REMOVED = Row(None, None, 0, None)
Rows = Mapping[int, Row]
Listings = PlayerTable[Listing]


def list_rows(
    listings: Listings, period_changes: PlayerTable[PeriodChange], previous: PlayerTable[Row]
) -> PlayerTable[Row]:
    """What the period does not account for since the previous published list is a correction."""
    players, (ratings, ks, statuses) = listings.ids, listings.columns.values()
    games, changes, adjustments = map(list, period_changes.select(players))
    corrections = [0] * len(players)
    compared = zip(ratings, statuses, *previous.select(players, "rating", "status"), strict=True)
    for at, (rating, status, rating_before, status_before) in enumerate(compared):
        if rating is None:
            games[at] = changes[at] = adjustments[at] = 0
        elif rating_before is None or status == "preliminary" or status_before == "preliminary":
            changes[at] = adjustments[at] = 0
        else:
            corrections[at] = rating - rating_before - changes[at] - adjustments[at]
    return PlayerTable(REMOVED, players, [ratings, ks, games, statuses, changes, corrections, adjustments])


def changed_rows(
    listings: Listings, period_changes: PlayerTable[PeriodChange], previous: PlayerTable[Row], opening: bool
) -> PlayerTable[Row]:
    """In id order, the rows that cannot be carried over from the previous list. An opening list explains no moves."""
    moved = set(compress(period_changes, map(any, period_changes.tuples())))
    before = zip(*previous.select(listings, *Listing._fields), strict=True)
    differing = listings.where(map(or_, map(moved.__contains__, listings), map(ne, listings.tuples(), before)))
    gone = set(compress(previous, previous.columns["status"])).difference(listings)
    if gone:
        differing = (differing | PlayerTable.of(UNLISTED, dict.fromkeys(gone, UNLISTED))).in_id_order()
    return list_rows(differing, period_changes, PlayerTable(REMOVED) if opening else previous)


def carried_over(rows: PlayerTable[Row]) -> PlayerTable[Row]:
    """The rows on a later list on which nothing happened to the players."""
    zeros = [0] * len(rows)
    return PlayerTable(
        REMOVED, rows.ids, [column if name in Listing._fields else zeros for name, column in rows.columns.items()]
    )


def to_columns(rows: PlayerTable[Row]) -> ChangedRows:
    return ChangedRows(id=tuple(rows), **{name: tuple(column) for name, column in rows.columns.items()})


def from_columns(columns: ChangedRows) -> PlayerTable[Row]:
    return PlayerTable(REMOVED, columns.id, [getattr(columns, name) for name in Row._fields])


def digest(pool: str, day: date, rows: Rows) -> str:
    ordered = PlayerTable.of(REMOVED, rows).in_id_order()
    return digest_of(
        pool, day, PlayerTable(UNLISTED, ordered.ids, [ordered.columns[f] for f in Listing._fields]), ordered
    )


def digest_of(
    pool: str, day: date, listings: Listings, period_changes: PlayerTable[PeriodChange] | PlayerTable[Row]
) -> str:
    """The same without whole rows."""
    digest, text = sha256(f"rating-ledger list {DIGEST_VERSION}\n{pool}\n{day.isoformat()}\n".encode()), _Numerals()
    games = dict(zip(period_changes, period_changes.columns["games"], strict=True))
    rows = zip(listings, *listings.columns.values(), map(games.get, listings, repeat(0)), strict=True)
    while lines := [
        f"{player!s},{text[rating]},{text[k] if k else ''},{text[played]},{status}\n"
        for player, rating, k, status, played in islice(rows, _LINES_AT_ONCE)
    ]:
        digest.update("".join(lines).encode())
    return digest.hexdigest()


class _Numerals(dict[int, str]):
    """A list has few different numbers, and looking one up is quicker than writing it out."""

    def __missing__(self, number: int) -> str:
        return self.setdefault(number, str(number))
