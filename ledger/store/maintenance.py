"""Rebuilding the caches, and upgrading a ledger from an older release."""

from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, delete

from ledger.common.progress import Progress, silent
from ledger.errors import StoreError, Unproven
from ledger.formats.files import new_file
from ledger.projections import fold
from ledger.projections.history.proof import require_reproduced
from ledger.projections.state.state import State
from ledger.projections.state.storage import Storage
from ledger.store import cache, desk_rows, log, migrate, schema
from ledger.store.chain import BEFORE_THE_FIRST, event_hash
from ledger.store.database import Database
from ledger.store.sql import insert_rows
from ledger.store.texts import StoredTexts

# What applying an event may raise in a history that was tampered with, which can be impossible in any way.
IMPOSSIBLE_HISTORY = (LookupError, ValueError, ArithmeticError, TypeError, AttributeError, StopIteration)


@dataclass(frozen=True)
class Upgrade:
    needed: bool
    backup: Path | None = None


def rebuild(database: Database, progress: Progress = silent) -> int:
    """Throw the caches away and make them again from the events. Returns how many events there are."""
    with database.writing() as connection:
        migrate.require_readable_log(connection, database.name)
        if migrate.revision(connection, database.name) != schema.REVISION:
            _migrate(connection)  # It only adds tables, so it needs no copy first.
        state = rebuild_caches(connection, progress)
        require_reproduced(state)
        connection.commit()
    return state.head


def upgrade(database: Database, progress: Progress = silent) -> Upgrade:
    """Bring a ledger to this release, whole or not at all. A SQLite file is copied first."""
    with database.writing() as connection:
        outdated = migrate.revision(connection, database.name) != schema.REVISION
        if not outdated and cache.is_current(connection, log.head(connection)[0]):
            return Upgrade(needed=False)
        # The writer's lock is held and nothing is written yet, so the copy is exactly what gets upgraded.
        copy = _back_up(database, database.path) if database.path else None
        if outdated:
            _migrate(connection)
        try:
            require_reproduced(rebuild_caches(connection, progress))
        except Unproven:
            if copy:
                copy.unlink()
            raise
        connection.commit()
    return Upgrade(needed=True, backup=copy)


def rebuild_caches(connection: Connection, progress: Progress = silent) -> State:
    """A broken chain is refused: the caches may then be the only trace of what the events said."""
    head, previous_hash = log.head(connection)[0], BEFORE_THE_FIRST
    state = State(Storage(), partial(log.read_event, connection))
    for row in log.stored_events(connection, head):
        if event_hash(previous_hash, row) != row.hash or (row.seq == head and row.last_seq != head):
            raise StoreError(
                f"The chain is broken at entry {row.seq}, so nothing was built on it.", cause="damaged-record"
            )
        try:
            fold.apply(state, log.entry_of(row))
        except IMPOSSIBLE_HISTORY as error:
            raise StoreError(f"Entry {row.seq} cannot follow the entries before it ({error!r}).") from error
        previous_hash = row.hash
        progress(row.seq, head)
    for table in schema.CACHES:
        connection.execute(delete(table))
    for table, rows in cache.table_rows(state).items():
        insert_rows(connection, table, rows)
    StoredTexts(connection).index({player.id: player.name for player in state.players.all()})
    cache.mark_new_build(connection)
    return state


def _migrate(connection: Connection) -> None:
    migrate.migrate(connection)
    desk_rows.share_with_writers(connection)


def _back_up(database: Database, path: Path) -> Path:
    names = (path.with_name(f"{path.name}.before-upgrade-{number}") for number in count(1))
    free = next(name for name in names if not name.exists())
    with new_file(free) as partial_copy:
        database.copy_to_file(partial_copy)
    return free
