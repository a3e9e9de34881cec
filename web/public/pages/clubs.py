"""The clubs, and each one's members today."""

import datetime
from dataclasses import dataclass
from typing import Annotated

from fastapi import Path, Query

from ledger import lists
from ledger.common.text import MAX_NAME
from ledger.players import CHILD_UNDER
from ledger.publication import MEDIA_TYPES, ClubKind, club_file
from ledger.rules import Pool
from web.public.pages.lists import Download
from web.public.paging import Paging, paged
from web.public.parameters import MOST_PER_PAGE, PageNumber, PageSize, Words
from web.public.reader import Visit

ClubName = Annotated[str, Path(max_length=MAX_NAME, description="The club's name, whatever its case and accents")]


@dataclass(frozen=True)
class ClubLine:
    name: str
    members: int


@dataclass(frozen=True)
class Clubs:
    date: datetime.date
    clubs: list[ClubLine]
    children_born_from: int | None  # they are in no club; None if the federation shows theirs
    paging: Paging


@dataclass(frozen=True)
class Ratings:
    standard: int | None = None
    rapid: int | None = None
    blitz: int | None = None
    solving: int | None = None


@dataclass(frozen=True)
class ClubMember:
    id: int
    name: str | None
    title: str | None
    birth_year: int | None
    fide_id: int | None
    membership: str | None  # "member", unless none is on record
    ratings: Ratings


@dataclass(frozen=True)
class LatestList:
    pool: Pool
    date: datetime.date


@dataclass(frozen=True)
class ClubPage:
    name: str
    date: datetime.date
    lists: list[LatestList]  # which the ratings are from
    players: list[ClubMember]
    lapsed: int  # they are not among the players
    children_born_from: int | None
    paging: Paging


def clubs(visit: Visit, q: Words = "", page: PageNumber = 1, per_page: PageSize = MOST_PER_PAGE) -> Clubs:
    """The clubs, each with its number of members today."""
    shown, paging = paged(clubs_found(visit, q) if q else _lines(_public_clubs(visit)), page, per_page)
    return Clubs(visit.view.today, list(shown), _children_born_from(visit), paging)


def club(visit: Visit, name: ClubName, page: PageNumber = 1, per_page: PageSize = MOST_PER_PAGE) -> ClubPage:
    """A club's members today, unrated ones too, with their latest ratings."""
    found, state = lists.club_named(_public_clubs(visit), name), visit.view.state
    members, paging = paged(lists.club_members(visit.view, found), page, per_page)
    return ClubPage(
        name=found.name,
        date=visit.view.today,
        lists=[LatestList(pool, state.lists(pool)[-1].date) for pool in state.pools_in_use()],
        players=[_member(player) for player in members],
        lapsed=found.lapsed,
        children_born_from=_children_born_from(visit),
        paging=paging,
    )


def download_club(
    visit: Visit,
    name: ClubName,
    kind: ClubKind,
    excel: Annotated[bool, Query(description="Marks a CSV file as UTF-8, so that Excel shows its accents")] = False,
) -> Download:
    """A club's members today, as a spreadsheet."""
    file_name, content = club_file(visit.view, lists.club_named(_public_clubs(visit), name), kind, excel)
    return Download(file_name, MEDIA_TYPES[kind], content)


def clubs_found(visit: Visit, text: str) -> list[ClubLine]:
    return _lines(lists.clubs_like(_public_clubs(visit), text)) if text else []


def _public_clubs(visit: Visit) -> list[lists.Club]:
    return visit.shared(
        "clubs", lambda: lists.clubs_today(visit.view, public=True, childrens_clubs=visit.childrens_clubs)
    )


def _lines(found: list[lists.Club]) -> list[ClubLine]:
    return [ClubLine(one.name, one.members) for one in found]


def _member(player: lists.RegisteredPlayer) -> ClubMember:
    ratings = Ratings(**{str(pool): rating for pool, rating in player.ratings.items()})
    return ClubMember(
        player.id, player.name, player.title, player.birth_year, player.fide_id, player.membership, ratings
    )


def _children_born_from(visit: Visit) -> int | None:
    return None if visit.childrens_clubs else visit.view.today.year - CHILD_UNDER
