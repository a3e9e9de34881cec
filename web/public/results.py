"""A tournament's one table of results: its standings, with each player's performance and change beside them."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ledger.common.text import words

Fields = dict[str, Any]

# What each column is sorted by, the least first. A row for which that is None comes last.
ORDERS: dict[str, Callable[[Fields], Any]] = {
    "place": lambda row: row["number"],
    "name": lambda row: row["name"] and words(row["name"]),
    "rating": lambda row: row["rating"] and -row["rating"],
    "points": lambda row: -row["points"],
    "performance": lambda row: row["stats"] and row["stats"]["performance_rank"],
    "change": lambda row: None if row["change"] is None else -row["change"],
}


def result_rows(page: Fields, order: str = "place") -> list[Fields]:
    """From the public answer, so that a withheld name has no place in the order of names."""
    figures = {player["id"]: player for player in page["players"]}
    stats = _by_player(page["stats"]["players"] if page["stats"] else [])
    rows = [_row(row, figures.get(row["id"]), stats.get(_key(row))) for row in page["standings"]["players"]]
    by = ORDERS[order]
    return sorted((row for row in rows if by(row) is not None), key=by) + [row for row in rows if by(row) is None]


def _row(standing: Fields, figures: Fields | None, stats: Fields | None) -> Fields:
    """A guest has no figures, and keeps the report's rating."""
    rating = figures["start_rating"] if figures else standing["rating"]
    return standing | {"rating": rating, "change": figures and figures["change"], "figures": figures, "stats": stats}


def _by_player(rows: list[Fields]) -> dict[object, Fields]:
    """Guests who share a name cannot be told apart, and are left out."""
    bearers = Counter(map(_key, rows))
    return {_key(row): row for row in rows if bearers[_key(row)] == 1}


def _key(row: Fields) -> object:
    return row["id"] or row["name"]
