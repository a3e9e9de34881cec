"""Whole lists in the fastest way: by the method's arrays where they serve, and otherwise by its readable rules."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from ledger.rating import readable
from ledger.rating.contest import Contests, Outcome
from ledger.rating.listing import ListedRow
from ledger.rating.method import Arrays
from ledger.rating.methods import method_of
from ledger.rating.period import Period
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import Closing, PeriodChange, StateTable, WholeList


def arrays_for(period: Period) -> Arrays | None:
    """A change of method touches every player, so it is left to the readable rules."""
    return None if period.changes_method else method_of(period.edition).arrays(period.version)


def outcomes(period: Period, contests: Contests, players: Collection[int]) -> dict[int, list[Outcome]]:
    if arrays := arrays_for(period):
        with suppress(OverflowError):
            return arrays.outcomes(contests, players)
    return readable.outcomes(period, contests, players)


def close(period: Period, latest: StateTable, contests: Contests) -> Closing:
    if arrays := arrays_for(period):
        with suppress(OverflowError):
            return arrays.close(period, latest, contests)
    return readable.close(period, latest, contests)


def whole_list(
    period: Period,
    rating_states: StateTable,
    period_changes: PlayerTable[PeriodChange],
    birth_years: Mapping[int, int | None],
    previous: PlayerTable[ListedRow],
) -> WholeList:
    if arrays := arrays_for(period):
        with suppress(OverflowError):
            return arrays.whole_list(period, rating_states, period_changes, birth_years, previous)
    return readable.whole_list(period, rating_states, period_changes, birth_years, previous)
