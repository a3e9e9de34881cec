"""The three kinds of container that the state is kept in, held in memory.

Replay uses these. Commands use the store's subclasses, which read and write tables, so one fold serves both.
"""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from functools import reduce
from operator import or_
from typing import Any, Generic, NamedTuple, TypeVar

from ledger.rating.tables.table import PlayerTable

K = TypeVar("K", bound=int | str)
V = TypeVar("V")
R = TypeVar("R", bound=NamedTuple)

# So that reading a list takes no longer as the history grows. The cached tables depend on this number.
WHOLE_EVERY = 8
MERGES_KEPT = 2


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


class Layers(Generic[R]):
    """Values by player. A layer holds what changed on one list, or now and then everything. It is never rewritten."""

    def __init__(self, blank: R) -> None:
        self.blank = blank
        self.layers: dict[Layer, PlayerTable[R]] = {}
        self._merges: dict[tuple[Layer, ...], PlayerTable[R]] = {}

    def put(self, layer: Layer, values: PlayerTable[R]) -> None:
        self.layers[layer] = values

    def merged(self, layers: Sequence[Layer], players: Collection[int] | None = None) -> PlayerTable[R]:
        """Each player's value in the last of the layers that has one: everyone's, or at least those of `players`."""
        # Each publication asks for the layers that the one before it did, and one more.
        asked = tuple(layers)
        known = max((done for done in self._merges if asked[: len(done)] == done), key=len, default=())
        base = self._merges.get(known, PlayerTable(self.blank))
        if known == asked:
            return base
        if players is not None:
            return reduce(or_, self._read(asked[len(known) :], players), base.only(players))
        merged = self._merges[asked] = reduce(or_, self._read(asked[len(known) :], None), base)
        if len(self._merges) > MERGES_KEPT:
            del self._merges[next(iter(self._merges))]
        return merged

    def _read(self, layers: Sequence[Layer], players: Collection[int] | None) -> list[PlayerTable[R]]:
        return [self.layers[x] if players is None else self.layers[x].only(players) for x in layers]


def is_whole(position: int) -> bool:
    """Whether the layers of a pool's list, counted from 0, hold everything."""
    return position % WHOLE_EVERY == 0


def from_last_whole(lists: Sequence[V]) -> Sequence[V]:
    """Of a pool's lists from the first, those whose layers make up the last."""
    return lists[(len(lists) - 1) // WHOLE_EVERY * WHOLE_EVERY :]


class Rosters:
    """Which tournaments have had a player in any of their reports."""

    def __init__(self) -> None:
        self.rosters: list[tuple[str, Sequence[int]]] = []

    def add(self, code: str, players: Sequence[int]) -> None:
        self.rosters.append((code, array("q", players)))

    def codes(self, players: Collection[int]) -> set[str]:
        return {code for _, code in self.entries(players)}

    def entries(self, players: Collection[int]) -> set[tuple[int, str]]:
        """Each of the players with the code of each of their tournaments."""
        wanted = set(players)
        return {(player, code) for code, roster in self.rosters for player in wanted.intersection(roster)}


class Storage:
    """Hands out the containers, and remembers them by name."""

    is_replay = True  # a state is built in memory only to work the log out again

    def __init__(self) -> None:
        self.all_records: dict[str, Records[Any, Any]] = {}
        self.all_layers: dict[str, Layers[Any]] = {}
        self.rosters = Rosters()

    def records(self, name: str, key_type: type[K], value_type: type[V]) -> Records[K, V]:
        return self.all_records.setdefault(name, Records(key_type, value_type))

    def layers(self, name: str, blank: R) -> Layers[R]:
        return self.all_layers.setdefault(name, Layers(blank))

    def prove(self) -> None:
        """Refuse whatever has been read, or will be, that the events did not put there. In memory nothing else can."""
