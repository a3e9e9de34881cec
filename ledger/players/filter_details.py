"""What a list can be filtered by, for every player: read from the log once, and then kept up with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from sqlalchemy import select

from ledger.events.members import MembersAmended
from ledger.events.players import (
    PlayerErased,
    PlayerMerged,
    PlayersAmended,
    PlayersDescribed,
    PlayersRegistered,
    PlayerUnmerged,
)
from ledger.events.titles import TitleAwarded, TitleRevoked
from ledger.store import log
from ledger.store.database import Database
from ledger.store.schema import events

_TYPES = [TitleAwarded.TYPE, TitleRevoked.TYPE] + [
    kind.TYPE
    for kind in (PlayersRegistered, PlayersAmended, PlayerErased, PlayerMerged, PlayerUnmerged, MembersAmended)
]


class FilterDetails(NamedTuple):
    federation: str | None = None
    sex: str | None = None
    birth_year: int | None = None


# Half a million players share a few thousand combinations.
_shared = cache(FilterDetails)


@dataclass(frozen=True)
class RegisterFilterDetails:
    head: tuple[int, str] = (0, "")  # the number and hash of the last event looked at
    version: str = ""  # the hash of the last event about players
    filter_details: Mapping[int, FilterDetails] = field(default_factory=dict)
    marked: frozenset[int] = frozenset()  # ever private or erased; `withheld` says who is now


def caught_up(known: RegisterFilterDetails, database: Database, head: tuple[int, str]) -> RegisterFilterDetails:
    """Only the events since `known` are read, unless another history has been restored in place of its own."""
    if known.head[0] and _hash_at(database, known.head[0]) != known.head[1]:
        known = RegisterFilterDetails()
    hashes = _player_events(database, known.head[0], head[0])
    version = hashes[max(hashes)] if hashes else known.version
    filter_details, marked = dict[int, FilterDetails](), set[int]()
    for seq in sorted(hashes):
        match log.read_event(database, seq):
            case PlayersDescribed(players=players):
                described = map(_shared, players.federation, players.sex, players.birth_year)
                filter_details.update(zip(players.id, described, strict=True))
                marked.update(id for id, private in zip(players.id, players.private, strict=True) if private)
            case PlayerErased(ids=ids):
                marked.update(ids)
    everyone = {**known.filter_details, **filter_details} if filter_details else known.filter_details
    return RegisterFilterDetails(head, version, everyone, known.marked | marked)


def _hash_at(database: Database, seq: int) -> str | None:
    with database.reading() as connection:
        found: str | None = connection.scalar(select(events.c.hash).where(events.c.seq == seq))
    return found


def _player_events(database: Database, after: int, up_to: int) -> dict[int, str]:
    query = select(events.c.seq, events.c.hash).where(events.c.seq.between(after + 1, up_to), events.c.type.in_(_TYPES))
    with database.reading() as connection:
        return {row.seq: row.hash for row in connection.execute(query)}
