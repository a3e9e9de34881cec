"""A rating list: as published, as corrected, or as it would be published next."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ledger.common.text import some
from ledger.errors import NotFound
from ledger.events.lists import RatedReport, Status
from ledger.projections.history.corrected import History
from ledger.projections.history.proof import proven_rows
from ledger.projections.history.publication import (
    compute_list,
    corrected_rows,
    lists_before,
    published_rows,
    whole_list,
)
from ledger.projections.state.as_of import NOW, until
from ledger.projections.state.records import NO_EVENT, Player, Publication
from ledger.projections.state.state import State
from ledger.projections.state.titles import printed_on
from ledger.projections.state.view import View
from ledger.projections.state.which_list import cutoff, due_reports, next_list
from ledger.rating.listing import REMOVED, ListedRow, Rows
from ledger.rating.tables.rows import digest
from ledger.rules.editions import Pool

PARTICULARS = ("name", "federation", "sex", "title", "birth_year", "fide_id")


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    rank: int | None  # shared by equal ratings; only active players have one
    id: int
    name: str | None
    federation: str | None
    sex: str | None
    title: str | None
    birth_year: int | None
    fide_id: int | None
    rating: int
    games: int
    k: int | None
    status: Status
    change: int
    correction: int
    adjustment: int


@dataclass(frozen=True)
class RatingList:
    date: datetime.date
    pool: Pool
    kind: str  # "imported", "published", "corrected" or "preview"
    revision: int
    digest: str
    size: int  # the players on the whole list
    tournaments: list[str]  # the codes of those rated
    corrections_since: list[str]
    players: list[ListedPlayer]


@dataclass(frozen=True)
class ListSummary:
    date: datetime.date
    pool: Pool
    revision: int
    imported: bool
    players: int
    published: datetime.date
    by: str
    digest: str


@dataclass(frozen=True)
class NewList:
    date: datetime.date
    pool: Pool
    players: int
    tournaments: list[str]  # the codes of those rated
    digest: str


@dataclass(frozen=True)
class AnnulledList:
    date: datetime.date
    pool: Pool
    revision: int
    players: int
    published: datetime.date
    digest: str
    annulled: datetime.date
    annulled_by: str


def find_list(state: State, pool: Pool, day: datetime.date | None = None, revision: int | None = None) -> Publication:
    """By default the latest list, in its latest revision."""
    lists = state.lists(pool)
    if not state.book.editions(pool):
        raise NotFound(f"The rule book {state.book.name} has no {pool} pool.", cause="no-such-pool")
    if not lists:
        raise NotFound(f"The {pool} pool has no list yet.", cause="no-opening-list")
    day = day or lists[-1].date
    revisions = [p for p in state.publications.all() if (p.pool, p.date) == (pool, day)]
    if not revisions and (annulled := [gone for gone in annulled_lists(state, pool) if gone.date == day]):
        raise NotFound(f"The {pool} list of {day} was annulled on {annulled[-1].annulled}, and is not out again yet.")
    if not revisions and day == next_list(state, pool):
        raise NotFound(f"The {pool} list of {day} is not published yet.", cause="not-published-yet")
    if not revisions:
        nearest = sorted(sorted((p.date for p in lists), key=lambda other: abs(other - day))[:3])
        raise NotFound(f"No {pool} list of {day} is published. The nearest: {some(nearest, separator=', ')}.")
    if revision and revision > len(revisions):
        raise NotFound(f"The {pool} list of {day} has no revision {revision}: its latest is {len(revisions)}.")
    return revisions[revision - 1 if revision else -1]


def rating_list(
    view: View,
    pool: Pool = "standard",
    day: datetime.date | None = None,
    *,
    revision: int | None = None,
    corrected: bool = False,
    top: int | None = None,
) -> RatingList:
    state = view.state
    publication = find_list(state, pool, day, revision)
    rows = corrected_rows(state, publication) if corrected else proven_rows(state, publication).as_dict()
    return RatingList(
        date=publication.date,
        pool=pool,
        kind="corrected" if corrected else "imported" if publication.imported else "published",
        revision=publication.revision,
        digest=digest(pool, publication.date, rows) if corrected else publication.digest,
        size=len(rows),
        tournaments=codes_rated(state.periods.get(publication.seq) or ()),
        corrections_since=corrections_since(state, publication),
        players=_listed_players(view, pool, publication.date, rows, top),
    )


def corrections_since(state: State, publication: Publication) -> list[str]:
    """In words. A fix of the arithmetic may reach a list and move nobody, and is then no correction of it."""
    found = History(state, publication.pool, until(publication, NOW)).corrections
    on_record = [correction for correction in found if correction.seq != NO_EVENT]
    is_fixed = len(on_record) < len(found) and _has_moved(state, publication)
    return [correction.subject for correction in (found if is_fixed else on_record)]


def _has_moved(state: State, publication: Publication) -> bool:
    """In a rating, K, the games or a status."""
    before, after = published_rows(state, publication), corrected_rows(state, publication)
    return before.keys() != after.keys() or any(row[:4] != after[id][:4] for id, row in before.items())


def preview(view: View, pool: Pool = "standard", top: int | None = None) -> RatingList:
    """The next list, if nothing more is entered for it."""
    state = view.state
    day = next_list(state, pool) or find_list(state, pool).date
    reports = due_reports(state, pool, day, cutoff(state, pool, day))
    computed = compute_list(state, pool, day, cutoff(state, pool, day), reports)
    players = _listed_players(view, pool, day, whole_list(state, state.lists(pool), computed.changed).as_dict(), top)
    return RatingList(day, pool, "preview", 1, computed.digest, computed.size, codes_rated(reports), [], players)


def all_lists(view: View, pool: Pool) -> list[ListSummary]:
    """Every revision of every list, oldest first."""
    publications = (p for p in view.state.publications.all() if p.pool == pool)
    return [ListSummary(p.date, pool, p.revision, p.imported, p.players, p.on, p.by, p.digest) for p in publications]


def published_since(view: View, seq: int) -> list[NewList]:
    """After an event, in the order of publication."""
    state = view.state
    new = sorted((p for p in state.publications.all() if p.seq > seq), key=lambda p: p.seq)
    return [NewList(p.date, p.pool, p.players, codes_rated(state.periods.get(p.seq) or ()), p.digest) for p in new]


def annulled_lists(state: State, pool: Pool) -> list[AnnulledList]:
    """In the order in which they were published."""
    return [
        AnnulledList(p.date, pool, p.revision, p.players, p.on, p.digest, annulment.on, annulment.by)
        for annulment in state.annulled.all()
        if (p := annulment.publication).pool == pool
    ]


def ranks_on(state: State, publication: Publication) -> dict[int, int | None]:
    """The rank of each player on a published list, in the list's order."""
    return _ranks(proven_rows(state, publication).as_dict())


def top_players(view: View, publication: Publication, ranks: Mapping[int, int | None], top: int) -> list[ListedPlayer]:
    """For a caller who has the list's ranks already."""
    rows = published_rows(view.state, publication, [id for id, rank in ranks.items() if rank][:top])
    return _listed_players(view, publication.pool, publication.date, rows, top)


def entries(state: State, publication: Publication, ids: Sequence[int]) -> list[int]:
    """Those of a list's players who were not on the list before it. The first list has none."""
    earlier = lists_before(state, publication)
    before = published_rows(state, earlier[-1], ids) if earlier else ids
    return [id for id in ids if id not in before]


def shared_ranks(values: Iterable[int | None]) -> Iterator[int | None]:
    """For values in the order of merit. Equal values share a rank, and None has no rank."""
    rank_of: dict[int, int] = {}
    ahead = 0
    for value in values:
        yield None if value is None else rank_of.setdefault(value, ahead + 1)
        ahead += value is not None


def _ranks(rows: Rows) -> dict[int, int | None]:
    """In the list's order: the highest rating first, preliminary ratings after the full ones, and equals by id."""
    ids = sorted(rows, key=lambda id: (rows[id].status == "preliminary", -(rows[id].rating or 0), id))
    ranks = shared_ranks(rows[id].rating if rows[id].status == "active" else None for id in ids)
    return dict(zip(ids, ranks, strict=True))


def with_preliminary_change(before: ListedRow, row: ListedRow) -> ListedRow:
    """The rows on record state no change to or from a solver's preliminary rating, and no digest covers a change."""
    if before.rating is None or row.rating is None or "preliminary" not in (before.status, row.status):
        return row
    return row._replace(change=row.rating - before.rating)


def _with_preliminary_changes(state: State, day: datetime.date, rows: Rows) -> Rows:
    earlier = [publication for publication in state.lists("solving") if publication.date < day]
    previous = published_rows(state, earlier[-1]) if earlier else {}
    return {id: with_preliminary_change(previous.get(id, REMOVED), row) for id, row in rows.items()}


def _listed_players(view: View, pool: Pool, day: datetime.date, rows: Rows, top: int | None) -> list[ListedPlayer]:
    """In the list's order, with the titles held on its day. `top` is a ranking, so it has only the active."""
    rows = _with_preliminary_changes(view.state, day, rows) if pool == "solving" else rows
    ranks = _ranks(rows)
    ids = list(ranks) if top is None else [id for id, rank in ranks.items() if rank][:top]
    known, retitled = view.state.players.many(ids), printed_on(view.state.title_stories.all(), day)
    players = [known.get(id) or Player(id) for id in ids]
    listed = []
    for p, name in zip(players, view.texts.each([player.name for player in players]), strict=True):
        rating, k, games, status, *moves = rows[p.id]
        who = p.id, name, p.federation, p.sex, retitled.get(p.id, p.title), p.birth_year, p.fide_id
        listed.append(ListedPlayer(ranks[p.id], *who, rating or 0, games, k, status or "inactive", *moves))
    return listed


def codes_rated(reports: Sequence[RatedReport]) -> list[str]:
    return list(dict.fromkeys(report.code for report in reports))
