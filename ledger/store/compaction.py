"""Clearing the database's files of erased text, and knowing whether that is still to be done.

Each compaction notes the last event before it: in SQLite's `user_version`, or in PostgreSQL's comment on the table of
personal text. The note is written last, so a compaction that fails or is killed stays due.
"""

import glob
import time
from pathlib import Path

from sqlalchemy import Connection, func, select

from ledger.errors import StoreError
from ledger.events.accounts import AccountErased
from ledger.events.players import PlayerErased
from ledger.store import desk_rows, log, migrate
from ledger.store.database import Database
from ledger.store.schema import events

_TABLES_WITH_NAMES = ("personal_text", "name_words")
# A page of the site or a short command has ended after this many tries, a second apart.
_TRIES = 5


def is_due(database: Database) -> bool:
    """Whether an erasure is on record that no compaction has followed."""
    with database.reading() as connection:
        return _uncompacted_erasure(connection) is not None


def compact(database: Database) -> None:
    """Write the tables afresh. Deleting a row leaves copies of it in index pages, dead rows and statistics."""
    with database.outside_a_transaction() as connection:
        migrate.require_readable_log(connection, database.name)
        head = log.head(connection)[0]
        if database.on_sqlite:
            _compact_sqlite(connection, database.name)
        else:
            _compact_postgresql(connection, database.name)
        note_compacted(connection, head)


def copies_beside(database: Database) -> list[Path]:
    """What upgrades and killed backups have left in a SQLite ledger's folder, which no compaction reaches."""
    if not (path := database.path):
        return []
    return sorted({*path.parent.glob(f"{glob.escape(path.name)}.before-upgrade-*"), *path.parent.glob("*.partial")})


def note_compacted(connection: Connection, head: int) -> None:
    """Say that the files hold nothing that was erased up to this event."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {head:d}")
    else:
        connection.exec_driver_sql(f"COMMENT ON TABLE personal_text IS 'Compacted after event {head:d}'")


def _compacted_after(connection: Connection) -> int:
    if connection.dialect.name == "sqlite":
        query = "PRAGMA user_version"
    else:
        query = "SELECT substring(obj_description('personal_text'::regclass) FROM '^Compacted after event ([0-9]+)$')"
    return int(connection.exec_driver_sql(query).scalar() or 0)


def _uncompacted_erasure(connection: Connection) -> int | None:
    later = events.c.seq > _compacted_after(connection)
    query = select(func.max(events.c.seq)).where(later, events.c.type.in_([PlayerErased.TYPE, AccountErased.TYPE]))
    latest: int | None = connection.scalar(query)
    return latest


def _compact_sqlite(connection: Connection, name: str) -> None:
    connection.exec_driver_sql("VACUUM")
    # This matters only if someone has chosen the write-ahead journal.
    if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise _still_read(name)


def _compact_postgresql(connection: Connection, name: str) -> None:
    erasure = _uncompacted_erasure(connection)
    for table in (*_TABLES_WITH_NAMES, *(table.name for table in desk_rows.tables_in(connection))):
        # PostgreSQL would skip a table of someone else's with no more than a warning.
        owned = f"SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = '{table}'::regclass"
        if not connection.exec_driver_sql(owned).scalar():
            raise StoreError(f"Only the role that owns the tables may compact {name}.")
        for _ in range(_TRIES):
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {table}")
            if erasure is None or _has_dropped_rows(connection, table, erasure):
                break
            time.sleep(1)
        else:
            raise _still_read(name)


def _has_dropped_rows(connection: Connection, table: str, erasure: int) -> bool:
    """VACUUM FULL keeps deleted rows that an open transaction may still see, and notes the oldest such transaction."""
    query = f"""
        SELECT age(pg_class.relfrozenxid) < age(events.xmin) FROM pg_class, events
        WHERE pg_class.oid = '{table}'::regclass AND events.seq = {erasure:d}
    """
    return bool(connection.exec_driver_sql(query).scalar())


def _still_read(name: str) -> StoreError:
    return StoreError(
        f"{name} must keep the erased text while an older transaction is open, such as that of a long audit or "
        "another program.",
        cause="erased-text-still-read",
    )
