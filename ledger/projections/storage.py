"""The three kinds of container that the state is kept in, held in memory.

Replay uses these. Commands use the store's subclasses, which read and write tables, so one fold serves both.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

K = TypeVar("K", bound=int | str)
V = TypeVar("V")


class Records(Generic[K, V]):
    """Frozen values by key."""

    def __init__(self, key_type: type[K], value_type: type[V]) -> None:
        self.key_type: Callable[[str], Any] = key_type
        self.value_type = value_type
        self.values: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        return self.values.get(key)

    def many(self, keys: Iterable[K]) -> dict[K, V]:
        return {key: self.values[key] for key in keys if key in self.values}

    def all(self) -> list[V]:
        """In the order of their keys."""
        return [self.values[key] for key in sorted(self.values)]

    def put(self, key: K, value: V) -> None:
        self.values[key] = value

    def drop(self, key: K) -> None:
        self.values.pop(key, None)


class Layer(NamedTuple):
    seq: int  # the publication that wrote it
    list_date: date


class Layers(Generic[V]):
    """Values by player. A layer holds only what changed on one list, and is never rewritten."""

    def __init__(self, value_type: type[V]) -> None:
        self.value_type = value_type
        self.layers: dict[Layer, Mapping[int, V]] = {}

    def put(self, layer: Layer, values: Mapping[int, V]) -> None:
        self.layers[layer] = values

    def merged(self, layers: Sequence[Layer], players: Collection[int] | None = None) -> dict[int, V]:
        """Each player's value in the last of the layers that has one."""
        merged: dict[int, V] = {}
        for layer in layers:
            values = self.layers[layer]
            merged.update(values if players is None else {p: values[p] for p in players if p in values})
        return merged


class Rosters:
    """Which tournaments have had a player in any of their reports."""

    def __init__(self) -> None:
        self.rosters: list[tuple[str, Sequence[int]]] = []

    def add(self, code: str, players: Sequence[int]) -> None:
        self.rosters.append((code, players))

    def codes(self, players: Collection[int]) -> set[str]:
        wanted = set(players)
        return {code for code, roster in self.rosters if not wanted.isdisjoint(roster)}


class Storage:
    """Hands out the containers, and remembers them by name."""

    def __init__(self) -> None:
        self.all_records: dict[str, Records[Any, Any]] = {}
        self.all_layers: dict[str, Layers[Any]] = {}
        self.rosters = Rosters()

    def records(self, name: str, key_type: type[K], value_type: type[V]) -> Records[K, V]:
        return self.all_records.setdefault(name, Records(key_type, value_type))

    def layers(self, name: str, value_type: type[V]) -> Layers[V]:
        return self.all_layers.setdefault(name, Layers(value_type))
