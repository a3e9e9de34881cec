"""A list that has been worked out, and may be published next."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from ledger.events.lists import ChangedRows
from ledger.rating.listing import ListedRow
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import StateTable


class ComputedList(NamedTuple):
    """A list worked out from the state, with the periods that had to be worked out again for it."""

    asked: tuple[object, ...]
    size: int
    changed: PlayerTable[ListedRow]
    columns: ChangedRows  # the same, as an event holds them
    digest: str
    reworked: Mapping[date, StateTable]
    uncorrected: StateTable | None  # the list before, worked out again without its corrections; not in a replay
