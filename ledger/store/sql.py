"""Bulk reads and writes, in pieces that both databases take."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, Table, func

T = TypeVar("T")
KEYS_PER_QUERY = 5000
KEYS_NOT_WORTH_A_COUNT = 250_000
ROWS_PER_PAGE = 2000
SHARE_READ_WHOLE = 0.3
ROWS_PER_WRITE = 20_000


def batches(items: Iterable[T], size: int = KEYS_PER_QUERY) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def pages(connection: Connection, rows: Select[*tuple[Any, ...]], **values: object) -> Iterator[Sequence[Any]]:
    """In the order of the first column, which is a key. Outside a transaction, a writer can pass after each page."""
    key = rows.selected_columns[0]
    query = first = rows.order_by(key).limit(ROWS_PER_PAGE)
    while len(page := connection.execute(query, values).all()) == ROWS_PER_PAGE:
        yield page
        query = first.where(key > page[-1][0])
    yield page


def is_much_of(connection: Connection, wanted: int, rows: Select[*tuple[Any, ...]], **values: object) -> bool:
    """Whether reading all the rows is quicker than asking for so many of them by key."""
    if not KEYS_PER_QUERY < wanted < KEYS_NOT_WORTH_A_COUNT:
        return wanted > KEYS_PER_QUERY
    count = rows.with_only_columns(func.count(), maintain_column_froms=True)
    return wanted >= SHARE_READ_WHOLE * connection.execute(count, values).scalar_one()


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
