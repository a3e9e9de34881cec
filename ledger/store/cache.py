"""The state's containers, kept in tables. A command reads only the values that it asks for."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, select

from ledger.projections.state import state as projection
from ledger.projections.state.storage import K, Layers, R, Records, Storage, V
from ledger.store import schema
from ledger.store.checksums import Proof, damaged, sum_of, sum_rows
from ledger.store.database import Database
from ledger.store.sql import batches, insert_rows
from ledger.store.stored_layers import StoredLayers, layer_rows
from ledger.store.stored_rosters import StoredRosters, roster_parts, roster_rows
from ledger.store.stored_values import decoded, dumper

# The record that says which version of the state the tables hold, and up to which event.
STAMP = "stamp"
# A random mark that each rebuild renews, since it may change the tables without adding an event.
BUILD = "build"
_UPSERT = 'ON CONFLICT (kind, "key") DO UPDATE SET value = excluded.value'

_events, _records = schema.events.c, schema.records.c
_ALL_RECORDS = select(_records.key, _records.value).where(_records.kind == bindparam("kind"))
_SOME_RECORDS = _ALL_RECORDS.where(_records.key.in_(bindparam("keys", expanding=True)))
_STAMP_ROW = select(schema.records).where(_records.kind == STAMP, _records.key == STAMP)
_BUILD = select(_records.value).where(_records.kind == BUILD).scalar_subquery()
_EVENT_AND_BUILD = select(_events.seq, _events.hash, _BUILD)
_HEAD_AND_BUILD = _EVENT_AND_BUILD.order_by(_events.seq.desc()).limit(1)

Head = tuple[object, ...]  # the last event's number and hash, and the mark of the build


class StoredRecords(Records[K, V]):
    def __init__(self, connection: Connection, proof: Proof, name: str, key_type: type[K], value_type: type[V]) -> None:
        super().__init__(key_type, value_type)
        self._connection, self._proof, self._name = connection, proof, name
        self._asked: set[K] = set()
        self._changed: set[K] = set()
        self._read_all = False

    def get(self, key: K) -> V | None:
        if not (self._read_all or key in self._asked):
            self.many([key])
        return super().get(key)

    def many(self, keys: Iterable[K]) -> dict[K, V]:
        if not self._read_all:
            keys = list(keys)
            for batch in batches(sorted(set(keys) - self._asked)):
                self._proof.rests_on(self._name, _ALL_RECORDS, kind=self._name)
                self._keep(self._rows_of(batch))
                self._asked.update(batch)
        return super().many(keys)

    def all(self) -> list[V]:
        if not self._read_all:
            self._proof.rests_on(self._name, _ALL_RECORDS, kind=self._name)
            self._keep(self._connection.execute(_ALL_RECORDS, {"kind": self._name}).all())
            self._read_all = True
        return super().all()

    def put(self, key: K, value: V) -> None:
        super().put(key, value)
        self._asked.add(key)
        self._changed.add(key)

    def drop(self, key: K) -> None:
        super().drop(key)
        self._asked.add(key)
        self._changed.add(key)

    def save(self) -> None:
        for batch in batches(sorted(self._changed, key=str)):
            old = self._rows_of(batch)
            new = list(_record_rows(self._name, self.value_type, super().many(batch)))
            self._proof.changed(self._name, map(tuple, old), (row[1:] for row in new))
            if gone := [str(key) for key in batch if key not in self.values]:
                self._connection.execute(
                    delete(schema.records).where(_records.kind == self._name, _records.key.in_(gone))
                )
            insert_rows(self._connection, schema.records, new, _UPSERT)

    def _rows_of(self, keys: Iterable[K]) -> Sequence[Any]:
        return self._connection.execute(_SOME_RECORDS, {"kind": self._name, "keys": [*map(str, keys)]}).all()

    def _keep(self, rows: Sequence[Any]) -> None:
        try:
            texts = {self.key_type(key): text for key, text in rows}
        except ValueError as error:
            raise damaged("a value cannot be read") from error
        for key in self._asked.intersection(texts):
            del texts[key]
        self.values.update(zip(texts, decoded(self.value_type, texts.values()), strict=True))


class StoredStorage(Storage):
    is_replay = False

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self.proof = Proof(connection)
        self.rosters = StoredRosters(connection, self.proof)

    def prove(self) -> None:
        self.proof.demand()

    def records(self, name: str, key_type: type[K], value_type: type[V]) -> Records[K, V]:
        return self.all_records.setdefault(
            name, StoredRecords(self._connection, self.proof, name, key_type, value_type)
        )

    def layers(self, name: str, blank: R) -> Layers[R]:
        return self.all_layers.setdefault(name, StoredLayers(self._connection, self.proof, name, blank))

    def save(self, head: int) -> None:
        for container in (*self.all_records.values(), self.rosters):
            if isinstance(container, StoredRecords | StoredRosters):
                container.save()
        self.proof.save()
        insert_rows(self._connection, schema.records, [_stamp_row(head)], _UPSERT)


def is_current(connection: Connection, head: int) -> bool:
    """Whether the tables hold this release's state as of the last event."""
    return tuple(connection.execute(_STAMP_ROW).first() or ()) == _stamp_row(head)


def head_and_build(database: Database) -> Head:
    """One of these changes with every write, rebuild and restore."""
    with database.reading() as connection:
        return tuple(connection.execute(_HEAD_AND_BUILD).first() or ())


def has_only_grown(database: Database, since: Head) -> bool:
    """Whether that head is still in the log, and the tables have not been rebuilt since."""
    with database.reading() as connection:
        return tuple(connection.execute(_EVENT_AND_BUILD.where(_events.seq == since[0])).first() or ()) == since


def mark_new_build(connection: Connection) -> None:
    insert_rows(connection, schema.records, [(BUILD, BUILD, secrets.token_hex(8))], _UPSERT)


def table_rows(state: projection.State) -> dict[Table, Iterator[tuple[Any, ...]]]:
    """What the tables must hold for a state that is whole in memory."""
    storage = state.storage

    def records() -> Iterator[tuple[Any, ...]]:
        yield _stamp_row(state.head)
        for name, kept in storage.all_records.items():
            rows = list(_record_rows(name, kept.value_type, kept.values))
            yield from rows
            yield from sum_rows({name: sum_of(row[1:] for row in rows)})
        yield from sum_rows({part: sum_of(rows) for part, rows in roster_parts(rosters)})

    def layers() -> Iterator[tuple[Any, ...]]:
        for name, kept in storage.all_layers.items():
            for layer, values in kept.layers.items():
                yield from layer_rows(name, layer, values)

    rosters = sorted({row for code, players in storage.rosters.rosters for row in roster_rows(code, players)})
    return {schema.records: records(), schema.layers: layers(), schema.rosters: iter(rosters)}


def _stamp_row(head: int) -> tuple[str, str, str]:
    return STAMP, STAMP, f"version {projection.VERSION} at event {head}"


def _record_rows(name: str, value_type: Any, values: Mapping[Any, Any]) -> Iterator[tuple[str, str, str]]:
    for key, value in values.items():
        yield name, str(key), dumper(value_type)(value)
