"""Bulk reads and writes, in pieces that both databases take."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection, Table

T = TypeVar("T")
KEYS_PER_QUERY = 5000
ROWS_PER_WRITE = 20_000


def batches(items: Iterable[T], size: int = KEYS_PER_QUERY) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(
    connection: Connection, table: Table, rows: Iterable[tuple[object, ...]], on_conflict: str = ""
) -> None:
    """Tuples in the order of the table's columns go straight to the driver, which is some three times as fast."""
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    statement = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join([mark] * len(table.columns))}) {on_conflict}"
    for batch in batches(rows, ROWS_PER_WRITE):
        connection.exec_driver_sql(statement, batch)
