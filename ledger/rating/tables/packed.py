"""A table of players as NumPy arrays, in id order. It turns into Python's own values only where those are asked for."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from ledger.events.lists import Status
from ledger.rating.tables.table import PlayerTable, V

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Every rating and count is under this, coming in and going out. The largest product is K × 100 × games, with K at most
# 1,000 by the rule book's own bounds, so it would take over 10**13 games to fill 64 bits.
LIMIT = 2**24
NONE = -(2**31)  # stands for None. No sum of a few numbers within the limit can be taken for it
STATUSES: tuple[Status, ...] = get_args(Status)


class PackedTable(PlayerTable[V]):
    def __init__(self, blank: V, players: Ints, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.blank, self.players = blank, players
        self.arrays = {name: arrays[name] for name in blank._fields}

    @cached_property
    def ids(self) -> Sequence[int]:  # type: ignore[override]
        return list(self.players.tolist())

    @cached_property
    def columns(self) -> dict[str, Sequence[Any]]:  # type: ignore[override]
        return {name: _unpacked(name, array) for name, array in self.arrays.items()}

    def __len__(self) -> int:
        return len(self.players)

    def __getitem__(self, player: int) -> V:
        place = bisect_left(self.players.data, player)
        if place == len(self) or self.players.item(place) != player:
            raise KeyError(player)
        return self.blank._make([_value(name, array.item(place)) for name, array in self.arrays.items()])

    def __or__(self, later: PlayerTable[V]) -> PlayerTable[V]:
        return _merged(self, later)

    def __ror__(self, earlier: PlayerTable[V]) -> PlayerTable[V]:
        return _merged(earlier, self)

    def find(self, players: Ints) -> tuple[Ints, Flags]:
        """Where each player is or would go, and whether they are there."""
        places = np.searchsorted(self.players, players)
        if not self:
            return places, np.zeros(len(players), np.bool_)
        return places, self.players.take(places, mode="clip") == players

    def of_players(self, players: Ints, *fields: str) -> list[Ints]:
        """The fields named, for each of the players. They are blank for one who is not on the table."""
        places, found = self.find(players)
        columns = [_packed(name, [getattr(self.blank, name)]).repeat(len(players)) for name in fields]
        for name, column in zip(fields, columns, strict=True):
            column[found] = self.arrays[name][places[found]]
        return columns

    def part(self, which: Flags) -> "PackedTable[V]":
        return self.in_id_order() if which.all() else self.at(np.flatnonzero(which))

    def at(self, places: Ints) -> "PackedTable[V]":
        return PackedTable(self.blank, self.players[places], {name: a[places] for name, a in self.arrays.items()})

    def only(self, players: Iterable[int]) -> "PackedTable[V]":
        places, found = self.find(np.array(sorted(set(players)), np.int64))
        return self.at(places[found])

    def differing(self, other: PlayerTable[V]) -> set[int]:
        if not isinstance(other, PackedTable):
            return super().differing(other)
        players, fields = np.union1d(self.players, other.players), self.blank._fields
        columns = zip(self.of_players(players, *fields), other.of_players(players, *fields), strict=True)
        return set(players[np.any([ours != theirs for ours, theirs in columns], axis=0)].tolist())

    def having(self, field: str) -> "PackedTable[V]":
        return self.part(self.arrays[field] != NONE)

    def keeping(self, *fields: str) -> "PackedTable[V]":
        blanks = {name: _packed(name, [value]).repeat(len(self)) for name, value in self.blank._asdict().items()}
        return PackedTable(self.blank, self.players, blanks | {name: self.arrays[name] for name in fields})

    def in_id_order(self) -> "PackedTable[V]":
        return PackedTable(self.blank, self.players, self.arrays)  # a copy, so that this one keeps no unpacked values


def packed(table: PlayerTable[V]) -> PackedTable[V]:
    if isinstance(table, PackedTable):
        return table
    if not isinstance(table.as_arrays, PackedTable):
        players = np.array(table.ids, np.int64)
        arrays = {name: _packed(name, column) for name, column in table.columns.items()}
        table.as_arrays = PackedTable(table.blank, players, arrays).at(np.argsort(players))
    return table.as_arrays


def numbers(values: Iterable[int | None]) -> Ints:
    given = list(values)
    if NONE in given:
        raise OverflowError("a number would be taken for None")
    return within_limit(np.array([NONE if value is None else value for value in given], np.int64))


def within_limit(array: Ints) -> Ints:
    if np.any((array >= LIMIT) | ((array <= -LIMIT) & (array != NONE))):
        raise OverflowError("a number is too large for the arrays")
    return array


def _merged(earlier: PlayerTable[V], later: PlayerTable[V]) -> PlayerTable[V]:
    if not earlier or not later:
        return earlier or later
    try:
        old, new = packed(earlier), packed(later)
    except OverflowError:
        return PlayerTable.__or__(earlier, later)
    places, found = old.find(new.players)
    room, added = places[~found], new.part(~found)
    players = np.insert(old.players, room, added.players)
    arrays = {name: np.insert(array, room, added.arrays[name]) for name, array in old.arrays.items()}
    places += np.cumsum(~found) - ~found  # each has moved up by those added before it
    for name, array in arrays.items():
        array[places] = new.arrays[name]
    return PackedTable(old.blank, players, arrays)


def _packed(field: str, values: Sequence[Any]) -> NDArray[Any]:
    match field:
        case "results" | "record":
            return np.fromiter(values, object, len(values))
        case "status":
            return numbers(status and STATUSES.index(status) for status in values)
        case "last_rated":
            return numbers(day and day.toordinal() for day in values)
    return numbers(values)


def _unpacked(field: str, array: NDArray[Any]) -> list[Any]:
    if field in ("status", "last_rated"):
        meanings = {stored: _value(field, stored) for stored in set(array.tolist())}
        return list(map(meanings.__getitem__, array.tolist()))
    values: list[Any] = array.tolist()
    if array.dtype != object:
        for place in np.flatnonzero(array == NONE).tolist():
            values[place] = None
    return values


def _value(field: str, stored: Any) -> Any:
    if stored == NONE:
        return None
    if field == "status":
        return STATUSES[stored]
    return date.fromordinal(stored) if field == "last_rated" else stored
