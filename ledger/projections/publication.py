"""A list as it is worked out for publication, as it was published, and as it stands after corrections."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.events.lists import RatedReport
from ledger.projections.history import History
from ledger.projections.records import Publication
from ledger.projections.state import State
from ledger.projections.storage import Layer
from ledger.projections.viewpoint import NOW, Viewpoint, at_publication
from ledger.rating import methods
from ledger.rating.rows import Row, Rows, changed_rows, digest, list_rows
from ledger.rating.values import Standings
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class Reckoning:
    """A list worked out from the state, with the periods that had to be worked out again for it."""

    asked: tuple[object, ...]
    rows: Rows
    previous: Rows
    changed: Rows
    digest: str
    reworked: Mapping[date, Standings]


def reckon(state: State, pool: Pool, list_date: date, cutoff: date, reports: Sequence[RatedReport] | None) -> Reckoning:
    """The list that would be published now; with no `reports`, an opening list.

    Deciding or checking a publication and then applying it ask the same question, so the last answer is kept.
    """
    asked = state.head, pool, list_date, cutoff, reports
    if state.last_reckoning is None or state.last_reckoning.asked != asked:
        history = History(state, pool, at_publication(state, pool, list_date, cutoff, state.head), before=list_date)
        previous = _latest_values(state, history.lists)
        rows = _rows(history, list_date, reports, previous)
        changed = changed_rows(rows, previous)
        state.last_reckoning = Reckoning(
            asked, rows, previous, changed, digest(pool, list_date, rows), history.reworked
        )
    return state.last_reckoning


def published_rows(state: State, publication: Publication, players: Collection[int] | None = None) -> dict[int, Row]:
    """A list as it was published: whole, or the rows of `players`."""
    carried = _latest_values(state, lists_before(state, publication), players)
    rows = {player: row.carried_over() for player, row in carried.items()}
    rows |= state.rows.merged([Layer(publication.seq, publication.date)], players)
    return {player: row for player, row in rows.items() if row.rating is not None}


def corrected_rows(state: State, publication: Publication, view: Viewpoint = NOW) -> dict[int, Row]:
    """A list as it stands after the corrections that count."""
    history = History(state, publication.pool, view)
    previous = _latest_values(state, lists_before(state, publication))
    return _rows(history, publication.date, history.reports(publication), previous)


def lists_before(state: State, publication: Publication) -> list[Publication]:
    return [earlier for earlier in state.lists(publication.pool) if earlier.date < publication.date]


def _rows(history: History, list_date: date, reports: Sequence[RatedReport] | None, previous: Rows) -> dict[int, Row]:
    movements = history.work_out(list_date, reports)
    listings = methods.listings(
        history.edition(list_date), list_date, history.standings(list_date), history.birth_years()
    )
    return list_rows(listings, movements, {} if reports is None else previous)


def _latest_values(
    state: State, lists: Sequence[Publication], players: Collection[int] | None = None
) -> dict[int, Row]:
    """Each player's last changed row, whose rating, K and status hold on the last of the lists."""
    return state.rows.merged([Layer(publication.seq, publication.date) for publication in lists], players)
