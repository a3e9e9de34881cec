"""Which tournaments have had a player, kept in a table."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam, select

from ledger.events.results import GUEST
from ledger.projections.state.storage import Rosters
from ledger.store import schema
from ledger.store.checksums import Pairs, Proof
from ledger.store.sql import batches, insert_rows

PLAYERS_PER_PART = 1024  # the rosters are too many to prove whole
_rosters = schema.rosters.c
_ROSTERS_OF = select(schema.rosters).where(_rosters.player.in_(bindparam("players", expanding=True)))
_ROSTERS_BETWEEN = select(schema.rosters).where(
    _rosters.player >= bindparam("first"), _rosters.player < bindparam("end")
)


class StoredRosters(Rosters):
    def __init__(self, connection: Connection, proof: Proof) -> None:
        self._connection, self._proof = connection, proof
        self._unsaved: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, code: str, players: Sequence[int]) -> None:
        for player, _ in roster_rows(code, players):
            self._unsaved[player].append(code)

    def entries(self, players: Collection[int]) -> set[tuple[int, str]]:
        for first in set(map(_first_of_part, players)):
            self._proof.rests_on(_roster_part(first), _ROSTERS_BETWEEN, first=first, end=first + PLAYERS_PER_PART)
        unsaved = {(player, code) for player in players for code in self._unsaved.get(player, ())}
        return unsaved.union(*map(self._stored, batches(players)))

    def save(self) -> None:
        for batch in batches(sorted(self._unsaved)):
            new = sorted({(player, code) for player in batch for code in self._unsaved[player]} - self._stored(batch))
            for part, rows in roster_parts(new):
                self._proof.changed(part, (), rows)
            insert_rows(self._connection, schema.rosters, new)

    def _stored(self, players: list[int]) -> set[tuple[Any, ...]]:
        if not self._any_stored:
            return set()
        return set(map(tuple, self._connection.execute(_ROSTERS_OF, {"players": players}).all()))

    @cached_property
    def _any_stored(self) -> bool:
        """A backfill usually starts from none, and then asks about each of thousands of reports."""
        return self._connection.scalar(select(_rosters.player).limit(1)) is not None


def _first_of_part(player: int) -> int:
    return player - player % PLAYERS_PER_PART


def _roster_part(player: int) -> str:
    return f"rosters from player {_first_of_part(player)}"


def roster_parts(ordered: Pairs) -> Iterator[tuple[str, Pairs]]:
    return ((_roster_part(first), rows) for first, rows in groupby(ordered, lambda row: _first_of_part(row[0])))


def roster_rows(code: str, players: Iterable[int]) -> Iterator[tuple[int, str]]:
    return ((player, code) for player in players if player != GUEST)
