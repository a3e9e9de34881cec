"""A part of a list, such as a club's or the juniors', with ranks of its own."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ledger.lists.rating_lists import ListedPlayer, RatingList, shared_ranks
from ledger.players import Membership, children, is_under, memberships, place_key, withheld
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rating.method import JUNIOR_AGE
from ledger.rating.methods import method_of
from ledger.rules.editions import Pool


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

    def admits(self, player: ListedPlayer, member: Membership, day: datetime.date) -> bool:
        return (
            self.federation in (None, player.federation)
            and self.sex in (None, player.sex)
            and (not self.under or is_under(self.under, player.birth_year, day.year))
            and (not self.active or player.rank is not None)
            and _is_place(self.club, member.club)
            and _is_place(self.region, member.region)
            and (not self.members or member.status(day) == "member")
        )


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


def selection_in_words(part: str) -> str:
    """For a reader. Files and JSON name the filter `members` as the option does."""
    return ", ".join("paid-up members" if asked == "members" else asked for asked in part.split(", "))


def shown_memberships(view: View, whole: RatingList, public: bool, childrens_clubs: bool) -> dict[int, Membership]:
    """The public sees none of a private player's. Children are in no club or region, unless `childrens_clubs`."""
    everyone = memberships(view, whole.date)
    listed = [player.id for player in whole.players if player.id in everyone]
    hidden = withheld(view.state, listed) if public else ()
    members = {id: everyone[id] for id in listed if id not in hidden}
    if not childrens_clubs:
        members |= {id: replace(members[id], club=None, region=None) for id in children(view, members)}
    return members


def admitted(whole: RatingList, members: Mapping[int, Membership], wanted: ListFilter) -> list[ListedPlayer]:
    """The players who pass the filter, with their ranks on the whole list."""
    no_details = Membership()
    return [player for player in whole.players if wanted.admits(player, members.get(player.id, no_details), whole.date)]


def ranks_among(players: Iterable[ListedPlayer]) -> Iterator[int | None]:
    """Those who share a rank on the whole list share one in the part."""
    return shared_ranks(player.rank for player in players)


def part_of(
    view: View,
    whole: RatingList,
    wanted: ListFilter,
    top: int | None = None,
    public: bool = False,
    childrens_clubs: bool = False,
) -> ListPart:
    """`top` is a ranking, so it has only the active.

    For the public, `whole` must already lack private players' particulars, or a filter would tell them.
    """
    chosen = admitted(whole, shown_memberships(view, whole, public, childrens_clubs), wanted)
    players = [replace(player, rank=rank) for player, rank in zip(chosen, ranks_among(chosen), strict=True)]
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
    return method_of(edition).junior_age(edition) if edition else JUNIOR_AGE


def _is_place(wanted: str | None, own: str | None) -> bool:
    return not wanted or (own is not None and place_key(own) == place_key(wanted))
