"""A published list's order and figures, small enough to keep in memory, so that a page reads only the register."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.lists.rating_lists import ListedPlayer, in_list_order, listed_players, ranks
from ledger.projections.history.proof import proven_rows
from ledger.projections.history.publication import lists_before, published_rows
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.tables.table import PlayerTable


@dataclass(frozen=True)
class ListOrder:
    """Columns by place on the list, from 0."""

    ids: Sequence[int]
    ranks: Sequence[int]  # 0 for a player who is not active
    changes: Sequence[int]
    figures: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # of the rows that had the list's digest

    def rows(self, places: Sequence[int] | None = None) -> PlayerTable[ListedRow]:
        ids, *columns = (c if places is None else [c[at] for at in places] for c in (self.ids, *self.figures.values()))
        return PlayerTable(REMOVED, ids, columns)


def list_order(state: State, publication: Publication) -> ListOrder:
    rows = proven_rows(state, publication)
    places = in_list_order(rows)
    figures = {name: _small(map(column.__getitem__, places)) for name, column in rows.columns.items()}
    by_place = [rank or 0 for rank in ranks(rows)]
    ids = array("q", map(rows.ids.__getitem__, places))
    return ListOrder(ids, array("i", map(by_place.__getitem__, places)), figures["change"], figures)


def _small(column: Iterable[Any]) -> list[Any]:
    """Equal values become one object."""
    values = list(column)
    return list(map({value: value for value in values}.__getitem__, values))


def players_at(view: View, publication: Publication, order: ListOrder, places: Sequence[int]) -> list[ListedPlayer]:
    players = {player.id: player for player in listed_players(view, publication.date, order.rows(places))}
    return [replace(players[order.ids[place]], rank=order.ranks[place] or None) for place in places]


def entries(state: State, publication: Publication, ids: Sequence[int]) -> list[int]:
    """Those of a list's players who were not on the list before it. The first list has none."""
    earlier = lists_before(state, publication)
    before = published_rows(state, earlier[-1], ids) if earlier else ids
    return [id for id in ids if id not in before]
