"""Bulk reads and writes, in pieces that both databases take."""

import sqlite3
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


def tolerate_bad_text(connection: Connection) -> None:
    """A damaged SQLite file may hold text that is not UTF-8. Read it as bytes, so that a check can say where it is."""
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        driver.text_factory = _text_or_bytes


def _text_or_bytes(data: bytes) -> str | bytes:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def insert_rows(
    connection: Connection, table: Table, rows: Iterable[tuple[object, ...]], on_conflict: str = ""
) -> None:
    """Tuples in the order of the table's columns go straight to the driver, which is some three times as fast."""
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    insert = f"INSERT INTO {table.name} ({names})"
    for batch in batches(rows, ROWS_PER_WRITE):
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql(f"{insert} VALUES ({', '.join('?' * len(table.columns))}) {on_conflict}", batch)
        else:  # as an array for each column, since psycopg would send each row as a statement of its own
            arrays = ", ".join(f"%b::{column.type}[]" for column in table.columns)
            columns = tuple(map(list, zip(*batch, strict=True)))
            connection.exec_driver_sql(f"{insert} SELECT * FROM unnest({arrays}) {on_conflict}", [columns])
