"""Works out every published list again from the events before it, in memory. No cached table is read."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.audit.chain import checked
from ledger.audit.known_faults import KnownFault, set_apart
from ledger.audit.problems import Problem, WrongDigest
from ledger.common.progress import Progress, silent
from ledger.common.text import some
from ledger.errors import LedgerError, NotFound
from ledger.events.base import Entry
from ledger.events.lists import ListPublished
from ledger.events.office import LedgerOpened
from ledger.lists import revision_cutoff, revision_reports
from ledger.messages import Message
from ledger.projections import fold
from ledger.projections.history.publication import compute_list
from ledger.projections.state.as_of import latest_version
from ledger.projections.state.state import State
from ledger.projections.state.storage import Storage
from ledger.projections.state.which_list import cutoff, due_reports, next_list
from ledger.rating.listing import ListedRow
from ledger.rating.tables.rows import DIGEST_VERSION, from_columns
from ledger.rules.editions import Pool
from ledger.store import log
from ledger.store.chain import StoredEvent
from ledger.store.database import Database
from ledger.store.maintenance import IMPOSSIBLE_HISTORY
from ledger.store.sql import batches

MOST_PLAYERS_NAMED = 50
# Rows are hashed, decoded and applied in batches, which is faster than one row at a time.
ROWS_AT_ONCE = 100


@dataclass(frozen=True)
class ReplayedList:
    event: int
    pool: Pool
    revision: int
    imported: bool
    players: int
    digest: str
    ok: bool
    date: datetime.date
    annulled: bool = False


@dataclass(frozen=True)
class Replay:
    ok: bool
    events: int
    problems: list[Problem]
    lists: list[ReplayedList]
    acknowledged: list[KnownFault]


def replay(database: Database, progress: Progress = silent, up_to: int | None = None) -> Replay:
    """With `up_to`, nothing after that event is read."""
    head = log.pinned_head(database)
    if up_to is not None and up_to > head:
        raise NotFound(f"There is no entry {up_to}: the ledger has {head:,}.")
    last = head if up_to is None else up_to
    problems: list[Problem] = []
    state, events = empty_state(database), 0
    for rows in batches(checked(log.whole_log(database, last), problems, to_the_end=last == head), ROWS_AT_ONCE):
        for row, entry in [(row, _entry_if_readable(row)) for row in rows]:
            replay_row(state, row, problems, entry)
            progress(row.seq, last)
        events += len(rows)
    problems.sort(key=lambda problem: problem.event or 0)
    faulty = {problem.event for problem in problems}
    annulled = {annulment.publication.seq for annulment in state.annulled.all()}
    lists = [
        ReplayedList(
            p.seq, p.pool, p.revision, p.imported, p.players, p.digest, p.seq not in faulty, p.date, p.seq in annulled
        )
        for p in state.ever_published()
    ]
    new, known = set_apart(database, state, problems)
    return Replay(not new, events, new, lists, known)


def empty_state(database: Database) -> State:
    return State(Storage(), log.rereader(database))


def replay_row(state: State, row: StoredEvent, problems: list[Problem], entry: Entry | None = None) -> Entry | None:
    """Apply a row to the state, checking it first if it is a publication. None if it cannot even be read."""
    try:
        entry = entry or log.entry_of(row)
        if isinstance(entry.event, LedgerOpened) != (row.seq == 1):
            problems.append(Problem(row.seq, "The first entry, and no other, opens the ledger."))
        if isinstance(entry.event, ListPublished):
            problems.extend(_check(state, entry, entry.event))
        fold.apply(state, entry)
    except LedgerError as error:
        problems.append(Problem(row.seq, Message("It cannot be applied. ", error)))
    except IMPOSSIBLE_HISTORY as error:
        problems.append(Problem(row.seq, f"It cannot follow the entries before it ({error!r})."))
    return entry


def _entry_if_readable(row: StoredEvent) -> Entry | None:
    try:
        return log.entry_of(row)
    except (LedgerError, *IMPOSSIBLE_HISTORY):
        return None  # `replay_row` says why


def _check(state: State, entry: Entry, claim: ListPublished) -> Iterator[Problem]:
    title = f"The {claim.pool} list of {claim.date}" + (f", revision {claim.revision}," if claim.revision > 1 else "")
    if claim.engine > latest_version(state, claim.pool, claim.date) or claim.digest_version > DIGEST_VERSION:
        yield Problem(entry.seq, f"{title} was worked out by a newer release. Upgrade rating-ledger to check it.")
        return
    lists = state.lists(claim.pool)
    in_line = (
        (lists[-1].date, lists[-1].revision + 1) if lists and claim.revision > 1 else (next_list(state, claim.pool), 1)
    )
    if (claim.date, claim.revision) != in_line or entry.on < claim.date:
        yield Problem(entry.seq, f"{title} was published out of turn.")
    if lists and claim.engine < lists[-1].engine:
        versions = f"version {claim.engine} of the arithmetic, after a list of version {lists[-1].engine}"
        yield Problem(entry.seq, f"{title} gives {versions}.")
    until = revision_cutoff(entry.on) if claim.revision > 1 else cutoff(state, claim.pool, claim.date)
    if claim.cutoff != until:
        yield Problem(entry.seq, f"{title} gives {claim.cutoff} as its cutoff, but the entries give {until}.")
    reports = due_reports(state, claim.pool, claim.date, until)
    if claim.revision > 1:
        kept = revision_reports(state, claim.pool, (), set())
        added = {report.code for report in claim.reports if report not in kept}
        reports = revision_reports(state, claim.pool, reports, added)
    if claim.reports != reports:
        codes = {report.code for report in {*claim.reports} ^ {*reports}}
        differing = some(sorted(codes)) or "their order differs"
        yield Problem(entry.seq, f"{title} names other reports than were due: {differing}.")
    computed = compute_list(state, claim.pool, claim.date, until, reports, claim.engine)
    if claim.rows != computed.columns:
        claimed = from_columns(claim.rows)
        wrong = [p for p in sorted({*claimed, *computed.changed}) if claimed.get(p) != computed.changed.get(p)]
        for player in wrong[:MOST_PLAYERS_NAMED]:
            published, worked_out = _describe(claimed.get(player)), _describe(computed.changed.get(player))
            yield Problem(entry.seq, f"{title} shows player {player} {published}, but replay has them {worked_out}.")
        if not 0 < len(wrong) <= MOST_PLAYERS_NAMED:
            yield Problem(
                entry.seq,
                f"{title} has {len(wrong):,} wrong rows in all." if wrong else f"{title} has its rows out of order.",
            )
    if claim.digest != computed.digest:
        yield WrongDigest(
            entry.seq, f"{title} has the digest {claim.digest}, but replay gives {computed.digest}.", computed.digest
        )


def _describe(row: ListedRow | None) -> str:
    if row is None:
        return "unchanged"
    if row.rating is None:
        return "off the list"
    moves = f"change {row.change:+}, correction {row.correction:+}, adjustment {row.adjustment:+}"
    return f"at {row.rating} (K {row.k or 'none'}, {row.games} games, {row.status}, {moves})"
