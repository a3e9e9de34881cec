"""Everyone in the register today, rated or not, with their membership and latest ratings."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ledger.events.members import Mark
from ledger.lists.player_ratings import rows_under_any_id
from ledger.lists.rating_lists import find_list
from ledger.players import Membership, memberships, place_key
from ledger.projections.state.as_of import survivors
from ledger.projections.state.titles import printed_on
from ledger.projections.state.view import View
from ledger.rating.listing import REMOVED
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class RegisteredPlayer:
    id: int
    name: str | None
    federation: str | None
    birth_year: int | None
    sex: str | None
    title: str | None
    fide_id: int | None
    private: bool
    erased: bool
    member_code: str | None
    club: str | None
    region: str | None
    member_until: date | None
    membership: Mark | None
    ratings: dict[Pool, int | None]  # on the latest list of each pool in use
    games: dict[Pool, int]  # rated on that list


def register_today(
    view: View,
    *,
    ids: Collection[int] | None = None,
    club: str | None = None,
    membership: Mark | None = None,
    unrated: bool = False,
    pool: Pool | None = None,
) -> list[RegisteredPlayer]:
    """Those who pass all that is asked, in the order of their names. `unrated` is in `pool`, or else in every pool."""
    if pool:
        find_list(view.state, pool)
    return [
        player
        for player in sorted(_players(view, ids), key=lambda one: (not one.name, place_key(one.name or ""), one.id))
        if (not club or is_in_club(player, club))
        and membership in (None, player.membership)
        and not (unrated and (player.ratings[pool] if pool else any(player.ratings.values())))
    ]


def is_in_club(player: RegisteredPlayer, club: str) -> bool:
    return place_key(player.club or "") == place_key(club)


def _players(view: View, ids: Collection[int] | None) -> list[RegisteredPlayer]:
    """A merged id is nobody of its own."""
    state, merged = view.state, survivors(view.state)
    entries = state.players.all() if ids is None else state.players.many(ids).values()
    people = {player.id: player for player in entries if player.id not in merged}
    names, members = view.names(people), memberships(view, view.today, ids)
    retitled = printed_on(state.title_stories.all(), view.today)
    latest = {pool: rows_under_any_id(view, state.lists(pool)[-1], people) for pool in state.pools_in_use()}
    return [
        RegisteredPlayer(
            id=id,
            name=names.get(id),
            federation=player.federation,
            birth_year=player.birth_year,
            sex=player.sex,
            title=retitled.get(id, player.title),
            fide_id=player.fide_id,
            private=player.private,
            erased=player.erased,
            member_code=member.member_code,
            club=member.club,
            region=member.region,
            member_until=member.member_until,
            membership=member.status(view.today),
            ratings={pool: rows.get(id, REMOVED).rating for pool, rows in latest.items()},
            games={pool: rows.get(id, REMOVED).games for pool, rows in latest.items()},
        )
        for id, player in people.items()
        for member in [members.get(id) or Membership()]
    ]
