"""Backups and restores, each checked before it counts as done."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ledger.audit import personal
from ledger.audit.chain import checked
from ledger.audit.exporting import ExportedLog, history_of, read_export
from ledger.audit.problems import Problem
from ledger.audit.verifying import OutsideEvidence, Verification, verify
from ledger.common.progress import Progress, silent
from ledger.common.text import counted, itemised
from ledger.errors import BadFile, StoreError
from ledger.formats.files import is_sqlite, new_file
from ledger.store import compaction, desk_rows, log, maintenance, migrate, schema
from ledger.store.chain import StoredEvent, StoredText
from ledger.store.creation import new_database
from ledger.store.database import Database
from ledger.store.sql import batches, insert_rows

MOST_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Restored:
    events: int
    hash: str
    personal_text: bool
    problems: list[Problem]  # faults that the source had too, and that do not break the chain


def back_up(database: Database, path: Path, *, keep_faulty: bool = False, progress: Progress = silent) -> Verification:
    """The backup of either database is a SQLite ledger, which opens as it is."""
    log.pinned_head(database)
    with new_file(path) as partial:
        if database.on_sqlite:
            database.copy_to_file(partial)
        else:
            _load(Database(partial), history_of(database, with_desk=True), database.name, progress)
        found = verify(Database(partial), progress=progress, second_opinion=False)
        if not (found.ok or keep_faulty):
            heading = f"The copy failed its check, so {path} was not written:"
            raise StoreError(itemised(heading, found.problems, MOST_PROBLEMS_SHOWN), cause="copy-failed")
    return found


def restore(source: Path, target: str | Path, progress: Progress = silent) -> Restored:
    """From a backup or an export into a new ledger. The guards and caches are made afresh; the hashes stay."""
    if not source.is_file():
        raise BadFile(f"{source} is not a file. Save the backup or export as one first.")
    history = _history_in_backup(source) if is_sqlite(source) else read_export(source)
    with closing(Database(target, create=True)) as database:
        _load(database, history, str(source), progress)
        header = history.header
        evidence = OutsideEvidence(without_personal_text=not header.personal_text)
        found = verify(database, evidence, progress, second_opinion=False)
    return Restored(header.events, header.hash, header.personal_text, found.problems)


def _history_in_backup(path: Path) -> ExportedLog:
    source = Database(path)
    with source.reading() as connection:
        if not migrate.has_readable_log(connection, source.name):
            raise StoreError(f"{path} comes from an older release.", cause="older-backup")
    return history_of(source, with_desk=True)


def _load(database: Database, history: ExportedLog, source: str, progress: Progress) -> None:
    with new_database(database) as connection:
        problems = _insert(connection, history, progress)
        if problems:
            heading = f"{source} is damaged, so nothing was written. It has {counted(len(problems), 'problem')}:"
            raise BadFile(itemised(heading, problems, MOST_PROBLEMS_SHOWN))
        desk_rows.write(connection, history.desk)
        maintenance.rebuild_caches(connection, progress)
        compaction.note_compacted(connection, history.header.events)  # new files hold no remains
        connection.commit()


def _insert(connection: Connection, history: ExportedLog, progress: Progress) -> list[Problem]:
    """After the first fault nothing more is inserted, but the rest is still read, to report every one."""
    problems: list[Problem] = []
    texts: dict[str, StoredText] = {}
    header, last = history.header, (0, "")

    def rows() -> Iterator[StoredEvent]:
        for row, its_texts in history.entries:
            problems.extend(personal.altered(text, text.seq) for text in its_texts if not personal.intact(text))
            texts.update((text.digest, text) for text in its_texts)
            yield row

    for batch in batches(checked(rows(), problems), log.EVENTS_PER_PAGE):
        if not problems:
            insert_rows(connection, schema.events, batch)
        last = batch[-1].seq, batch[-1].hash
        progress(last[0], header.events)
    if last != (header.events, header.hash):
        problems.append(Problem(None, f"It should end with entry {header.events}, whose hash is {header.hash}."))
    if not problems:
        insert_rows(connection, schema.personal_text, texts.values())
    return problems
