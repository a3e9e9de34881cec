"""Compares the cached tables with the state that the events give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Any

from sqlalchemy import Connection, Table, select

from ledger.audit.problems import Damage, Problem
from ledger.common.progress import Progress
from ledger.common.text import words
from ledger.projections.state.state import State
from ledger.store import cache, schema
from ledger.store.database import Database
from ledger.store.sql import tolerate_bad_text

Row = tuple[Any, ...]
MOST_ROWS_NAMED = 20  # for each table, and for each list
_KEYED_BY_EVENT = ("adoptions", "merges", "openings", "assignments", "publications", "periods", "corrections")


@dataclass(frozen=True)
class Cached:
    """The tables at one moment. A layer never changes, so its many rows can be read later, without holding writers."""

    rows: Mapping[Table, Sequence[Row]]
    layers: frozenset[Row]  # kind, event and list date


def read_cached(connection: Connection) -> Cached:
    changing = (table for table in schema.CACHES if table is not schema.layers)
    layers = select(*schema.layers.c[:3]).distinct()
    return Cached(
        {table: list(map(tuple, connection.execute(select(table)))) for table in changing},
        frozenset(map(tuple, connection.execute(layers))),
    )


def cache_problems(
    database: Database, cached: Cached, state: State, texts: Mapping[str, str], progress: Progress
) -> Iterator[Problem]:
    expected = cache.table_rows(state)
    names = ((player.id, texts.get(player.name or "", "")) for player in state.players.all())
    expected[schema.records] = chain(
        expected[schema.records], (row for row in cached.rows[schema.records] if row[0] == cache.BUILD)
    )
    expected[schema.name_words] = ((word, id) for id, name in names for word in words(name))
    for table, rows in cached.rows.items():
        yield from _compared(table, rows, expected[table])
    surplus = set(cached.layers)
    for layer, expected_rows in groupby(expected[schema.layers], key=lambda row: row[:3]):
        surplus.discard(layer)
        progress(len(cached.layers) - len(surplus), len(cached.layers))
        yield from _compared(schema.layers, _stored_layer(database, layer), expected_rows)
    for kind, seq, day in sorted(surplus, key=str):
        message = f"The cache has {kind} for a list of {day} that the entries do not give."
        yield Damage(seq if isinstance(seq, int) else None, message)


def _stored_layer(database: Database, layer: Row) -> list[Row]:
    query = select(schema.layers).where(*(c == value for c, value in zip(schema.layers.c[:3], layer, strict=True)))
    with database.reading() as connection:
        tolerate_bad_text(connection)
        return list(map(tuple, connection.execute(query).all()))


def _compared(table: Table, stored: Iterable[Row], expected: Iterable[Row]) -> Iterator[Problem]:
    have, want, width = set(stored), set(expected), len(table.primary_key)
    if have == want:
        return
    surplus, lacking = {row[:width] for row in have - want}, {row[:width] for row in want - have}
    keys = sorted(surplus | lacking, key=str)
    for key in islice(keys, MOST_ROWS_NAMED):
        event, what = _subject(table, key)
        fault = "is missing" if key not in surplus else "differs from the entries" if key in lacking else "has no entry"
        yield Damage(event, f"In the cache, {what} {fault}.")
    if len(keys) > MOST_ROWS_NAMED:
        yield Damage(_subject(table, keys[-1])[0], f"In the cached {table.name}, {len(keys):,} rows in all are wrong.")


def _subject(table: Table, key: Row) -> tuple[int | None, str]:
    """The event that a row comes from, where there is just one, and the row in words."""
    if table is schema.layers:
        kind, seq, day, player = key
        return seq, f"the {str(kind).removesuffix('s')} of player {player} on the list of {day}"
    if table is schema.rosters:
        return None, f"the place of player {key[0]} in {key[1]}"
    if table is schema.name_words:
        return None, f"a search word for player {key[1]}"
    kind, name = key
    if kind == cache.STAMP:
        return None, "the note of its release and last entry"
    return int(name) if kind in _KEYED_BY_EVENT and str(name).isdecimal() else None, f"the record {name} of {kind}"
