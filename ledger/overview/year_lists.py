"""What a year did to a pool's list, from the lists as they were published."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ledger.common.progress import Progress
from ledger.players import withheld
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rating.listing import ListedRow
from ledger.rules.editions import Pool

MOST_IMPROVED = 10


@dataclass(frozen=True)
class ListFigures:
    date: datetime.date
    players: int
    active: int
    average: float | None  # of the active players


@dataclass(frozen=True)
class Improved:
    id: int
    name: str | None
    before: int
    after: int
    gain: int  # without adjustments, such as an assigned rating or a compression


@dataclass(frozen=True)
class YearOfLists:
    """The first list against the last. Without a list, nothing is known."""

    lists: list[ListFigures]
    active: int | None = None
    newcomers: int | None = None  # on the last list, and not on the first
    returned: int | None = None  # active on the last, and inactive on the first
    left: int | None = None  # active on the first, and inactive or gone on the last
    drift: float | None = None  # of the active players' average
    drift_of_regulars: float | None = None  # the same, among those active on both
    most_improved: Sequence[Improved] = ()


def year_of_lists(view: View, pool: Pool, start: datetime.date, end: datetime.date, progress: Progress) -> YearOfLists:
    if not (lists := _lists_spanning(view.state, pool, start, end)):
        return YearOfLists([])
    first = last = _rows(view.state, lists[0])
    figures, adjustments = [_figures(lists[0], first)], Counter[int]()
    for done, publication in enumerate(lists[1:], 2):
        last = _rows(view.state, publication)
        figures.append(_figures(publication, last))
        adjustments.update({id: row.adjustment for id, row in last.items() if row.adjustment})
        progress(done, len(lists))
    before, after = _active(first), _active(last)
    if len(lists) == 1:
        return YearOfLists(figures, len(after))
    regulars = [after[id] - before[id] for id in before.keys() & after.keys()]
    return YearOfLists(
        lists=figures,
        active=len(after),
        newcomers=len(last.keys() - first.keys()),
        returned=len((after.keys() & first.keys()) - before.keys()),
        left=len(before.keys() - after.keys()),
        drift=round(fmean(after.values()) - fmean(before.values()), 1) if before and after else None,
        drift_of_regulars=round(fmean(regulars), 1) if regulars else None,
        most_improved=_most_improved(view, first, last, adjustments),
    )


def _lists_spanning(state: State, pool: Pool, start: datetime.date, end: datetime.date) -> list[Publication]:
    """From the list in force on `start` to that in force on `end`, or as much of that as there is."""
    lists = [p for p in state.lists(pool) if p.date <= end]
    earlier = sum(publication.date <= start for publication in lists)
    return lists[max(earlier - 1, 0) :]


def _rows(state: State, publication: Publication) -> dict[int, ListedRow]:
    """Under the ids that survive, so that a merge is nobody's leaving."""
    rows = published_rows(state, publication)
    for duplicate, into in survivors(state).items():
        if row := rows.pop(duplicate, None):
            rows.setdefault(into, row)
    return rows


def _active(rows: dict[int, ListedRow]) -> dict[int, int]:
    return {id: row.rating for id, row in rows.items() if row.rating and row.status == "active"}


def _figures(publication: Publication, rows: dict[int, ListedRow]) -> ListFigures:
    ratings = _active(rows).values()
    return ListFigures(publication.date, len(rows), len(ratings), round(fmean(ratings), 1) if ratings else None)


def _most_improved(
    view: View, first: dict[int, ListedRow], last: dict[int, ListedRow], adjustments: Counter[int]
) -> list[Improved]:
    """The year's figures are for the public, so private and erased players are not named."""
    before = {id: row.rating for id, row in first.items() if row.rating and row.status != "preliminary"}
    after = {id: rating for id, rating in _active(last).items() if id in before}
    gains = {id: gain for id in after if (gain := after[id] - before[id] - adjustments[id]) > 0}
    best = sorted(gains, key=lambda id: (-gains[id], id))[:MOST_IMPROVED]
    known_as = view.names(set(best) - withheld(view.state, best))
    return [Improved(id, known_as.get(id), before[id], after[id], gains[id]) for id in best]
