"""A part of a list, such as a club's or the juniors', with ranks of its own."""

import datetime
from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import repeat

from ledger.lists.ordering import ListOrder
from ledger.lists.rating_lists import ListedPlayer, RatingList
from ledger.players import (
    FilterDetails,
    Membership,
    children,
    distinct_places,
    is_under,
    memberships,
    place_key,
    withheld,
)
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import FideEdition, Pool

GAINS = 5


@dataclass(frozen=True)
class ListFilter:
    """A player must pass all that is asked. Club, region and membership are those of the list's date."""

    club: str | None = None
    region: str | None = None
    federation: str | None = None
    sex: str | None = None
    under: int | None = None  # the age on 1 January of the list's year
    members: bool = False
    active: bool = False

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __str__(self) -> str:
        asked = [
            self.club and f"club {self.club}",
            self.region and f"region {self.region}",
            self.federation and f"federation {self.federation}",
            self.sex and {"F": "women", "M": "men"}[self.sex],
            self.under and f"under {self.under}",
            self.members and "members",
            self.active and "active players",
        ]
        return ", ".join(str(words) for words in asked if words)

    def admits(self, filter_details: FilterDetails, day: datetime.date) -> bool:
        return (
            self.federation in (None, filter_details.federation)
            and self.sex in (None, filter_details.sex)
            and (not self.under or is_under(self.under, filter_details.birth_year, day.year))
        )

    def admits_member(self, member: Membership, day: datetime.date) -> bool:
        return (
            _is_place(self.club, member.club)
            and _is_place(self.region, member.region)
            and (not self.members or member.status(day) == "member")
        )


@dataclass(frozen=True)
class Selection:
    places: Sequence[int]
    ranks: Sequence[int]  # within the part, one for each of its places; 0 for a player who is not active
    gains: Sequence[int]  # the places of those who gained most by their games
    # These three are of the whole list.
    federations: list[str]
    clubs: list[str]
    regions: list[str]


@dataclass(frozen=True)
class ListPart:
    """Shaped like a list, but with no digest, so that it cannot pass for the whole."""

    date: datetime.date
    pool: Pool
    kind: str
    revision: int
    part: str  # in words
    size: int
    list_size: int
    tournaments: list[str]
    corrections_since: list[str]
    players: list[ListedPlayer]
    digest: None = None


def select(
    view: View,
    day: datetime.date,
    order: ListOrder,
    wanted: ListFilter,
    register: Mapping[int, FilterDetails],
    hidden: Collection[int],
    childrens_clubs: bool,
) -> Selection:
    """The `hidden` have no particulars, or a filter would tell their federation, sex, age and club.

    Children are in no club or region, unless `childrens_clubs`.
    """
    known = zip(order.ids, map(register.get, order.ids, repeat(FilterDetails())), strict=True)
    filter_details = [FilterDetails() if id in hidden else own for id, own in known]
    kinds = set(filter_details)
    admitted = {kind for kind in kinds if wanted.admits(kind, day)}
    places = [p for p, own in enumerate(filter_details) if own in admitted and (order.ranks[p] or not wanted.active)]
    everyone = memberships(view, day)
    members = {id: everyone[id] for id in order.ids if id in everyone and id not in hidden}
    if not childrens_clubs:
        members |= {id: replace(members[id], club=None, region=None) for id in children(view, members)}
    if not wanted.admits_member(Membership(), day):
        passing = {id for id, member in members.items() if wanted.admits_member(member, day)}
        places = [place for place in places if order.ids[place] in passing]
    return Selection(
        places=array("i", places),
        ranks=array("i", _ranks_among(order.ranks[place] for place in places)),
        gains=nlargest(GAINS, (place for place in places if order.changes[place] > 0), key=order.changes.__getitem__),
        federations=sorted({kind.federation for kind in kinds if kind.federation}),
        clubs=distinct_places(member.club for member in members.values()),
        regions=distinct_places(member.region for member in members.values()),
    )


def part_of(
    view: View,
    whole: RatingList,
    wanted: ListFilter,
    top: int | None = None,
    public: bool = False,
    childrens_clubs: bool = False,
) -> ListPart:
    """`top` is a ranking, so it has only the active."""
    listed = whole.players
    order = ListOrder([p.id for p in listed], [p.rank or 0 for p in listed], [p.change for p in listed])
    register = {p.id: FilterDetails(p.federation, p.sex, p.birth_year) for p in listed}
    hidden = withheld(view.state, order.ids) if public else ()
    chosen = select(view, whole.date, order, wanted, register, hidden, childrens_clubs)
    players = [replace(listed[p], rank=rank or None) for p, rank in zip(chosen.places, chosen.ranks, strict=True)]
    return ListPart(
        date=whole.date,
        pool=whole.pool,
        kind=whole.kind,
        revision=whole.revision,
        part=str(wanted),
        size=len(players),
        list_size=whole.size,
        tournaments=whole.tournaments,
        corrections_since=whole.corrections_since,
        players=players if top is None else [player for player in players if player.rank][:top],
    )


def junior_age(state: State, pool: Pool, day: datetime.date) -> int:
    """By the rule book, or by that rule's default in a pool that has none."""
    edition = state.book.in_force(pool, day)
    age: int = getattr(edition, "junior_age", FideEdition.model_fields["junior_age"].default)
    return age


def _is_place(wanted: str | None, own: str | None) -> bool:
    return not wanted or (own is not None and place_key(own) == place_key(wanted))


def _ranks_among(whole_ranks: Iterator[int]) -> Iterator[int]:
    """Those who share a rank on the whole list share one in the part."""
    own_rank: dict[int, int] = {}
    ahead = 0
    for rank in whole_ranks:
        yield own_rank.setdefault(rank, ahead + 1) if rank else 0
        ahead += bool(rank)
