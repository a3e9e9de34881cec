"""What working out a whole list takes and gives."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.rating.listing import ListedRow
from ledger.rating.period import PeriodResult
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import UNRATED, RatingState, RatingStates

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


def closing_of(latest: RatingStates, results: Mapping[int, PeriodResult]) -> Closing:
    changed = {p: result.rating_state for p, result in results.items() if result.rating_state != latest.get(p, UNRATED)}
    period_changes = {player: result[1:] for player, result in results.items() if result[1:] != NO_CHANGE}
    return Closing(PlayerTable.of(UNRATED, changed), PlayerTable.of(NO_CHANGE, period_changes))
