"""A reader of a SQLite file that lets writers pass, and still sees one moment.

While a reader's transaction is open, no writer can commit. So as soon as one has begun to write, the reader copies the
tables whose rows change into memory, reads the copies from then on, and ends its transaction. The other tables need no
copy: events and layers are only added, and are read by numbers that the copies give.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from sqlalchemy import Connection

from ledger.errors import StoreError
from ledger.store import schema

LOOK_EVERY_SECONDS = 0.05
_CHANGING = [table.name for table in schema.CACHES if table is not schema.layers]


@contextmanager
def giving_way(connection: Connection, path: Path | None) -> Iterator[None]:
    """For a transaction that has begun to read. A personal text that is erased meanwhile is gone for it too."""
    driver = connection.connection.driver_connection
    if path is None or not isinstance(driver, sqlite3.Connection) or not driver.in_transaction:
        yield
        return
    # SQLite makes the journal with a writer's first change, which comes before the wait for readers.
    journal, ended, errors = Path(f"{path.resolve()}-journal"), Event(), []

    def watch() -> None:
        while not ended.wait(LOOK_EVERY_SECONDS):
            if journal.exists():
                try:
                    _read_from_copies(driver)
                except (sqlite3.Error, MemoryError) as error:
                    errors.append(error)
                return

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
    if errors:  # a failure can end the transaction, so what was read may not be of one moment
        raise StoreError(f"Reading {path} while another command wrote to it failed ({errors[0]!r}). Try again.")


def _read_from_copies(driver: sqlite3.Connection) -> None:
    """The reader goes on meanwhile, so each copy is whole before a view gives it its table's name."""
    driver.execute("PRAGMA temp_store = MEMORY")  # the copies must leave no names on a disk
    driver.execute("PRAGMA query_only = OFF")
    for name in _CHANGING:
        [(definition,)] = driver.execute("SELECT sql FROM main.sqlite_master WHERE name = ?", [name]).fetchall()
        driver.execute(f"CREATE TEMP TABLE copy_of_{name} {definition[definition.index('(') :]}")
        driver.execute(f"INSERT INTO copy_of_{name} SELECT * FROM main.{name}")
        driver.execute(f"CREATE TEMP VIEW {name} AS SELECT * FROM copy_of_{name}")
    driver.execute("PRAGMA query_only = ON")
    driver.execute("COMMIT")
