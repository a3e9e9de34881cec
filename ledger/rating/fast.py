"""Works out whole lists: by the short cuts where they hold, and otherwise by the plain rule.

They do not hold for solving, whose arithmetic is in fractions, nor for a number beyond `packed.LIMIT`, which raises
`OverflowError` before any sum can overflow. They are imported here alone, and late, since NumPy is slow to load.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress

from ledger.rating import readable
from ledger.rating.contest import Outcome
from ledger.rating.listing import ListedRow
from ledger.rating.period import Period
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import Closing, Contests, PeriodChange, StateTable, WholeList

# Those that the short cuts are tested against. A new engine goes by the plain rule until it is added here.
ENGINES = {1, 2}


def outcomes(period: Period, contests: Contests, players: Collection[int]) -> dict[int, list[Outcome]]:
    if period.engine in ENGINES and period.edition.method == "elo":
        from ledger.rating.fide.arrays.tally import Tally

        with suppress(OverflowError):
            return Tally(contests).outcomes(players)
    return readable.outcomes(contests, players)


def close(period: Period, latest: StateTable, contests: Contests) -> Closing:
    if period.engine in ENGINES and period.edition.method == "elo":
        from ledger.rating.fide.arrays import closing

        with suppress(OverflowError):
            return closing.close(period, latest, contests)
    return readable.close(period, latest, contests)


def whole_list(
    period: Period,
    rating_states: StateTable,
    period_changes: PlayerTable[PeriodChange],
    birth_years: Mapping[int, int | None],
    previous: PlayerTable[ListedRow],
) -> WholeList:
    if period.engine in ENGINES and period.edition.method == "elo":
        from ledger.rating.fide.arrays import listing

        with suppress(OverflowError):
            return listing.whole_list(period, period.edition, rating_states, period_changes, birth_years, previous)
    return readable.whole_list(period, rating_states, period_changes, birth_years, previous)
