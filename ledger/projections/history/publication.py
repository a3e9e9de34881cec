"""A list as it is worked out for publication, as it was published, and as it stands after corrections."""

from collections.abc import Collection, Sequence
from datetime import date

from ledger.events.lists import RatedReport
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, AsOf, at_publication, latest_version
from ledger.projections.state.records import Publication
from ledger.projections.state.state import ComputedList, State
from ledger.projections.state.storage import Layer, from_last_whole
from ledger.rating import fast, readable
from ledger.rating.listing import ListedRow
from ledger.rating.tables.rows import carried_over, to_columns
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import WholeList
from ledger.rules.editions import Pool


def compute_list(
    state: State,
    pool: Pool,
    list_date: date,
    cutoff: date,
    reports: Sequence[RatedReport] | None,
    version: int | None = None,
) -> ComputedList:
    """The list that a version of the arithmetic, by default the latest, would publish now.

    With no `reports` it is an opening list.
    The readable rules publish. A replay uses arrays, so that every list is worked out in two ways.
    Deciding or checking a publication and then applying it ask the same question, so the last answer is kept.
    """
    version = latest_version(state, pool, list_date) if version is None else version
    asked = state.head, pool, list_date, cutoff, reports, version
    if state.last_computed is None or state.last_computed.asked != asked:
        as_of = at_publication(state, pool, list_date, cutoff, state.head, version)
        history = History(state, pool, as_of, before=list_date, readable=not state.storage.is_replay)
        rows, changed, digest = _worked_out(history, list_date, reports)
        columns = to_columns(changed.in_id_order())
        needs_proof = history.readable and history.corrections
        uncorrected = history.uncorrected.rating_states_before(list_date) if needs_proof else None
        state.last_computed = ComputedList(asked, len(rows), changed, columns, digest, history.reworked, uncorrected)
    return state.last_computed


def forecast_changes(
    state: State, pool: Pool, list_date: date, cutoff: date, reports: Sequence[RatedReport]
) -> PlayerTable[ListedRow]:
    """The rows that a coming list would change. Nothing is published from them, so the faster arrays may serve."""
    as_of = at_publication(state, pool, list_date, cutoff, state.head, latest_version(state, pool, list_date))
    return _worked_out(History(state, pool, as_of, before=list_date), list_date, reports).changed


def published_rows(
    state: State, publication: Publication, players: Collection[int] | None = None
) -> dict[int, ListedRow]:
    """A list as it was published: whole, or the rows of `players`."""
    return published_table(state, publication, players).as_dict()


def published_table(
    state: State, publication: Publication, players: Collection[int] | None = None
) -> PlayerTable[ListedRow]:
    """It reads the layers that the next list is built on, and no others."""
    changed = state.rows.merged([Layer(publication.seq, publication.date)], players)
    return whole_list(state, [*lists_before(state, publication), publication], changed, players)


def whole_list(
    state: State,
    earlier: Sequence[Publication],
    changed: PlayerTable[ListedRow],
    players: Collection[int] | None = None,
) -> PlayerTable[ListedRow]:
    """The changed rows, with the rest carried over from the earlier lists."""
    carried = _latest_values(state, earlier, players)
    if players is not None:
        carried, changed = carried.only(players), changed.only(players)
    return (carried_over(carried) | changed).having("rating")


def corrected_rows(state: State, publication: Publication, as_of: AsOf = NOW) -> dict[int, ListedRow]:
    """A list as it stands after the corrections that count."""
    history = History(state, publication.pool, as_of)
    return _worked_out(history, publication.date, history.reports(publication)).rows.as_dict()


def lists_before(state: State, publication: Publication) -> list[Publication]:
    return [earlier for earlier in state.lists(publication.pool) if earlier.date < publication.date]


def _worked_out(history: History, day: date, reports: Sequence[RatedReport] | None) -> WholeList:
    period_changes = history.work_out(day, reports)
    period = history.period(day, imported=reports is None)
    previous = _latest_values(history.state, [publication for publication in history.lists if publication.date < day])
    rows_of = readable.whole_list if history.readable else fast.whole_list
    return rows_of(period, history.rating_states(day), period_changes, history.birth_years(), previous)


def _latest_values(
    state: State, lists: Sequence[Publication], players: Collection[int] | None = None
) -> PlayerTable[ListedRow]:
    """Each player's last changed row, whose rating, K and status hold on the last of the lists."""
    return state.rows.merged(
        [Layer(publication.seq, publication.date) for publication in from_last_whole(lists)], players
    )
