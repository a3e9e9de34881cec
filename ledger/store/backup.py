"""Copies of a ledger as SQLite files, made while others write."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import Refusal, StoreError
from ledger.formats.files import sync, sync_folder
from ledger.store import migrate
from ledger.store.database import Database


@contextmanager
def new_file(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """An empty file that only its owner can read. It takes the name `path` only if the block ends well."""
    if not replace:
        _require_free(path)
    if not path.absolute().parent.is_dir():
        raise Refusal(f"The folder {path.parent} does not exist. Create it, or name another place.")
    try:
        handle, name = tempfile.mkstemp(prefix=f"{path.name:.100}.", suffix=".partial", dir=path.parent)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        sync(partial, os.O_RDWR)
        if replace:
            partial.replace(path)
        else:
            _name(partial, path)
        sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{name}-journal").unlink(missing_ok=True)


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


def _name(partial: Path, path: Path) -> None:
    """A link fails where a rename would overwrite a file that appeared meanwhile. Not every disk has links."""
    try:
        os.link(partial, path)
    except OSError:
        _require_free(path)
        partial.rename(path)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and was left untouched. Name a new file.")
