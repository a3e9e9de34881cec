"""The published lists: their archive, one list, its corrections and its files."""

import datetime
from dataclasses import dataclass

from ledger import exports
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, until
from ledger.projections.state.records import Publication
from ledger.queries.corrections import ListDiff, Moved, list_diff
from ledger.queries.list_order import ListOrder, entries, list_order, players_at
from ledger.queries.list_parts import ListFilter, Selection, junior_age, select
from ledger.queries.lists import ListedPlayer, ListSummary, RatingList, all_lists, codes_rated, find_list
from ledger.rules.editions import Pool
from web.paging import Paging, paged
from web.parameters import PER_PAGE, Federation, ListDate, PageNumber, PageSize, Revision
from web.reader import Visit


@dataclass(frozen=True)
class Archive:
    pool: Pool
    pools: list[Pool]  # in use
    lists: list[ListSummary]
    paging: Paging


@dataclass(frozen=True)
class ListPage(RatingList):
    paging: Paging
    entries: list[int]  # the ids on this page that were not on the list before
    gains: list[ListedPlayer]
    revisions: list[ListSummary]
    previous_list: datetime.date | None
    next_list: datetime.date | None
    federations: list[str]
    juniors_born_from: int
    latest_lists: list[ListSummary]  # of each pool in use


@dataclass(frozen=True)
class Corrections:
    date: datetime.date
    pool: Pool
    revision: int
    corrections_since: list[str]
    players: list[Moved]
    paging: Paging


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
    return Archive(pool, pools, list(lists), paging)


def rating_list(
    visit: Visit,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    federation: Federation | None = None,
    women: bool = False,
    juniors: bool = False,
    active: bool = False,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> ListPage:
    """A list as published, with the biggest gains among those who pass the filters."""
    view, state = visit.view, visit.view.state
    publication = find_list(state, pool, date, revision)
    juniors_under = junior_age(state, pool, date)
    order = order_of(visit, publication)
    wanted = ListFilter(
        federation=federation, sex="F" if women else None, under=juniors_under if juniors else None, active=active
    )
    selection = _selection(visit, publication, wanted)
    places, paging = paged(selection.places, page, per_page)
    dates = [other.date for other in state.lists(pool)]
    return ListPage(
        date=date,
        pool=pool,
        kind="imported" if publication.imported else "published",
        revision=publication.revision,
        digest=publication.digest,
        size=len(order.ids),
        tournaments=visit.memory.rated.get(publication, lambda: codes_rated(state.periods.get(publication.seq) or ())),
        corrections_since=_corrections_since(visit, publication),
        players=players_at(view, publication, order, places),
        paging=paging,
        entries=entries(state, publication, [order.ids[place] for place in places]),
        gains=players_at(view, publication, order, selection.gains),
        revisions=[summary for summary in all_lists(view, pool) if summary.date == date],
        previous_list=max((other for other in dates if other < date), default=None),
        next_list=min((other for other in dates if other > date), default=None),
        federations=selection.federations,
        juniors_born_from=date.year - juniors_under,
        latest_lists=[all_lists(view, used)[-1] for used in state.pools_in_use()],
    )


def corrections(
    visit: Visit,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> Corrections:
    """Whom later corrections have moved on a list."""
    publication = find_list(visit.view.state, pool, date, revision)
    subjects = _corrections_since(visit, publication)
    players, paging = paged(_diff(visit, publication).players if subjects else [], page, per_page)
    return Corrections(date, pool, publication.revision, subjects, list(players), paging)


def download(
    visit: Visit,
    date: ListDate,
    kind: exports.Kind,
    pool: Pool = "standard",
    revision: Revision = None,
    corrected: bool = False,
) -> Download:
    """A whole list as a file, without private players' details."""
    publication = find_list(visit.view.state, pool, date, revision)
    revision = publication.revision
    content = visit.memory.files.get(
        (publication, kind, visit.register.version, corrected and _corrected_version(visit)),
        lambda: exports.list_file(visit.view, pool, date, kind, revision=revision, corrected=corrected, public=True),
    )
    name = exports.file_name(pool, date, kind, revision=revision, corrected=corrected)
    return Download(name, exports.MEDIA_TYPES[kind], content)


def order_of(visit: Visit, publication: Publication) -> ListOrder:
    return visit.memory.orders.get(publication, lambda: list_order(visit.view.state, publication))


def _selection(visit: Visit, publication: Publication, wanted: ListFilter) -> Selection:
    return visit.memory.selections.get(
        (publication, wanted, visit.register.version),
        lambda: select(
            visit.view, publication.date, order_of(visit, publication), wanted, visit.register.traits, visit.hidden()
        ),
    )


def _corrections_since(visit: Visit, publication: Publication) -> list[str]:
    history = History(visit.view.state, publication.pool, until(publication, NOW))
    return [correction.subject for correction in history.corrections]


def _diff(visit: Visit, publication: Publication) -> ListDiff:
    return visit.memory.diffs.get(
        (publication, visit.register.version, _corrected_version(visit)),
        lambda: list_diff(visit.view, publication.pool, publication.date, publication.revision),
    )


def _corrected_version(visit: Visit) -> tuple[object, ...]:
    """Only a correction or a publication changes the corrected history."""
    state = visit.view.state
    return *state.corrections.all()[-1:], *state.publications.all()[-1:]
