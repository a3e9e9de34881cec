"""What working out a whole list takes and gives."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.rating.contest import Sources
from ledger.rating.listing import ListedRow
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import Contest, RatingState

Contests = Sequence[tuple[Contest, Sources]]  # a period's, in the order in which they are rated
StateTable = PlayerTable[RatingState]


class PeriodChange(NamedTuple):
    """A `PeriodResult` without its rating state."""

    games: int = 0
    change: int = 0
    adjustment: int = 0


NO_CHANGE = PeriodChange()


class Closing(NamedTuple):
    changed: StateTable  # those that differ from the latest list's
    period_changes: PlayerTable[PeriodChange]  # nothing happened to anyone else


class WholeList(NamedTuple):
    rows: PlayerTable[ListedRow]
    changed: PlayerTable[ListedRow]  # in id order
    digest: str
