"""`rating.listing` and `rows.digest`, for a whole list of a playing pool."""

from collections.abc import Mapping
from hashlib import sha256
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ledger.rating.fide.arrays import elo
from ledger.rating.listing import REMOVED, ListedRow, Listing, idle_since
from ledger.rating.period import Period
from ledger.rating.tables.packed import NONE, STATUSES, Ints, PackedTable, packed
from ledger.rating.tables.rows import digest_heading
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import PeriodChange, StateTable, WholeList
from ledger.rules.editions import FideEdition

Text = NDArray[np.uint8]  # a column of bytes for each player, padded anywhere with zeros


def whole_list(
    period: Period,
    rating_states: StateTable,
    period_changes: PlayerTable[PeriodChange],
    birth_years: Mapping[int, int | None],
    previous: PlayerTable[ListedRow],
) -> WholeList:
    edition = cast(FideEdition, period.edition)
    rated, before = packed(rating_states).having("rating"), packed(previous).having("rating")
    players, state = rated.players, rated.arrays
    juniors = elo.juniors(edition, elo.years_of_birth(players, birth_years), period.list_date.year)
    active = state["last_rated"] > idle_since(edition, period.list_date).toordinal()
    games, change, adjustment = packed(period_changes).of_players(players, *PeriodChange._fields)
    rating_before, k_before, status_before = before.of_players(players, *Listing._fields)
    shows_moves = rating_before != NONE
    if period.imported:
        change, adjustment = state["rating"] - rating_before, np.zeros(len(players), np.int64)
    columns = {
        "rating": state["rating"],
        "k": elo.k_factors(edition, state["peak"], state["total_games"], juniors),
        "games": games,
        "status": np.where(active, STATUSES.index("active"), STATUSES.index("inactive")),
        "change": change * shows_moves,
        "correction": (state["rating"] - rating_before - change - adjustment) * shows_moves,
        "adjustment": adjustment * shows_moves,
    }
    rows = PackedTable(REMOVED, players, columns)

    carried_over = {"rating": rating_before, "k": k_before, "status": status_before}
    differs = np.any([columns[name] != carried_over.get(name, 0) for name in columns], axis=0)
    gone = before.part(np.isin(before.players, players, assume_unique=True, invert=True)).keeping()
    return WholeList(rows, rows.part(differs) | gone, _digest(period, rows))


def _digest(period: Period, rows: PackedTable[ListedRow]) -> str:
    heading = digest_heading(period.pool, period.list_date)
    if not rows:
        return sha256(heading).hexdigest()
    endings = np.array([f"{status}\n".encode() for status in STATUSES]).view(np.uint8).reshape(len(STATUSES), -1)
    columns = rows.players, rows.arrays["rating"], rows.arrays["k"], rows.arrays["games"]
    lines = np.concatenate([*map(_numerals, columns), endings.T.take(rows.arrays["status"], axis=1)])
    return sha256(heading + lines.T.tobytes().translate(None, b"\0")).hexdigest()


def _numerals(numbers: Ints) -> Text:
    """Each number written out, and a comma."""
    largest = int(np.abs(numbers).max())
    left, digits = np.abs(numbers).astype(np.min_scalar_type(largest)), len(str(largest))
    text = np.empty((1 + digits + 1, len(numbers)), np.uint8)
    text[0], text[-1] = (numbers < 0) * ord("-"), ord(",")
    for place in range(digits, 0, -1):
        tens = left // 10
        text[place] = (left - 10 * tens + ord("0")) * ((left > 0) | (place == digits))
        left = tens
    return text
