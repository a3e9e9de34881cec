"""The layers of lists and rating states, kept in a table with a hash of each."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection, bindparam, select

from ledger.projections.state.storage import Layer, Layers, R
from ledger.rating.tables.table import PlayerTable
from ledger.store import schema
from ledger.store.checksums import Proof, damaged
from ledger.store.sql import batches, insert_rows
from ledger.store.stored_values import decoded, dumper, plain_type

_layers = schema.layers.c
_WHOLE_LAYER = select(_layers.player, _layers.value).where(
    _layers.kind == bindparam("kind"), _layers.seq == bindparam("seq"), _layers.list_date == bindparam("list_date")
)
_PART_OF_LAYER = _WHOLE_LAYER.where(_layers.player.in_(bindparam("players", expanding=True)))


class StoredLayers(Layers[R]):
    def __init__(self, connection: Connection, proof: Proof, name: str, blank: R) -> None:
        super().__init__(blank)
        self._connection, self._proof, self._name = connection, proof, name

    def put(self, layer: Layer, values: PlayerTable[R]) -> None:
        super().put(layer, values)
        insert_rows(self._connection, schema.layers, layer_rows(self._name, layer, values))

    def _read(self, layers: Sequence[Layer], players: Collection[int] | None) -> list[PlayerTable[R]]:
        """Layers written in this transaction are the last ones, and still in memory."""
        stored = list(takewhile(lambda layer: layer not in self.layers, layers))
        texts: dict[int, str] = {}
        for layer in stored:
            if players is None:
                texts.update(_whole(self._connection, self._name, layer))
                self._proof.checked((self._name, layer))
            else:
                texts.update(self._part(layer, players))
        return [_decoded_table(self.blank, texts), *super()._read(layers[len(stored) :], players)]

    def _part(self, layer: Layer, players: Collection[int]) -> Iterator[Any]:
        self._proof.rests_on_check((self._name, layer), partial(_whole, self._connection, self._name, layer))
        for batch in batches(players):
            yield from self._connection.execute(_PART_OF_LAYER, {**_which(self._name, layer), "players": batch}).all()


def layer_rows(name: str, layer: Layer, values: PlayerTable[Any]) -> Iterator[tuple[Any, ...]]:
    named: Any = type(values.blank)
    dump, day = dumper(plain_type(named)), layer.list_date.isoformat()
    ordered, checksum = values.in_id_order(), sha256()
    for batch in batches(zip(ordered, map(dump, ordered.tuples()), strict=True)):
        checksum.update(_lines(batch))
        yield from ((name, layer.seq, day, player, text) for player, text in batch)
    yield _checksum_kind(name), layer.seq, day, 0, checksum.hexdigest()


def _whole(connection: Connection, name: str, layer: Layer) -> dict[int, str]:
    """Checking a layer as it is read costs so little that every reader does it."""
    rows: Any = connection.execute(_WHOLE_LAYER.order_by(_layers.player), _which(name, layer)).all()
    texts: dict[int, str] = dict(rows)
    kept = connection.execute(_WHOLE_LAYER, _which(_checksum_kind(name), layer)).all()
    if [row.value for row in kept] != [sha256(_lines(texts.items())).hexdigest()]:
        raise damaged(f"{name} of {layer.list_date}")
    return texts


def _which(kind: str, layer: Layer) -> dict[str, object]:
    return {"kind": kind, "seq": layer.seq, "list_date": layer.list_date.isoformat()}


def _checksum_kind(name: str) -> str:
    return f"checksum of {name}"


def _lines(rows: Iterable[tuple[int, str]]) -> bytes:
    return "".join([f"{player} {text}\n" for player, text in rows]).encode()


def _decoded_table(blank: R, texts: Mapping[int, str]) -> PlayerTable[R]:
    columns: list[list[Any]] = [[] for _ in blank]
    for batch in batches(texts.values()):
        for column, values in zip(columns, zip(*decoded(plain_type(type(blank)), batch), strict=True), strict=True):
            column += values
    return PlayerTable(blank, list(texts), columns)
