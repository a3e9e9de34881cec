"""Makes the tables of a new ledger, and never touches what is already there."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from ledger.common.file_modes import OWNER_ONLY
from ledger.errors import Refusal
from ledger.store import migrate, permissions
from ledger.store.database import Database
from ledger.store.schema import metadata


@contextmanager
def new_database(database: Database) -> Iterator[Connection]:
    """A writer's transaction with empty tables. Unless the caller commits it, nothing is left behind."""
    path = database.path
    existed = path is not None and path.exists()
    if path and not path.absolute().parent.is_dir():
        raise Refusal(f"The folder {path.parent} does not exist.", cause="no-ledger-folder")
    if path and existed and path.stat().st_size and not path.with_name(f"{path.name}-journal").exists():
        raise _occupied(database)
    if path and not existed:
        # SQLite would create it for everyone to read. If it cannot be created, the connection says why.
        with suppress(OSError):
            path.touch(OWNER_ONLY)
    try:
        with database.writing() as connection:
            tables = migrate.table_names(connection)
            if tables & {*metadata.tables, "alembic_version"} or (tables and database.on_sqlite):
                raise _occupied(database)
            if not database.on_sqlite and connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise Refusal(f"{database.name} cannot hold every name. Create it with ENCODING 'UTF8'.")
            if path and existed:
                permissions.keep_for_owner(path)
            migrate.migrate(connection)
            yield connection
    finally:
        if path and not existed and path.exists() and not path.stat().st_size:
            path.unlink()


def has_ledger(database: Database) -> bool:
    """Whether the place is taken, be it by a sound ledger or not."""
    if database.path:
        return database.path.exists() and database.path.stat().st_size > 0
    with database.reading() as connection:
        return "alembic_version" in migrate.table_names(connection)


def _occupied(database: Database) -> Refusal:
    return Refusal(f"{database.name} already exists, and was left untouched.", cause="ledger-exists")
