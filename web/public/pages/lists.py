"""The published lists: their archive, one list and its files."""

import datetime
from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Annotated

from fastapi import Depends, Query

from ledger.common.text import words
from ledger.lists import (
    AnnulledList,
    ListedPlayer,
    ListFilter,
    ListSummary,
    RatingList,
    admitted,
    all_lists,
    annulled_lists,
    entries,
    find_list,
    junior_age,
    part_of,
    ranks_among,
    shown_memberships,
)
from ledger.players import CHILD_UNDER, distinct_places
from ledger.projections import Publication
from ledger.publication import MEDIA_TYPES, Kind, file_name, outgoing_list, render
from ledger.rules import Pool
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, Federation, ListDate, PageNumber, PageSize, Revision, Words
from web.public.reader import Visit
from web.public.tournament_names import TournamentName, names_in

GAINS = 5
LONGEST_PART_NAME = 100  # of the filters, in a file's name


@dataclass(frozen=True)
class PartQuery:
    federation: Federation | None = None
    club: Words = ""
    region: Words = ""
    women: bool = False
    men: bool = False
    juniors: bool = False
    under: Annotated[int | None, Query(ge=1, le=120, description="The age on 1 January of the list's year")] = None
    members: bool = False
    active: bool = False


Wanted = Annotated[PartQuery, Depends()]


@dataclass(frozen=True)
class Archive:
    pool: Pool
    pools: list[Pool]  # in use
    lists: list[ListSummary]
    annulled: list[AnnulledList]
    paging: Paging


@dataclass(frozen=True)
class ListPage(RatingList):
    paging: Paging
    entries: list[int]  # the ids on this page that were not on the list before
    gains: list[ListedPlayer]
    revisions: list[ListSummary]
    previous_list: datetime.date | None
    next_list: datetime.date | None
    part: str  # the filters in words
    part_ranks: list[int | None]  # of the players on this page, among those who pass the filters
    federations: list[str]
    clubs: list[str]
    regions: list[str]
    juniors_born_from: int
    children_born_from: int | None  # they are in no club or region; None if the federation shows theirs
    latest_lists: list[ListSummary]  # of each pool in use
    lists_in_force: list[ListSummary]  # of each pool on this list's date, or its first if it began later
    tournament_names: list[TournamentName]


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    content: bytes


def archive(visit: Visit, pool: Pool | None = None, page: PageNumber = 1, per_page: PageSize = PER_PAGE) -> Archive:
    """Every list and revision of a pool, the latest first."""
    pools = visit.view.state.pools_in_use()
    pool = pool or next(iter(pools), "standard")
    lists, paging = paged(all_lists(visit.view, pool)[::-1], page, per_page)
    return Archive(pool, pools, list(lists), annulled_lists(visit.view.state, pool)[::-1], paging)


def rating_list(
    visit: Visit,
    date: ListDate,
    part: Wanted,
    pool: Pool = "standard",
    revision: Revision = None,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> ListPage:
    """A list as published, with the biggest gains among those who pass the filters."""
    view, state = visit.view, visit.view.state
    publication = find_list(state, pool, date, revision)
    whole, wanted = public_list(visit, publication), _filter(visit, publication, part)
    members = visit.shared(
        ("members", publication),
        lambda: shown_memberships(view, whole, public=True, childrens_clubs=visit.childrens_clubs),
    )
    chosen = admitted(whole, members, wanted)
    players, paging = paged(chosen, page, per_page)
    dates = [other.date for other in state.lists(pool)]
    return ListPage(
        **vars(replace(whole, players=list(players))),
        paging=paging,
        entries=entries(state, publication, [player.id for player in players]),
        gains=nlargest(GAINS, (player for player in chosen if player.change > 0), key=lambda player: player.change),
        revisions=[summary for summary in all_lists(view, pool) if summary.date == date],
        previous_list=max((other for other in dates if other < date), default=None),
        next_list=min((other for other in dates if other > date), default=None),
        part=str(wanted),
        part_ranks=list(paged(list(ranks_among(chosen)), page, per_page)[0]),
        federations=sorted({player.federation for player in whole.players if player.federation}),
        clubs=distinct_places(member.club for member in members.values()),
        regions=distinct_places(member.region for member in members.values()),
        juniors_born_from=date.year - junior_age(state, pool, date),
        children_born_from=None if visit.childrens_clubs else view.today.year - CHILD_UNDER,
        latest_lists=[all_lists(view, used)[-1] for used in state.pools_in_use()],
        lists_in_force=[_in_force(all_lists(view, used), date) for used in state.pools_in_use()],
        tournament_names=names_in(view, [*whole.tournaments, *whole.corrections_since]),
    )


def _in_force(lists: list[ListSummary], day: datetime.date) -> ListSummary:
    return next((summary for summary in reversed(lists) if summary.date <= day), lists[0])


def download(
    visit: Visit,
    date: ListDate,
    kind: Kind,
    part: Wanted,
    pool: Pool = "standard",
    revision: Revision = None,
    corrected: bool = False,
    excel: Annotated[bool, Query(description="Marks a CSV file as UTF-8, so that Excel shows its accents")] = False,
) -> Download:
    """A list, or the selection that passes the filters, as a file without private players' details."""
    view, publication = visit.view, find_list(visit.view.state, pool, date, revision)
    revision, wanted = publication.revision, _filter(visit, publication, part)
    if corrected:
        whole = outgoing_list(view, pool, date, revision=revision, corrected=True, public=True)
    else:
        whole = public_list(visit, publication)
    found = part_of(view, whole, wanted, public=True, childrens_clubs=visit.childrens_clubs) if wanted else whole
    mark = BOM_UTF8 if excel and kind == "csv" else b""
    name = file_name(pool, date, kind, revision=revision, corrected=corrected)
    name = name.replace(".", f"-part-{'-'.join(words(str(wanted)))[:LONGEST_PART_NAME]}.") if wanted else name
    return Download(name, MEDIA_TYPES[kind], mark + render(found, kind))


def public_list(visit: Visit, publication: Publication) -> RatingList:
    """Private players have no particulars on it, or a filter would tell their federation, sex and age."""
    return visit.shared(
        ("list", publication),
        lambda: outgoing_list(
            visit.view, publication.pool, publication.date, revision=publication.revision, public=True
        ),
        lambda found: found.size,
    )


def _filter(visit: Visit, publication: Publication, part: PartQuery) -> ListFilter:
    ages = [part.under, part.juniors and junior_age(visit.view.state, publication.pool, publication.date)]
    return ListFilter(
        club=part.club or None,
        region=part.region or None,
        federation=part.federation,
        sex=None if part.women == part.men else "F" if part.women else "M",
        under=min(filter(None, ages), default=None),
        members=part.members,
        active=part.active,
    )
