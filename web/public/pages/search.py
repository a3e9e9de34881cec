"""Finding a player or a club."""

from dataclasses import dataclass

from ledger.common.text import words
from ledger.errors import NotFound
from ledger.lists import PlayerSummary, summaries
from ledger.players import Membership, matching_ids, memberships, withheld
from ledger.projections import IdKind, holders
from ledger.rules import Pool
from web.public.pages.clubs import ClubLine, clubs_found
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, PageNumber, PageSize, Words
from web.public.reader import Visit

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
    clubs: list[ClubLine]


def search(
    visit: Visit, q: Words = "", pool: Pool = "standard", page: PageNumber = 1, per_page: PageSize = PER_PAGE
) -> Search:
    """Players found by either kind of id, and players and clubs by how the words of their name begin."""
    matching = matching_ids(visit.view, q)
    hidden = withheld(visit.view.state, matching)
    ids = [id for id in matching if id not in hidden]
    found = sorted(summaries(visit.view, ids[:MOST_MATCHES], pool), key=lambda p: (words(p.name or ""), p.id))
    players, paging = paged(found, page, per_page)
    members = memberships(visit.view, visit.view.today, [p.id for p in players])
    with_clubs = [Found(**vars(p), club=members.get(p.id, Membership()).club) for p in players]
    return Search(pool, visit.view.state.pools_in_use(), len(ids), with_clubs, paging, clubs_found(visit, q))


def public_holders(visit: Visit, number: int, kind: IdKind | None) -> list[int]:
    """The ledger's id comes first, since the site's own links use it. A private player counts as unknown."""
    found = holders(visit.view.state, [number], kind)[number]
    hidden = withheld(visit.view.state, found)
    if public := [id for id in found if id not in hidden]:
        return public
    raise NotFound(f"No player with a public page has the id {number}. Try a search by name.")
