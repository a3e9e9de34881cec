"""Copies of a ledger as SQLite files, made while others write."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.errors import StoreError
from ledger.store import migrate
from ledger.store.database import Database


def copy_pages(database: Database, path: Path) -> None:
    """A SQLite ledger as it is, of this release or an older one. Writers wait for as long as the copying takes."""
    with database.reading() as connection:
        migrate.revision(connection, database.name)
        source = connection.connection.driver_connection
        if not isinstance(source, sqlite3.Connection):
            raise StoreError(f"{database.name} is not a SQLite file.")
        try:
            with closing(sqlite3.connect(path)) as copy:
                source.backup(copy)
        except sqlite3.Error as error:
            raise StoreError(f"Copying {database.name} failed: {error}. No backup was made.") from error
