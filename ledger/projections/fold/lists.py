"""The lists' part of the fold."""

from dataclasses import replace
from datetime import date

from ledger.events.base import Entry
from ledger.events.lists import (
    ListAnnulled,
    ListEvent,
    ListHeld,
    ListImported,
    ListPublished,
    ListReleased,
    ListWithdrawn,
    RatingsAssigned,
)
from ledger.projections.fold.tournaments import mark_rated, mark_unrated, settle_finished
from ledger.projections.history.affected import readers_after
from ledger.projections.history.publication import compute_list, lists_before, whole_list
from ledger.projections.state.as_of import OPENING_CUTOFF
from ledger.projections.state.records import (
    UNDATED,
    Annulment,
    Assignment,
    Correction,
    Hold,
    OpeningListVersion,
    Publication,
)
from ledger.projections.state.state import ComputedList, State, hold_key
from ledger.projections.state.storage import Layer, is_whole
from ledger.rating.listing import ListedRow
from ledger.rating.tables.rows import from_columns
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import FIRST_VERSION


def apply(state: State, entry: Entry, event: ListEvent) -> None:
    match event:
        case ListImported():
            _import(state, entry, event)
        case ListPublished():
            _publish(state, entry, event)
        case ListWithdrawn():
            _withdraw(state, event)
        case ListAnnulled():
            _annul(state, entry, event)
        case RatingsAssigned():
            _assign(state, entry, event)
        case ListHeld():
            state.holds.put(
                hold_key(event.pool, event.date), Hold(event.pool, event.date, entry.on, entry.by, event.reason)
            )
        case ListReleased():
            if hold := state.hold(event.pool, event.date):
                state.holds.put(hold_key(event.pool, event.date), replace(hold, released=entry.on))
        case _:
            raise TypeError(f"nothing applies {event.TYPE}")


def _publish(state: State, entry: Entry, event: ListPublished) -> None:
    """The published rows are the event's own. The rating states behind them are always worked out."""
    computed = compute_list(state, event.pool, event.date, event.cutoff, event.reports, event.engine)
    publication = _publication(entry, event, computed, event.cutoff)
    rows = computed.changed if computed.columns == event.rows else from_columns(event.rows)
    replayed_as = computed.digest if computed.digest != event.digest else None
    claimed = replace(publication, revision=event.revision, engine=event.engine, digest=event.digest)
    _store(state, replace(claimed, replayed_as=replayed_as), rows, computed)
    state.periods.put(entry.seq, event.reports)
    mark_rated(state, entry.seq, event)
    settle_finished(state, event)


def _import(state: State, entry: Entry, event: ListImported) -> None:
    state.recent_events[entry.seq] = event
    if event.piece < event.pieces:
        return
    computed_from_it = any(not publication.imported for publication in state.lists(event.pool))
    on = entry.on if computed_from_it else UNDATED
    state.opening_lists.put(
        entry.seq, OpeningListVersion(entry.seq, on, event.pool, event.date, event.pieces, event.file)
    )
    if event.reason or readers_after(state, event.pool, event.date):
        subject = f"the {event.pool} opening list of {event.date} was {'replaced' if event.reason else 'imported'}"
        correction = Correction(entry.seq, on, event.TYPE, subject, event.reason, event.pool, event.date)
        state.corrections.put(entry.seq, correction)
    if not event.reason:
        computed = compute_list(state, event.pool, event.date, OPENING_CUTOFF, None, FIRST_VERSION)
        _store(state, _publication(entry, event, computed, OPENING_CUTOFF), computed.changed, computed)
    for seq in range(entry.seq - event.pieces + 1, entry.seq + 1):
        state.recent_events.pop(seq, None)


def _withdraw(state: State, event: ListWithdrawn) -> None:
    for publication in state.publications.all():
        if (publication.pool, publication.date) == (event.pool, event.date):
            state.publications.drop(publication.seq)
    for opening in state.opening_lists.all():
        if (opening.pool, opening.list_date) == (event.pool, event.date):
            state.opening_lists.drop(opening.seq)


def _annul(state: State, entry: Entry, event: ListAnnulled) -> None:
    for publication in state.publications.all():
        if publication.pool == event.pool and publication.date >= event.date:
            state.publications.drop(publication.seq)
            state.annulled.put(publication.seq, Annulment(publication, entry.seq, entry.on, entry.by, event.reason))
            mark_unrated(state, publication.seq)
    for hold in state.holds.all():
        if hold.pool == event.pool and hold.list_date >= event.date:
            state.holds.drop(hold_key(hold.pool, hold.list_date))


def _assign(state: State, entry: Entry, event: RatingsAssigned) -> None:
    published = any(publication.date >= event.date for publication in state.lists(event.pool))
    on = entry.on if published else UNDATED
    state.assignments.put(entry.seq, Assignment(entry.seq, on, event.pool, event.date, event.rows, event.floors))
    if published:
        ids, what = (event.rows.id, "rating") if event.rows.id else (event.floors.id, "floor")
        whom = f"player {ids[0]}" if len(ids) == 1 else f"{len(ids)} players"
        subject = f"the {what} assigned to {whom} from {event.date} was set"
        state.corrections.put(
            entry.seq, Correction(entry.seq, on, event.TYPE, subject, event.reason, event.pool, event.date)
        )


def _publication(
    entry: Entry, event: ListImported | ListPublished, computed: ComputedList, cutoff: date
) -> Publication:
    return Publication(
        seq=entry.seq,
        pool=event.pool,
        date=event.date,
        revision=1,
        imported=isinstance(event, ListImported),
        cutoff=cutoff,
        worked_from=min(computed.reworked),
        digest=computed.digest,
        players=computed.size,
        on=entry.on,
        by=entry.by,
        reason=event.reason,
    )


def _store(state: State, publication: Publication, changed: PlayerTable[ListedRow], computed: ComputedList) -> None:
    earlier = lists_before(state, publication)
    if is_whole(len(earlier)):
        changed = whole_list(state, earlier, changed) | changed
    state.publications.put(publication.seq, publication)
    state.rows.put(Layer(publication.seq, publication.date), changed)
    for day, rating_states in computed.reworked.items():
        state.rating_states.put(Layer(publication.seq, day), rating_states)
    state.last_computed = None
