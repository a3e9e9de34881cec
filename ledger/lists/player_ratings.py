"""Players in brief, and their ratings list by list."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from ledger.events.lists import Status
from ledger.lists.rating_lists import with_preliminary_change
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.records import Publication
from ledger.projections.state.storage import Layer
from ledger.projections.state.view import View
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.tables.rows import carried_over
from ledger.rating.tables.table import PlayerTable
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class PlayerSummary:
    id: int
    name: str | None
    federation: str | None
    birth_year: int | None
    sex: str | None
    title: str | None
    fide_id: int | None
    private: bool
    erased: bool
    rating: int | None  # on the latest list of the pool asked for
    status: Status | None


@dataclass(frozen=True)
class HistoryLine:
    date: datetime.date
    rating: int | None  # None where the player left the list
    k: int | None
    games: int
    status: Status | None
    change: int
    correction: int
    adjustment: int
    listed_as: int  # the id on that list, which may since have been merged


def summaries(view: View, ids: Collection[int], pool: Pool = "standard") -> list[PlayerSummary]:
    lists, known_as = view.state.lists(pool), view.names(ids)
    rows = rows_under_any_id(view, lists[-1], ids) if lists else {}
    return [
        PlayerSummary(
            p.id,
            known_as.get(p.id),
            p.federation,
            p.birth_year,
            p.sex,
            p.title,
            p.fide_id,
            p.private,
            p.erased,
            row.rating,
            row.status,
        )
        for p in view.state.players.many(ids).values()
        for row in [rows.get(p.id, REMOVED)]
    ]


def rating_history(view: View, player: int, pool: Pool = "standard") -> list[HistoryLine]:
    """As published: each list that has the player, if only under a merged id, and any that they left."""
    ids = ids_of(player, survivors(view.state))
    lines, rows, row = [], PlayerTable(REMOVED), REMOVED
    for publication in view.state.lists(pool):
        changed = view.state.rows.merged([Layer(publication.seq, publication.date)], ids).only(ids)
        rows = carried_over(rows) | changed
        if listed := [id for id in ids if rows.get(id, REMOVED).rating is not None] or changed.ids:
            row = with_preliminary_change(row, rows[listed[0]])
            lines.append(HistoryLine(publication.date, *row, listed_as=listed[0]))
    return lines


def rows_under_any_id(view: View, publication: Publication, players: Collection[int]) -> dict[int, ListedRow]:
    """Until the list after a merge, a player may be listed only under the duplicate's id."""
    wanted = set(players)
    aliases = {duplicate: into for duplicate, into in survivors(view.state).items() if into in wanted}
    rows = published_rows(view.state, publication, [*players, *aliases])
    return {aliases[id]: rows[id] for id in sorted(aliases, reverse=True) if id in rows} | rows
