"""Connections and transactions, alike on SQLite and PostgreSQL."""

import os
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import StoreError
from ledger.messages import Message
from ledger.store.schema import metadata

LOCK_WAIT_SECONDS = 60
WRITER_LOCK = 0x52_4C_45_44  # PostgreSQL's advisory lock; any fixed number serves
IN_MEMORY = ":memory:"
OLDEST_SQLITE = (3, 32)  # earlier versions allow only 999 values in a statement
# A mistyped URL or one of libpq's keyword strings would otherwise become a file's name, password and all.
_MEANT_FOR_A_SERVER = re.compile(r"(?i)^postgres(ql)?(\+\w+)?(:|//)|(^|\s)(password|dbname)\s*=|^[^/\\:]{2,}:.*@")
# It is not quoted, since there is no telling which part of it is the password.
_NOT_A_URL = "The database is neither a file's path nor a URL such as postgresql://user:password@host:5432/name."
_AROUND_THE_HOSTS = re.compile(r"(?s)(.*?://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)")
_BUSY = (sqlite3.SQLITE_BUSY, "55P03")  # lock_not_available
_FORBIDDEN = (sqlite3.SQLITE_READONLY, "42501", "25006")  # insufficient_privilege, read_only_sql_transaction
_DAMAGED = (sqlite3.SQLITE_CORRUPT, "42P01", "XX001", "XX002")  # undefined_table, data_corrupted, index_corrupted
_SQLITE_WRITER = ("query_only = OFF", "synchronous = EXTRA", "secure_delete = ON", "cache_spill = OFF")


class Database:
    """A SQLite file or a PostgreSQL database. Nothing is opened until a transaction begins.

    Each transaction has a connection of its own. SQLite's driver refuses to let another thread use it.
    """

    def __init__(self, target: str | Path, *, create: bool = False) -> None:
        target = str(target).removeprefix("sqlite:///")
        if "://" not in target and _MEANT_FOR_A_SERVER.search(target):
            raise StoreError(_NOT_A_URL)
        self.path = None if "://" in target or target == IN_MEMORY else Path(target).expanduser()
        self._create = create
        self.name = without_password(target)
        self.on_sqlite = "://" not in target
        in_memory = f"file:{secrets.token_hex(16)}?mode=memory&cache=shared"
        uri = file_uri(self.path.absolute(), create) if self.path else in_memory
        self._engine = _sqlite_engine(uri) if self.on_sqlite else _postgresql_engine(target)
        # A database in memory lasts as long as one connection to it is open.
        self._memory = _connect_sqlite(uri) if target == IN_MEMORY else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One transaction. No writer can commit to a SQLite file until it ends, so long work reads a `snapshot`."""
        with self._connected() as connection:
            if self.on_sqlite:
                # Not a read-only connection: that could not roll back the journal of a writer that was killed.
                connection.exec_driver_sql("PRAGMA query_only = ON")
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator["Database"]:
        """A database in which a reading may take any time, and keeps no writer waiting.

        A SQLite file is copied into memory, so that no names reach another place on a disk. PostgreSQL needs no copy,
        because each of its readings is a snapshot.
        """
        if self.path is None:
            yield self
            return
        with closing(Database(IN_MEMORY)) as copy:
            copy.name = self.name
            self.copy_into(copy._memory)
            yield copy

    def copy_to_file(self, path: Path) -> None:
        """Of a SQLite ledger of any release. It is written from a snapshot, so that no writer waits for a slow disk."""
        try:
            with self.snapshot() as snapshot, closing(sqlite3.connect(path)) as copy:
                snapshot.copy_into(copy)
        except (sqlite3.Error, StoreError) as error:
            raise StoreError("No backup was made. ", error) from error

    def copy_into(self, target: Any) -> None:
        """Copy a SQLite database, page by page, into the database of a `sqlite3` connection."""
        with self.reading() as connection:
            # The first read takes the lock, or fails if the ledger stays busy. The copy itself would wait for ever.
            connection.exec_driver_sql("PRAGMA schema_version")
            source: Any = connection.connection.driver_connection
            try:
                source.backup(target)
            except sqlite3.Error as error:
                raise StoreError(f"Copying {self.name} failed: {error}.") from error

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
        if self._memory:
            self._memory.close()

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
            return Message(f"There is no ledger at {self.name}.", cause="no-ledger")
        if self.path and self.path.is_dir():
            return Message(f"{self.name} is a folder.", cause="ledger-is-a-folder")
        if self.path and not os.access(self.path, os.R_OK):
            return Message(f"This account may not read {self.name}.", cause="ledger-unreadable")
        code = _code(error)
        if code == sqlite3.SQLITE_NOTADB:
            return f"{self.name} is not a ledger: it is not a SQLite database."
        if code in _BUSY:
            return f"{self.name} is busy: another command has held it for {LOCK_WAIT_SECONDS} seconds. Try again."
        if code in _FORBIDDEN:
            return f"This account may not do that in {self.name} ({cause}). Nothing was written."
        failed = f"The database {self.name} failed: {cause.rstrip('.')}."
        if code in _DAMAGED or (code == sqlite3.SQLITE_ERROR and self._lacks_a_table()):
            return Message(f"{failed} It is damaged.", cause="damaged-database")
        if commits and code != sqlite3.SQLITE_FULL:
            return Message(f"{failed} It is not known whether this was recorded.", cause="commit-in-doubt")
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


def file_uri(path: PurePath, create: bool) -> str:
    """SQLite accepts no host in a URI, so the server of a Windows share goes into the path."""
    uri = re.sub("^file://(?!/)", "file:////", path.as_uri())
    return f"{uri}?mode={'rwc' if create else 'rw'}"


def _connect_sqlite(uri: str) -> sqlite3.Connection:
    # Without an isolation level the driver begins no transaction of its own, so ours cover reads and DDL too.
    connection = sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    # Otherwise VACUUM and large sorts would write names into the system's temporary folder.
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection


def _sqlite_engine(uri: str) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise StoreError(
            f"This Python has SQLite {found}, and a ledger needs {needed} or later. "
            "Install rating-ledger with a Python that has a newer SQLite."
        )
    return create_engine("sqlite://", creator=lambda: _connect_sqlite(uri), poolclass=NullPool)


def _postgresql_engine(target: str) -> Engine:
    # SQLAlchemy cannot read a list of hosts or a socket's folder, so libpq reads that part of the URL.
    _, before, hosts, after, _ = _AROUND_THE_HOSTS.split(target)
    try:
        url = make_url(before + after)
    except (ArgumentError, ValueError):
        raise StoreError(_NOT_A_URL) from None
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise StoreError(f"A ledger is a SQLite file or a postgresql:// URL, not {url.drivername}://.")
    if "@" in f"{hosts}{url.database}{list(url.query)}":
        raise StoreError("The URL has more than one @. In a password, write it as %40.")
    try:
        engine = create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
    except ImportError as error:
        raise StoreError('PostgreSQL needs the extra `postgres`: pip install ".[postgres]" in the checkout.') from error
    defaults = {"connect_timeout": 10, **_hosts_and_ports(hosts)}

    @event.listens_for(engine, "do_connect")
    def with_defaults(dialect: object, record: object, arguments: object, options: dict[str, Any]) -> None:
        options.update(defaults | options, client_encoding="utf8")

    return engine


def _hosts_and_ports(hosts: str) -> dict[str, Any]:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        found = conninfo_to_dict(f"postgresql://{hosts}")
    except (ProgrammingError, ValueError):
        raise StoreError(_NOT_A_URL) from None
    # If the @ was forgotten, the password is taken for a port, and libpq's error would quote it.
    if not re.fullmatch("[0-9,]*", str(found.get("port", ""))):
        raise StoreError(_NOT_A_URL)
    return found
