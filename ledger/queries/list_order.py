"""A published list's order, small enough to keep in memory, so that a page of it reads only its own rows."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import repeat

from ledger.projections.history.publication import lists_before, published_rows
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.queries.lists import ListedPlayer, listed_players, ranked
from ledger.queries.traits import Traits
from ledger.rules.editions import PlayingEdition

GAINS = 5


@dataclass(frozen=True)
class ListOrder:
    """Columns by place on the list, from 0."""

    ids: Sequence[int]
    ranks: Sequence[int]  # 0 for a player who is not active
    changes: Sequence[int]


@dataclass(frozen=True)
class ListFilter:
    federation: str | None = None
    women: bool = False
    born_from: int | None = None
    active: bool = False

    def admits(self, traits: Traits) -> bool:
        return (
            self.federation in (None, traits.federation)
            and (not self.women or traits.sex == "F")
            and (traits.birth_year or 0) >= (self.born_from or 0)
        )


@dataclass(frozen=True)
class Selection:
    places: Sequence[int]
    gains: Sequence[int]  # the places of those who gained most by their games
    federations: list[str]  # on the whole list


def list_order(state: State, publication: Publication) -> ListOrder:
    rows = published_rows(state, publication)
    ids, ranks = ranked(rows)
    return ListOrder(
        array("q", ids), array("i", (rank or 0 for rank in ranks)), array("i", (rows[id].change for id in ids))
    )


def select(order: ListOrder, wanted: ListFilter, register: Mapping[int, Traits], hidden: Collection[int]) -> Selection:
    """The `hidden` have only their federation, or a filter would tell their sex and age."""
    known = zip(order.ids, map(register.get, order.ids, repeat(Traits())), strict=True)
    traits = [Traits(own.federation) if id in hidden else own for id, own in known]
    kinds = set(traits)
    admitted = set(filter(wanted.admits, kinds))
    places = array(
        "i", (p for p, own in enumerate(traits) if own in admitted and (order.ranks[p] or not wanted.active))
    )
    gains = nlargest(GAINS, (place for place in places if order.changes[place] > 0), key=order.changes.__getitem__)
    return Selection(places, gains, sorted({kind.federation for kind in kinds if kind.federation}))


def players_at(view: View, publication: Publication, order: ListOrder, places: Sequence[int]) -> list[ListedPlayer]:
    rows = published_rows(view.state, publication, [order.ids[place] for place in places])
    players = {player.id: player for player in listed_players(view, rows)}
    return [replace(players[order.ids[place]], rank=order.ranks[place] or None) for place in places]


def entries(state: State, publication: Publication, ids: Sequence[int]) -> list[int]:
    """Those of a list's players who were not on the list before it. The first list has none."""
    earlier = lists_before(state, publication)
    before = published_rows(state, earlier[-1], ids) if earlier else ids
    return [id for id in ids if id not in before]


def juniors_born_from(state: State, publication: Publication) -> int:
    """By the rule book's age for juniors, or by that rule's default in a pool that has none."""
    edition = state.book.in_force(publication.pool, publication.date)
    age: int = getattr(edition, "junior_age", PlayingEdition.model_fields["junior_age"].default)
    return publication.date.year - age
