"""A list as it is worked out for publication, as it was published, and as it stands after corrections."""

from collections.abc import Collection, Sequence
from datetime import date

from ledger.events.lists import RatedReport
from ledger.projections.columns.rows import (
    REMOVED,
    Listings,
    Row,
    carried_over,
    changed_rows,
    digest_of,
    list_rows,
    to_columns,
)
from ledger.projections.columns.table import PlayerTable
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, AsOf, at_publication
from ledger.projections.state.computed import ComputedList
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.storage import Layer, from_last_whole
from ledger.rating import methods
from ledger.rating.period import PeriodChange
from ledger.rules.editions import Pool


def compute_list(
    state: State, pool: Pool, list_date: date, cutoff: date, reports: Sequence[RatedReport] | None
) -> ComputedList:
    """The list that would be published now; with no `reports`, an opening list.

    Deciding or checking a publication and then applying it ask the same question, so the last answer is kept.
    """
    asked = state.head, pool, list_date, cutoff, reports
    if state.last_computed is None or state.last_computed.asked != asked:
        history = History(state, pool, at_publication(state, pool, list_date, cutoff, state.head), before=list_date)
        previous = _latest_values(state, history.lists)
        listings, period_changes = _worked_out(history, list_date, reports)
        changed = changed_rows(listings, period_changes, previous, opening=reports is None)
        digest = digest_of(pool, list_date, listings, period_changes)
        state.last_computed = ComputedList(
            asked, len(listings), changed, to_columns(changed), digest, history.reworked, tuple(history.corrections)
        )
    return state.last_computed


def published_rows(state: State, publication: Publication, players: Collection[int] | None = None) -> dict[int, Row]:
    """A list as it was published: whole, or the rows of `players`."""
    changed = state.rows.merged([Layer(publication.seq, publication.date)], players)
    return whole_list(state, lists_before(state, publication), changed, players).as_dict()


def whole_list(
    state: State, earlier: Sequence[Publication], changed: PlayerTable[Row], players: Collection[int] | None = None
) -> PlayerTable[Row]:
    """The changed rows, with the rest carried over from the earlier lists."""
    carried = _latest_values(state, earlier, players)
    if players is not None:
        carried, changed = carried.only(players), changed.only(players)
    rows = carried_over(carried) | changed
    return rows.where([rating is not None for rating in rows.columns["rating"]])


def corrected_rows(state: State, publication: Publication, as_of: AsOf = NOW) -> dict[int, Row]:
    """A list as it stands after the corrections that count."""
    history = History(state, publication.pool, as_of)
    previous = PlayerTable(REMOVED) if publication.imported else _latest_values(state, lists_before(state, publication))
    return list_rows(*_worked_out(history, publication.date, history.reports(publication)), previous).as_dict()


def lists_before(state: State, publication: Publication) -> list[Publication]:
    return [earlier for earlier in state.lists(publication.pool) if earlier.date < publication.date]


def _worked_out(
    history: History, day: date, reports: Sequence[RatedReport] | None
) -> tuple[Listings, PlayerTable[PeriodChange]]:
    period_changes = history.work_out(day, reports)
    return methods.listings(
        history.edition(day), day, history.rating_states(day), history.birth_years()
    ), period_changes


def _latest_values(
    state: State, lists: Sequence[Publication], players: Collection[int] | None = None
) -> PlayerTable[Row]:
    """Each player's last changed row, whose rating, K and status hold on the last of the lists."""
    return state.rows.merged(
        [Layer(publication.seq, publication.date) for publication in from_last_whole(lists)], players
    )
