"""A copy of a SQLite ledger in a file of its own."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.errors import StoreError
from ledger.store.database import Database


def copy_pages(database: Database, path: Path) -> None:
    """The ledger may be of an older release. It is written from a snapshot, so that no writer waits for a slow disk."""
    try:
        with database.snapshot() as snapshot, closing(sqlite3.connect(path)) as copy:
            snapshot.copy_into(copy)
    except (sqlite3.Error, StoreError) as error:
        raise StoreError("No backup was made. ", error) from error
