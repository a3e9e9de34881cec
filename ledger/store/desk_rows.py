"""The desk's own tables as a whole, for backups and compaction."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, insert, select

from ledger.events.accounts import AccountOpened
from ledger.store import migrate
from ledger.store.schema import LOG_AND_CACHES, events, metadata

DeskRows = Mapping[Table, Sequence[Mapping[str, Any]]]

_WRITERS = """
    SELECT DISTINCT grantee::regrole::text FROM pg_class, aclexplode(relacl)
    WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (0, relowner)
"""


def tables_in(connection: Connection) -> list[Table]:
    """A ledger from an older release has none of them."""
    present = migrate.table_names(connection)
    return [table for table in metadata.sorted_tables if table.name in present and table not in LOG_AND_CACHES]


def read(connection: Connection) -> DeskRows:
    return {
        table: [dict(row) for row in connection.execute(select(table)).mappings()] for table in tables_in(connection)
    }


def write(connection: Connection, rows: DeskRows) -> None:
    for table, own in rows.items():
        if own:
            connection.execute(insert(table), own)


def are_in_use(connection: Connection) -> bool:
    """Until an account is opened they are empty, and a backup needs no right to read them."""
    return connection.scalar(select(events.c.seq).where(events.c.type == AccountOpened.TYPE).limit(1)) is not None


def share_with_writers(connection: Connection) -> None:
    """After an upgrade on PostgreSQL, the roles that write must reach the new tables, or they could erase nobody."""
    if connection.dialect.name == "sqlite":
        return
    tables = ", ".join(table.name for table in tables_in(connection))
    for role in connection.exec_driver_sql(_WRITERS).scalars().all():
        grant = f"GRANT SELECT, INSERT, UPDATE, DELETE ON {tables} TO {role}"
        connection.exec_driver_sql(grant.replace("%", "%%"))
