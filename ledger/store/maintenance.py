"""Rebuilding the caches, and upgrading a ledger from an older release."""

from functools import partial

from sqlalchemy import Connection, delete

from ledger.progress import Progress, silent
from ledger.projections import fold
from ledger.projections.state import State
from ledger.projections.storage import Storage
from ledger.store import cache, log, migrate, schema
from ledger.store.database import Database
from ledger.store.sql import insert_rows
from ledger.store.texts import StoredTexts


def rebuild(database: Database, progress: Progress = silent) -> int:
    """Throw the caches away and make them again from the events. Returns how many events there are."""
    with database.writing() as connection:
        migrate.require_current(connection, database.name)
        head = rebuild_caches(connection, progress)
        connection.commit()
    return head


def upgrade(database: Database, progress: Progress = silent) -> bool:
    """Bring a ledger to this release. False if it was there already."""
    with database.writing() as connection:
        outdated = migrate.revision(connection, database.name) != schema.REVISION
        if not outdated and cache.is_current(connection, log.head(connection)[0]):
            return False
        migrate.migrate(connection)
        rebuild_caches(connection, progress)
        connection.commit()
    return True


def rebuild_caches(connection: Connection, progress: Progress = silent) -> int:
    head = log.head(connection)[0]
    state = State(Storage(), partial(log.read_event, connection))
    for row in log.stored_events(connection, head):
        fold.apply(state, log.entry_of(row))
        progress(row.seq, head)
    for table in schema.CACHES:
        connection.execute(delete(table))
    for table, rows in cache.table_rows(state).items():
        insert_rows(connection, table, rows)
    StoredTexts(connection).index({player.id: player.name for player in state.players.all()})
    return head
