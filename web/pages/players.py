"""Finding a player, their page, and their calculation for one list."""

import datetime
from dataclasses import dataclass

from ledger.common.text import words
from ledger.errors import NotFound
from ledger.features.membership.details import Membership, memberships
from ledger.projections.state.register import IdKind, holders
from ledger.projections.state.which_list import next_list
from ledger.queries.explain import Explanation, explain
from ledger.queries.lists import find_list
from ledger.queries.players import (
    HistoryLine,
    PlayerDetails,
    PlayerSummary,
    player_details,
    rating_history,
    summaries,
)
from ledger.queries.search import matching_ids
from ledger.queries.withheld import withheld
from ledger.rules.editions import Pool
from web.paging import Paging, paged
from web.parameters import PER_PAGE, ListDate, PageNumber, PageSize, PlayerId, Revision, Words
from web.reader import Visit

# Sorting by name means reading every name, so a search as wide as one letter stops here.
MOST_MATCHES = 500


@dataclass(frozen=True)
class Found(PlayerSummary):
    club: str | None


@dataclass(frozen=True)
class Search:
    pool: Pool
    pools: list[Pool]  # in use
    matches: int
    players: list[Found]
    paging: Paging


@dataclass(frozen=True)
class PlayerPage(PlayerDetails):
    pool: Pool
    lists: list[HistoryLine]
    next_list: datetime.date | None
    same_number: list[PlayerSummary]  # another player, whose FIDE id is the number asked for


@dataclass(frozen=True)
class Calculation(Explanation):
    revision: int | None  # None before the list is published
    revisions: int
    following_list: datetime.date | None


def search(
    visit: Visit, q: Words = "", pool: Pool = "standard", page: PageNumber = 1, per_page: PageSize = PER_PAGE
) -> Search:
    """Players found by either kind of id, or by how the words of their name begin."""
    hidden = visit.hidden()
    ids = [id for id in matching_ids(visit.view, q) if id not in hidden]
    found = sorted(summaries(visit.view, ids[:MOST_MATCHES], pool), key=lambda p: (words(p.name or ""), p.id))
    players, paging = paged(found, page, per_page)
    members = memberships(visit.view, visit.view.today, [p.id for p in players])
    with_clubs = [Found(**vars(p), club=members.get(p.id, Membership()).club) for p in players]
    return Search(pool, visit.view.state.pools_in_use(), len(ids), with_clubs, paging)


def player(visit: Visit, id: PlayerId, pool: Pool | None = None, ids: IdKind | None = None) -> PlayerPage:
    """A player's details and ratings, list by list. The pool defaults to the first in which they have any."""
    view, (own, *others) = visit.view, _holders(visit, id, ids)
    details = player_details(view, own, pool or "standard", "ledger")
    if pool is None:
        pool = next((rating.pool for rating in details.ratings if rating.rating or rating.newcomer), "standard")
        details = details if pool == "standard" else player_details(view, own, pool, "ledger")
    return PlayerPage(
        **vars(details),
        pool=pool,
        lists=rating_history(view, details.id, pool),
        next_list=next_list(view.state, pool),
        same_number=summaries(view, others, pool) if others else [],
    )


def calculation(
    visit: Visit,
    id: PlayerId,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    corrected: bool = False,
    ids: IdKind | None = None,
) -> Calculation:
    """Every step from the previous list to this one, which may be the next."""
    state, own = visit.view.state, _holders(visit, id, ids)[0]
    found = visit.memory.explanations.get(
        (visit.register.head, own, pool, date, revision, corrected),
        lambda: explain(visit.view, own, pool, date, revision=revision, corrected=corrected, kind="ledger"),
    )
    if found.kind == "preview":
        return Calculation(**vars(found), revision=None, revisions=0, following_list=None)
    latest = find_list(state, pool, date).revision
    following = next((p.date for p in state.lists(pool) if p.date > date), next_list(state, pool))
    return Calculation(**vars(found), revision=revision or latest, revisions=latest, following_list=following)


def _holders(visit: Visit, number: int, kind: IdKind | None) -> list[int]:
    """The ledger's id comes first, since the site's own links use it. A private player counts as unknown."""
    found = holders(visit.view.state, [number], kind)[number]
    hidden = withheld(visit.view.state, found)
    if public := [id for id in found if id not in hidden]:
        return public
    raise NotFound(f"No player with a public page has the id {number}. Try a search by name.")
