"""A published list's order, small enough to keep in memory, so that a page of it reads only its own rows."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ledger.projections.history.proof import not_as_published, proven_rows
from ledger.projections.history.publication import lists_before, published_rows
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.queries.lists import ListedPlayer, listed_players, ranked


@dataclass(frozen=True)
class ListOrder:
    """Columns by place on the list, from 0."""

    ids: Sequence[int]
    ranks: Sequence[int]  # 0 for a player who is not active
    changes: Sequence[int]
    hashes: Sequence[int] = ()  # of the rows that had the list's digest, to hold a page's rows to


def list_order(state: State, publication: Publication) -> ListOrder:
    rows = proven_rows(state, publication).as_dict()
    ids, ranks = ranked(rows)
    return ListOrder(
        array("q", ids),
        array("i", (rank or 0 for rank in ranks)),
        array("i", (rows[id].change for id in ids)),
        array("q", (hash(rows[id]) for id in ids)),
    )


def players_at(view: View, publication: Publication, order: ListOrder, places: Sequence[int]) -> list[ListedPlayer]:
    rows = published_rows(view.state, publication, [order.ids[place] for place in places])
    if any(hash(rows.get(order.ids[place])) != order.hashes[place] for place in places):
        raise not_as_published(publication)
    players = {player.id: player for player in listed_players(view, publication.date, rows)}
    return [replace(players[order.ids[place]], rank=order.ranks[place] or None) for place in places]


def entries(state: State, publication: Publication, ids: Sequence[int]) -> list[int]:
    """Those of a list's players who were not on the list before it. The first list has none."""
    earlier = lists_before(state, publication)
    before = published_rows(state, earlier[-1], ids) if earlier else ids
    return [id for id in ids if id not in before]
