"""Every check of a ledger, in one pass that writes nothing and delays writers only briefly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection

from checker import conduct
from checker.claims import Claims
from checker.entries import Entry as CheckersEntry
from checker.files import entry_of
from checker.record import Record
from checker.versions import too_new
from ledger.audit import held_files, personal, signed_list, tables
from ledger.audit.chain import checked
from ledger.audit.checkpoint import (
    Checkpoint,
    history_problems,
    kept_text,
    on_one_line,
    read_checkpoints,
    signature_problems,
)
from ledger.audit.known_faults import KnownFault, set_apart
from ledger.audit.problems import OWN_CONTENT, Damage, Problem, WrongDigest
from ledger.audit.replaying import empty_state, replay_row
from ledger.common.progress import Progress, silent
from ledger.errors import StoreError
from ledger.events.base import Entry
from ledger.formats.files import read_bytes
from ledger.lists import clock_faults
from ledger.messages import Message
from ledger.projections.state.state import State
from ledger.store import guards, log, texts
from ledger.store.chain import StoredEvent, StoredText
from ledger.store.database import Database
from ledger.store.maintenance import IMPOSSIBLE_HISTORY
from ledger.store.sql import tolerate_bad_text

# Called with each entry after it has been applied.
Watch = Callable[[State, Entry], None]


@dataclass(frozen=True)
class OutsideEvidence:
    """What the auditor brings from outside the database."""

    checkpoints: Sequence[Checkpoint] = ()
    public_keys: Sequence[bytes] = ()
    files: Sequence[held_files.HeldFile] = ()
    without_personal_text: bool = False  # the copy was handed over without it
    now: datetime | None = None  # the auditor's clock, if the ledger's times are to be compared with it
    bulletins: Sequence[str] = ()  # the text around the checkpoints


@dataclass(frozen=True)
class Verification:
    ok: bool
    events: int
    problems: list[Problem]
    hash: str | None  # of the last event
    lists: int  # worked out again
    texts: int
    erased_texts: int
    checkpoints: int
    signatures_checked: bool
    files: list[held_files.FileVerdict]
    acknowledged: list[KnownFault]  # these do not make it fail


@dataclass(frozen=True)
class _Snapshot:
    """All that a writer may change, read at one moment. Events never change, so they are read afterwards."""

    head: int
    texts: list[StoredText]
    cached: tables.Cached
    faults: list[str]


@dataclass
class _Pass:
    """What reading the log has turned up so far."""

    state: State
    watch: Watch | None
    second_opinion: bool
    problems: list[Problem] = field(default_factory=list)
    references: personal.References = field(default_factory=personal.References)
    pinned: dict[int, StoredEvent] = field(default_factory=dict)
    uploads: held_files.Uploads = field(default_factory=dict)
    verdicts: list[held_files.FileVerdict] = field(default_factory=list)
    events: int = 0
    hash: str | None = None


def read_evidence(
    checkpoints: Sequence[Path], public_keys: Sequence[Path], files: Sequence[Path], without_personal_text: bool = False
) -> OutsideEvidence:
    from ledger.audit import keys

    return OutsideEvidence(
        list(dict.fromkeys(checkpoint for path in checkpoints for checkpoint in read_checkpoints(path))),
        [keys.public_key(path) for path in public_keys],
        [held_files.HeldFile(str(path), read_bytes(path)) for path in files],
        without_personal_text,
        bulletins=[on_one_line(kept_text(path)) for path in checkpoints],
    )


def verify(
    database: Database,
    evidence: OutsideEvidence | None = None,
    progress: Progress = silent,
    cache_progress: Progress = silent,
    second_opinion: bool = True,
) -> Verification:
    """With `second_opinion`, the checker works every list out too. That is slow, and says nothing about a copy."""
    return verify_with_state(database, evidence, progress, cache_progress, second_opinion=second_opinion)[0]


def verify_with_state(
    database: Database,
    evidence: OutsideEvidence | None = None,
    progress: Progress = silent,
    cache_progress: Progress = silent,
    watch: Watch | None = None,
    second_opinion: bool = True,
) -> tuple[Verification, State]:
    """Also return the state that the events give, which does not depend on the cached tables."""
    evidence, head = evidence or OutsideEvidence(), log.pinned_head(database)
    found = _Pass(empty_state(database), watch, second_opinion)
    snapshot = _snapshot(database, found.problems)
    head = snapshot.head if snapshot else head
    try:
        _read_log(database, head, evidence, found, progress)
        found.problems.extend(_checkpoint_problems(database, evidence, head, found))
        by_digest = {text.digest: str(text.text) for text in snapshot.texts} if snapshot else {}
        if snapshot:
            found.problems.extend(_snapshot_problems(snapshot, evidence, found))
            found.problems += tables.cache_problems(database, snapshot.cached, found.state, by_digest, cache_progress)
        _judge_files(evidence, found, by_digest)
        if evidence.now:
            found.problems.extend(_clock_problems(database, head, found.state, evidence.now))
    except StoreError as error:
        found.problems.append(Problem(None, Message(f"The check stopped after {found.events:,} entries. ", error)))
    new, known = set_apart(database, found.state, found.problems)
    verification = Verification(
        ok=not new,
        events=found.events,
        problems=sorted(new, key=lambda problem: (problem.event is None, problem.event or 0)),
        hash=found.hash,
        lists=sum(not publication.imported for publication in found.state.ever_published()),
        texts=len(snapshot.texts) if snapshot else 0,
        erased_texts=len(found.references.erased),
        checkpoints=len(evidence.checkpoints),
        signatures_checked=bool(evidence.checkpoints and evidence.public_keys),
        files=found.verdicts,
        acknowledged=known,
    )
    return verification, found.state


def _snapshot(database: Database, problems: list[Problem]) -> _Snapshot | None:
    try:
        with database.snapshot() as snapshot, snapshot.reading() as connection:
            tolerate_bad_text(connection)
            faults = [*_file_faults(connection), *guards.faults(connection)]
            return _Snapshot(
                log.head(connection)[0], texts.all_texts(connection), tables.read_cached(connection), faults
            )
    except StoreError as error:
        problems.append(Problem(None, Message("Only the entries could be checked. ", error)))
        return None


def _file_faults(connection: Connection) -> list[str]:
    if connection.dialect.name != "sqlite":
        return []
    lines = connection.exec_driver_sql("PRAGMA quick_check(5)").scalars()
    return [f"SQLite finds the file damaged: {' '.join(str(line).split())}." for line in lines if line != "ok"]


def _read_log(database: Database, head: int, evidence: OutsideEvidence, found: _Pass, progress: Progress) -> None:
    pinned = {checkpoint.events for checkpoint in evidence.checkpoints}
    # Whether the author of an entry could make it is judged by the checker, not by the code that admitted it.
    claims = Claims(Record())
    for row in checked(log.whole_log(database, head), found.problems):
        replay_problems: list[Problem] = []
        entry = replay_row(found.state, row, replay_problems)
        found.problems += replay_problems
        if entry:
            checkers_entry = entry_of(row._asdict())
            found.problems.extend(Problem(row.seq, fault) for fault in conduct.admit(claims.record, checkers_entry))
            if found.second_opinion and entry.event.TYPE == "rules.adopted" and (unknown := too_new(checkers_entry)):
                unchecked = f"The checker does not know {unknown}, so only the replay has checked the later lists."
                found.problems.append(Problem(row.seq, unchecked))
                found.second_opinion = False
            if found.second_opinion and not too_new(checkers_entry):
                disputed = _second_opinion(claims, checkers_entry)
                found.problems += [] if replay_problems else disputed  # one account of a wrong list is enough
            found.references.note(entry)
            if found.watch and found.state.head == entry.seq:
                found.watch(found.state, entry)
            held_files.note_upload(found.uploads, entry)
        if row.seq in pinned:
            found.pinned[row.seq] = row
        found.events, found.hash = found.events + 1, str(row.hash)
        progress(row.seq, head)


def _second_opinion(claims: Claims, entry: CheckersEntry) -> list[Problem]:
    """A replay shares some rules with publishing, such as solving, so only the checker can find a fault in those."""
    return [
        Problem(entry.seq, f"The checker disagrees. {fault.message}")
        if fault.key == OWN_CONTENT
        else WrongDigest(entry.seq, f"The checker disagrees. {fault.message}", claims.listed[-1].digest)
        for fault in claims.take(entry)
    ]


def _checkpoint_problems(database: Database, evidence: OutsideEvidence, head: int, found: _Pass) -> Iterator[Problem]:
    charter = found.state.charters.get("ledger")
    for held in evidence.checkpoints:
        yield from history_problems(held, charter.ledger_id if charter else None, head, found.pinned.get(held.events))
        if evidence.public_keys:
            yield from signature_problems(held, evidence.public_keys)
    for text in evidence.bulletins:
        yield from signed_list.announced_problems(text, found.state)
        yield from signed_list.pin_problems(text, database, head)
        if evidence.public_keys:
            yield from signed_list.signature_problems(text, evidence.public_keys)


def _clock_problems(database: Database, head: int, state: State, now: datetime) -> list[Problem]:
    with database.reading() as connection:
        return [Damage(*fault) for fault in clock_faults(state, log.recorded_at(connection, head), now)]


def _snapshot_problems(snapshot: _Snapshot, evidence: OutsideEvidence, found: _Pass) -> Iterator[Problem]:
    yield from (Problem(None, fault) for fault in snapshot.faults)
    yield from personal.wrong_texts(snapshot.texts, found.references)
    if not evidence.without_personal_text:
        yield from personal.missing_texts(snapshot.texts, found.references)


def _judge_files(evidence: OutsideEvidence, found: _Pass, by_digest: dict[str, str]) -> None:
    for held in evidence.files:
        try:
            verdict = held_files.judge(held, found.uploads, found.state, by_digest)
        except IMPOSSIBLE_HISTORY as error:
            raise StoreError(f"The history is too damaged to judge {held.name} by it ({error!r}).") from error
        found.verdicts.append(verdict)
        if not verdict.on_record:
            found.problems.extend(Problem(None, message) for message in (verdict.message, *verdict.differences))
