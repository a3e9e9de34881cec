"""Copies of a SQLite ledger as it stands at one moment, made while others write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ledger.errors import StoreError
from ledger.store import migrate
from ledger.store.database import IN_MEMORY, Database

# A writer can pass after so many pages. SQLite then begins the copy again, so that it is of one moment.
PAGES_AT_ONCE = 2000
# After copying as much as so many whole ledgers, it holds writers up instead, or it might never end.
TRIES = 5


def copy_pages(database: Database, path: Path) -> None:
    """A SQLite ledger as it is, of this release or an older one. The caller sees to it that the file is synced."""
    try:
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # or writers would wait for the disk
            _copy(database, copy)
    except sqlite3.Error as error:
        raise StoreError(f"Copying {database.name} failed: {error}. No backup was made.") from error


@contextmanager
def one_moment(database: Database) -> Iterator[Connection]:
    """For reading whole tables whose rows change. A file is read from a copy in memory."""
    if database.path is None:
        with database.reading() as connection:
            yield connection
        return
    with closing(Database(IN_MEMORY)) as copy:
        copy.name = database.name
        with copy.outside_a_transaction() as connection:
            try:
                _copy(database, connection.connection.driver_connection)
            except sqlite3.Error as error:
                raise StoreError(f"Reading {database.name} failed: {error}.") from error
            yield connection


def _copy(database: Database, copy: Any) -> None:
    with database.reading() as connection:
        migrate.revision(connection, database.name)
        source, steps = connection.connection.driver_connection, count()
        if not isinstance(source, sqlite3.Connection):
            raise StoreError(f"{database.name} is not a SQLite file.")

        def after_a_step(status: int, pages_left: int, pages: int) -> None:
            is_overtaken = next(steps) * PAGES_AT_ONCE > TRIES * pages
            if (is_overtaken or status == sqlite3.SQLITE_BUSY) and not source.in_transaction:
                connection.exec_driver_sql("BEGIN")
                migrate.table_names(connection)  # takes the lock, or fails as any reader of a busy ledger does

        connection.exec_driver_sql("COMMIT")
        source.backup(copy, pages=PAGES_AT_ONCE, progress=after_a_step)
