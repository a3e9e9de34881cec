"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, StaticPool, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import StoreError
from ledger.store.schema import metadata

LOCK_WAIT_SECONDS = 60
WRITER_LOCK = 0x52_4C_45_44  # PostgreSQL's advisory lock; any fixed number serves
IN_MEMORY = ":memory:"
# A mistyped URL or one of libpq's keyword strings would otherwise become a file's name, password and all.
_MEANT_FOR_A_SERVER = re.compile(r"(?i)^postgres(ql)?(\+\w+)?(:|//)|(^|\s)(password|dbname)\s*=|^[^/\\:]{2,}:.*@")
# It is not quoted, since there is no telling which part of it is the password.
_NOT_A_URL = "The database is neither a file's path nor a URL such as postgresql://user:password@host:5432/name."
_BUSY = (sqlite3.SQLITE_BUSY, "55P03")  # lock_not_available
_FORBIDDEN = (sqlite3.SQLITE_READONLY, "42501", "25006")  # insufficient_privilege, read_only_sql_transaction
_DAMAGED = (sqlite3.SQLITE_CORRUPT, "42P01", "XX001", "XX002")  # undefined_table, data_corrupted, index_corrupted
_SQLITE_WRITER = ("query_only = OFF", "synchronous = EXTRA", "secure_delete = ON", "cache_spill = OFF")


class Database:
    """A SQLite file or a PostgreSQL database. Nothing is opened until a transaction begins."""

    def __init__(self, target: str | Path, *, create: bool = False) -> None:
        target = str(target).removeprefix("sqlite:///")
        if "://" not in target and _MEANT_FOR_A_SERVER.search(target):
            raise StoreError(_NOT_A_URL)
        self.path = None if "://" in target or target == IN_MEMORY else Path(target).expanduser()
        self._create = create
        self.name = without_password(target)
        self.on_sqlite = "://" not in target
        self._engine = _sqlite_engine(self.path, create) if self.on_sqlite else _postgresql_engine(target)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot. On SQLite it holds writers up, so long reads go in several."""
        with self._connected() as connection:
            if self.on_sqlite:
                # Not a read-only connection: that could not roll back the journal of a writer that was killed.
                connection.exec_driver_sql("PRAGMA query_only = ON")
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """The one writer's transaction. It is rolled back unless the caller commits it."""
        commits: list[Connection] = []
        with self._connected(commits) as connection:
            event.listen(connection, "commit", commits.append)
            if self.on_sqlite:
                for setting in _SQLITE_WRITER:
                    connection.exec_driver_sql(f"PRAGMA {setting}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                # At a stricter level the snapshot, and so the head, would date from before the lock was won.
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITER_LOCK})")
            yield connection

    @contextmanager
    def outside_a_transaction(self) -> Iterator[Connection]:
        """For VACUUM, which neither database runs inside one."""
        with self._connected() as connection:
            if self.on_sqlite:
                for setting in _SQLITE_WRITER:
                    connection.exec_driver_sql(f"PRAGMA {setting}")
                yield connection
                return
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connected(self, commits: list[Connection] | None = None) -> Iterator[Connection]:
        """A writer gives the list of the commits that it has begun, so that an error can say what became of it."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(self._explain(error, commits)) from error

    def _explain(self, error: DBAPIError, commits: list[Connection] | None) -> str:
        cause = without_password(
            str(error.orig).strip().splitlines()[0] if str(error.orig).strip() else "no reason given"
        )
        if self.path and not self.path.exists() and self._create:
            return f"{self.name} cannot be created ({cause}). Check that this account may write to its folder."
        if self.path and not self.path.exists():
            return f"There is no ledger at {self.name}. Start one with `init`, or name yours with --db."
        if self.path and self.path.is_dir():
            return f"{self.name} is a folder. Name the ledger's file with --db."
        if self.path and not os.access(self.path, os.R_OK):
            return (
                f"This account may not read {self.name}. Use the account that owns it, or ask its owner to share it "
                "with a group of yours (`chgrp`, then `chmod 640` to read or `chmod 660` to write)."
            )
        code = _code(error)
        if code == sqlite3.SQLITE_NOTADB:
            return f"{self.name} is not a ledger: it is not a SQLite database."
        if code in _BUSY:
            return f"{self.name} is busy: another command has held it for {LOCK_WAIT_SECONDS} seconds. Try again."
        if code in _FORBIDDEN:
            return f"This account may not do that in {self.name} ({cause}). Nothing was written."
        failed = f"The database {self.name} failed: {cause.rstrip('.')}."
        if code in _DAMAGED or (code == sqlite3.SQLITE_ERROR and self._lacks_a_table()):
            return f"{failed} It is damaged. Restore a sound backup or, if `audit export` can read it, that export."
        if commits and code != sqlite3.SQLITE_FULL:
            return f"{failed} It is not known whether this was recorded: look at `audit log` before giving it again."
        return failed if commits is None else f"{failed} Nothing was written."

    def _lacks_a_table(self) -> bool:
        """SQLite has no code of its own for a missing table."""
        with suppress(DBAPIError), self._engine.connect() as connection:
            return not metadata.tables.keys() <= set(inspect(connection).get_table_names())
        return False


def _code(error: DBAPIError) -> int | str | None:
    """SQLite's primary result code, or PostgreSQL's SQLSTATE. The messages depend on the version and the language."""
    if extended := getattr(error.orig, "sqlite_errorcode", None):
        return int(extended) & 0xFF
    return getattr(error.orig, "sqlstate", None)


def without_password(text: str) -> str:
    text = re.sub(r"(?s)(://[^:/]*):.*@", r"\1:***@", text)
    return re.sub(r"(?i)(password=)[^&]*", r"\1***", text)


def _sqlite_engine(path: Path | None, create: bool) -> Engine:
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}" if path else IN_MEMORY

    def connect() -> sqlite3.Connection:
        # Without an isolation level the driver begins no transaction of its own, so ours cover reads and DDL too.
        return sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)

    return create_engine("sqlite://", creator=connect, poolclass=NullPool if path else StaticPool)


def _postgresql_engine(target: str) -> Engine:
    try:
        url = make_url(target)
    except (ArgumentError, ValueError):
        raise StoreError(_NOT_A_URL) from None
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise StoreError(f"A ledger is a SQLite file or a postgresql:// URL, not {url.drivername}://.")
    if "@" in f"{url.host}{url.database}{list(url.query)}":
        raise StoreError("The URL has more than one @. In a password, write it as %40.")
    try:
        engine = create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
    except ImportError as error:
        raise StoreError('PostgreSQL needs the extra `postgres`: pip install ".[postgres]" in the checkout.') from error

    @event.listens_for(engine, "do_connect")
    def with_defaults(dialect: object, record: object, arguments: object, options: dict[str, Any]) -> None:
        options.setdefault("connect_timeout", 10)
        options["client_encoding"] = "utf8"

    return engine
