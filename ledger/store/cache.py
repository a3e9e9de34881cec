"""The state's containers, kept in tables. A command reads only the values that it asks for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from sqlalchemy import Connection, Executable, Table, bindparam, delete, select

from ledger.errors import StoreError
from ledger.events.results import GUEST
from ledger.projections.columns.table import PlayerTable
from ledger.projections.state import state as projection
from ledger.projections.state.storage import K, Layer, Layers, R, Records, Rosters, Storage, V
from ledger.store import schema
from ledger.store.sql import batches, insert_rows

# The record that says which version of the state the tables hold, and up to which event.
STAMP = "stamp"
_UPSERT = 'ON CONFLICT (kind, "key") DO UPDATE SET value = excluded.value'

_records, _layers, _rosters = schema.records.c, schema.layers.c, schema.rosters.c
_ALL_RECORDS = select(_records.key, _records.value).where(_records.kind == bindparam("kind"))
_SOME_RECORDS = _ALL_RECORDS.where(_records.key.in_(bindparam("keys", expanding=True)))
_WHOLE_LAYER = select(_layers.player, _layers.value).where(
    _layers.kind == bindparam("kind"), _layers.seq == bindparam("seq"), _layers.list_date == bindparam("list_date")
)
# In pages, so that a reader outside a transaction never holds writers up for long.
_LAYER_PAGE = _WHOLE_LAYER.where(_layers.player > bindparam("after")).order_by(_layers.player).limit(20_000)
_PART_OF_LAYER = _WHOLE_LAYER.where(_layers.player.in_(bindparam("players", expanding=True)))
_CODES = select(_rosters.code).where(_rosters.player.in_(bindparam("players", expanding=True))).distinct()


class StoredRecords(Records[K, V]):
    def __init__(self, connection: Connection, name: str, key_type: type[K], value_type: type[V]) -> None:
        super().__init__(key_type, value_type)
        self._connection, self._name = connection, name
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
            for batch in batches(set(keys) - self._asked):
                self._read(_SOME_RECORDS, keys=[str(key) for key in batch])
                self._asked.update(batch)
        return super().many(keys)

    def all(self) -> list[V]:
        if not self._read_all:
            self._read(_ALL_RECORDS)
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
        table = schema.records
        for batch in batches(str(key) for key in self._changed if key not in self.values):
            self._connection.execute(delete(table).where(table.c.kind == self._name, table.c.key.in_(batch)))
        changed = {key: self.values[key] for key in sorted(self._changed, key=str) if key in self.values}
        insert_rows(self._connection, table, _record_rows(self._name, self.value_type, changed), _UPSERT)

    def _read(self, query: Executable, **values: object) -> None:
        rows = self._connection.execute(query, {"kind": self._name, **values}).all()
        try:
            texts = {self.key_type(key): text for key, text in rows}
        except ValueError as error:
            raise _damaged() from error
        unknown = {key: text for key, text in texts.items() if key not in self._asked}
        self.values.update(zip(unknown, _decoded(self.value_type, unknown.values()), strict=True))


class StoredLayers(Layers[R]):
    def __init__(self, connection: Connection, name: str, blank: R) -> None:
        super().__init__(blank)
        self._connection, self._name = connection, name

    def put(self, layer: Layer, values: PlayerTable[R]) -> None:
        super().put(layer, values)
        insert_rows(self._connection, schema.layers, _layer_rows(self._name, layer, values))

    def _read(self, layers: Sequence[Layer], players: Collection[int] | None) -> list[PlayerTable[R]]:
        """Layers written in this transaction are the last ones, and still in memory."""
        stored = list(takewhile(lambda layer: layer not in self.layers, layers))
        texts: dict[int, str] = {}
        for layer in stored:
            which = {"kind": self._name, "seq": layer.seq, "list_date": layer.list_date.isoformat()}
            after = 0
            while players is None and (page := self._connection.execute(_LAYER_PAGE, {**which, "after": after}).all()):
                texts.update(iter(page))
                after = page[-1].player
            for batch in batches(players or ()):
                texts.update(iter(self._connection.execute(_PART_OF_LAYER, {**which, "players": batch}).all()))
        return [_decoded_table(self.blank, texts), *super()._read(layers[len(stored) :], players)]


class StoredRosters(Rosters):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unsaved: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, code: str, players: Sequence[int]) -> None:
        for player, _ in _roster_rows(code, players):
            self._unsaved[player].append(code)

    def codes(self, players: Collection[int]) -> set[str]:
        stored = (
            self._connection.scalars(_CODES, {"players": batch}) for batch in batches(players) if self._any_stored
        )
        return set().union(*stored, *(self._unsaved.get(player, ()) for player in players))

    def save(self) -> None:
        rows = ((player, code) for player in sorted(self._unsaved) for code in self._unsaved[player])
        insert_rows(self._connection, schema.rosters, rows, "ON CONFLICT DO NOTHING")

    @cached_property
    def _any_stored(self) -> bool:
        """A backfill usually starts from none, and then asks about each of thousands of reports."""
        return self._connection.scalar(select(_rosters.player).limit(1)) is not None


class StoredStorage(Storage):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self.rosters = StoredRosters(connection)

    def records(self, name: str, key_type: type[K], value_type: type[V]) -> Records[K, V]:
        return self.all_records.setdefault(name, StoredRecords(self._connection, name, key_type, value_type))

    def layers(self, name: str, blank: R) -> Layers[R]:
        return self.all_layers.setdefault(name, StoredLayers(self._connection, name, blank))

    def save(self, head: int) -> None:
        for container in (*self.all_records.values(), self.rosters):
            if isinstance(container, StoredRecords | StoredRosters):
                container.save()
        insert_rows(self._connection, schema.records, [_stamp_row(head)], _UPSERT)


def is_current(connection: Connection, head: int) -> bool:
    """Whether the tables hold this release's state as of the last event."""
    table = schema.records
    stamp = connection.execute(select(table).where(table.c.kind == STAMP, table.c.key == STAMP)).first()
    return tuple(stamp or ()) == _stamp_row(head)


def table_rows(state: projection.State) -> dict[Table, Iterator[tuple[Any, ...]]]:
    """What the tables must hold for a state that is whole in memory."""
    storage = state.storage

    def records() -> Iterator[tuple[Any, ...]]:
        yield _stamp_row(state.head)
        for name, kept in storage.all_records.items():
            yield from _record_rows(name, kept.value_type, kept.values)

    def layers() -> Iterator[tuple[Any, ...]]:
        for name, kept in storage.all_layers.items():
            for layer, values in kept.layers.items():
                yield from _layer_rows(name, layer, values)

    rosters = {row for code, players in storage.rosters.rosters for row in _roster_rows(code, players)}
    return {schema.records: records(), schema.layers: layers(), schema.rosters: iter(sorted(rosters))}


def _stamp_row(head: int) -> tuple[str, str, str]:
    return STAMP, STAMP, f"version {projection.VERSION} at event {head}"


def _record_rows(name: str, value_type: Any, values: Mapping[Any, Any]) -> Iterator[tuple[str, str, str]]:
    for key, value in values.items():
        yield name, str(key), _dumper(value_type)(value)


def _layer_rows(name: str, layer: Layer, values: PlayerTable[Any]) -> Iterator[tuple[Any, ...]]:
    dump, day = _dumper(_plain_type(values.blank)), layer.list_date.isoformat()
    ordered = values.in_id_order()
    return ((name, layer.seq, day, player, dump(own)) for player, own in zip(ordered, ordered.tuples(), strict=True))


def _roster_rows(code: str, players: Iterable[int]) -> Iterator[tuple[int, str]]:
    return ((player, code) for player in players if player != GUEST)


def _decoded(value_type: Any, texts: Collection[str]) -> list[Any]:
    try:
        values: list[Any] = _adapter(value_type).validate_json(f"[{','.join(texts)}]") if texts else []
    except (TypeError, ValueError) as error:
        raise _damaged() from error
    if len(values) != len(texts):
        raise _damaged()
    return values


def _decoded_table(blank: R, texts: Mapping[int, str]) -> PlayerTable[R]:
    columns: list[list[Any]] = [[] for _ in blank]
    for batch in batches(texts.values()):
        for column, values in zip(columns, zip(*_decoded(_plain_type(blank), batch), strict=True), strict=True):
            column += values
    return PlayerTable(blank, list(texts), columns)


@cache
def _plain_type(named: tuple[Any, ...]) -> Any:
    """The type of tuple with the same JSON as a named one, which is read without calling a constructor."""
    return tuple[*get_type_hints(type(named)).values()]  # type: ignore[misc]


@cache
def _adapter(value_type: Any) -> TypeAdapter[Any]:
    """For lists of the type. Making one takes a noticeable part of a command's time, so it also serves for writing."""
    return TypeAdapter(list[value_type])


def _dumper(value_type: Any) -> Callable[[Any], str]:
    to_json = _adapter(value_type).serializer.to_json
    return lambda value: to_json([value]).decode()[1:-1]


def _damaged() -> StoreError:
    return StoreError("The ledger's cached tables are damaged. `db rebuild` makes them again from the events.")
