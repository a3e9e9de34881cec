"""Checks made before a list is published: it must match its digest, and each correction must have a cause."""

from collections.abc import Sequence
from datetime import date

from ledger.common.text import counted, some
from ledger.errors import Unproven
from ledger.events.lists import ListPublished, RatedReport
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import compute_list, published_table
from ledger.projections.state.as_of import as_published, latest_version
from ledger.projections.state.records import Publication
from ledger.projections.state.state import ComputedList, State
from ledger.rating.listing import ListedRow
from ledger.rating.tables.rows import digest
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import UNRATED
from ledger.rules.editions import Pool


def proven_list(
    state: State, pool: Pool, list_date: date, cutoff: date, reports: Sequence[RatedReport]
) -> ComputedList:
    """The list that would be published now, if all that it builds on is sound."""
    state.storage.prove()
    require_reproduced(state)
    computed = compute_list(state, pool, list_date, cutoff, reports)
    previous = [publication for publication in state.lists(pool) if publication.date < list_date][-1]
    require_on_record(state, previous)
    if uncaused := _corrected_without_cause(state, previous, computed):
        raise Unproven(
            f"The {pool} list of {list_date} would correct {counted(len(uncaused), 'rating')} with no correction on "
            f"record (ids {some(uncaused, 5, ', ')}).",
            cause="list-unproven",
        )
    return computed


def _corrected_without_cause(state: State, previous: Publication, computed: ComputedList) -> list[int]:
    """Without the corrections, the periods that they reach must give the ratings that were published."""
    corrected = [id for id, points in zip(computed.columns.id, computed.columns.correction, strict=True) if points]
    if not corrected or computed.uncorrected is None:
        return corrected
    before = History(state, previous.pool, as_published(state, previous)).rating_states(previous.date, corrected)
    after = computed.uncorrected
    return [id for id in corrected if before.get(id, UNRATED).rating != after.get(id, UNRATED).rating]


def require_on_record(state: State, publication: Publication) -> None:
    """For a list to build on: its rating states, even those that corrections will replace, and its rows."""
    # Reading for no player proves the layers and decodes nothing.
    History(state, publication.pool, as_published(state, publication)).rating_states(publication.date, players=())
    if not state.acknowledged.get(publication.seq):  # such a list may never have had its digest
        proven_rows(state, publication)


def proven_rows(state: State, publication: Publication) -> PlayerTable[ListedRow]:
    """A whole list as it was published, if it has the digest on record. The log has none for an opening list."""
    rows = published_table(state, publication)
    on_record = publication.digest if publication.imported else state.event(publication.seq, ListPublished).digest
    if not digest(publication.pool, publication.date, rows) == publication.digest == on_record:
        raise Unproven(
            f"The rows kept for the {publication.pool} list of {publication.date} do not have its digest, so they were "
            "not used.",
            cause="list-unproven",
        )
    return rows


def require_reproduced(state: State) -> None:
    """Every list must have come out as it was published, or as it did when a chairman put the fault on record."""
    if newer := next((p for p in state.ever_published() if p.engine > latest_version(state, p.pool, p.date)), None):
        raise Unproven(
            f"The {newer.pool} list of {newer.date} was worked out by a newer release, with version "
            f"{newer.engine} of the arithmetic. Nothing was written. Upgrade rating-ledger."
        )
    differing = [p for p in state.ever_published() if p.replayed_as and p.replayed_as != state.acknowledged.get(p.seq)]
    if differing:
        first, events = differing[0], " ".join(str(publication.seq) for publication in differing)
        raise Unproven(
            f"Worked out again, {counted(len(differing), 'published list')} came out differently, from the "
            f"{first.pool} list of {first.date}. Nothing was written.",
            cause="lists-not-reproduced",
            events=events,
        )
