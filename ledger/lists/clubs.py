"""The clubs as they stand today. A club is on record only through its players."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ledger.common.text import words
from ledger.errors import NotFound
from ledger.lists.whole_register import RegisteredPlayer, register_today
from ledger.players import Membership, children, distinct_places, memberships, place_key, withheld
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View


@dataclass(frozen=True)
class Club:
    name: str
    ids: tuple[int, ...]  # of its members: all its players but the lapsed and the deceased
    lapsed: int

    @property
    def members(self) -> int:
        return len(self.ids)


def clubs_today(view: View, *, public: bool, childrens_clubs: bool = False) -> list[Club]:
    """In the order of their names.

    The public's clubs are made without private players and, unless `childrens_clubs`, without children. So neither a
    count, a spelling nor a club's existence tells of them.
    """
    merged = survivors(view.state)
    placed = {id: one for id, one in memberships(view, view.today).items() if one.club and id not in merged}
    unseen = withheld(view.state, placed) if public else set()
    if public and not childrens_clubs:
        unseen |= children(view, placed)
    by_club: defaultdict[str, dict[int, Membership]] = defaultdict(dict)
    for id in placed.keys() - unseen:
        by_club[place_key(placed[id].club or "")][id] = placed[id]
    return [_club(view, by_club[key]) for key in sorted(by_club)]


def club_named(clubs: Iterable[Club], name: str) -> Club:
    wanted = place_key(name)
    for club in clubs:
        if place_key(club.name) == wanted:
            return club
    raise NotFound("No club of that name is listed.")


def clubs_like(clubs: Iterable[Club], text: str) -> list[Club]:
    """Those in whose name each typed word begins a word."""
    typed = words(text)
    return [
        club for club in clubs if typed and all(any(own.startswith(word) for own in words(club.name)) for word in typed)
    ]


def club_members(view: View, club: Club) -> list[RegisteredPlayer]:
    """The highest rating first, pool by pool. The unrated follow in the order of their names."""
    players = register_today(view, ids=club.ids)
    return sorted(players, key=lambda player: [-(rating or 0) for rating in player.ratings.values()])


def _club(view: View, players: dict[int, Membership]) -> Club:
    (name,) = distinct_places(member.club for member in players.values())
    marks = {id: member.status(view.today) for id, member in players.items()}
    ids = tuple(sorted(id for id, mark in marks.items() if mark in (None, "member")))
    return Club(name, ids, sum(mark == "lapsed" for mark in marks.values()))
