"""A named tuple for each of many players, kept as columns.

Columns take less memory than an object for each player, and are read faster.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, filterfalse, repeat
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

V = TypeVar("V", bound=NamedTuple)
Values = tuple[Any, ...]  # those of a `V`, in a plain tuple


class PlayerTable(Mapping[int, V]):
    """It never changes. `blank` stands for a player who is not on it."""

    as_arrays: "PlayerTable[V] | None" = None  # kept here by `packed`, once it has been asked for

    def __init__(self, blank: V, ids: Sequence[int] = (), columns: Sequence[Sequence[Any]] = ()) -> None:
        self.blank, self.ids = blank, ids
        self.columns = dict(zip(blank._fields, columns or [()] * len(blank), strict=True))

    @classmethod
    def of(cls, blank: V, values: Mapping[int, Values]) -> "PlayerTable[V]":
        if isinstance(values, PlayerTable):
            return values
        return cls(blank, list(values), [list(map(itemgetter(at), values.values())) for at in range(len(blank))])

    def __getitem__(self, player: int) -> V:
        place = self._places[player]
        return self.blank._make([column[place] for column in self.columns.values()])

    def __contains__(self, player: object) -> bool:
        return player in self._places

    def __iter__(self) -> Iterator[int]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __or__(self, later: "PlayerTable[V]") -> "PlayerTable[V]":
        """With the later table's values in place of this one's."""
        if not self or not later:
            return self or later
        new = list(filterfalse(self._places.__contains__, later.ids))
        columns = [[*column, *new] for column in self.columns.values()]  # `new` only makes room here
        merged = PlayerTable(self.blank, [*self.ids, *new] if new else self.ids, columns)
        merged._places = self._places | dict(zip(new, count(len(self)))) if new else self._places
        places = list(map(merged._places.__getitem__, later.ids))
        for column, values in zip(columns, later.columns.values(), strict=True):
            for place, value in zip(places, values, strict=True):
                column[place] = value
        return merged

    def differing(self, other: "PlayerTable[V]") -> set[int]:
        """The players whose values are not the same on both tables."""
        ours, theirs = self.as_dict(), other.as_dict()
        return {player for player in {*ours, *theirs} if ours.get(player, self.blank) != theirs.get(player, self.blank)}

    def only(self, players: Iterable[int]) -> "PlayerTable[V]":
        """Those of the players who are on it."""
        return self._at([place for place in map(self._places.get, dict.fromkeys(players)) if place is not None])

    def having(self, field: str) -> "PlayerTable[V]":
        """The players for whom the field is not None."""
        return self._at([place for place, value in enumerate(self.columns[field]) if value is not None])

    def keeping(self, *fields: str) -> "PlayerTable[V]":
        """The same players, with every other field blank."""
        blanks = self.blank._asdict()
        columns = [column if name in fields else [blanks[name]] * len(self) for name, column in self.columns.items()]
        return PlayerTable(self.blank, self.ids, columns)

    def in_id_order(self) -> "PlayerTable[V]":
        if sorted(self.ids) == list(self.ids):
            return self
        return self._at(sorted(range(len(self)), key=self.ids.__getitem__))

    def tuples(self) -> Iterator[Values]:
        return zip(*self.columns.values(), strict=True)

    def as_dict(self) -> dict[int, V]:
        return dict(zip(self.ids, map(tuple.__new__, repeat(type(self.blank)), self.tuples()), strict=True))

    def _at(self, places: Sequence[int]) -> "PlayerTable[V]":
        ids, *columns = ([column[place] for place in places] for column in (self.ids, *self.columns.values()))
        return PlayerTable(self.blank, ids, columns)

    @cached_property
    def _places(self) -> dict[int, int]:
        return dict(zip(self.ids, count()))
