"""Whole lists by the rules in `rating`, a player at a time. The short cuts must equal this, and fall back on it."""

from collections.abc import Collection, Iterator, Mapping, Set

from ledger.rating import listing, methods
from ledger.rating import period as rule
from ledger.rating.contest import Outcome
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.period import Period, PeriodResult
from ledger.rating.tables.rows import digest
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import NO_CHANGE, Closing, Contests, PeriodChange, StateTable, WholeList
from ledger.rating.values import UNRATED, RatingStates


def outcomes(contests: Contests, players: Collection[int]) -> dict[int, list[Outcome]]:
    return rule.outcomes_by_player(ratable(contests), set(players))


def close(period: Period, latest: StateTable, contests: Contests) -> Closing:
    before = latest.as_dict()
    return closing_of(before, rule.close(period, before, ratable(contests)))


def rating_states(period: Period, latest: StateTable, contests: Contests, players: Set[int]) -> RatingStates:
    """`close`, for some players."""
    theirs = outcomes(
        [(contest, sources) for contest, sources in contests if not players.isdisjoint(contest.players)], players
    )
    return {p: rule.settle(period, p, latest.get(p, UNRATED), theirs.get(p, ())).rating_state for p in players}


def whole_list(
    period: Period,
    rating_states: StateTable,
    period_changes: PlayerTable[PeriodChange],
    birth_years: Mapping[int, int | None],
    previous: PlayerTable[ListedRow],
) -> WholeList:
    changes, before, rows = period_changes.as_dict(), previous.as_dict(), {}
    for player, rating_state in rating_states.in_id_order().as_dict().items():
        result = PeriodResult(rating_state, *changes.get(player, NO_CHANGE))
        row = listing.row(period, result, birth_years.get(player), before.get(player, REMOVED))
        if row != REMOVED:
            rows[player] = row
    changed = PlayerTable.of(REMOVED, listing.changed_rows(rows, before))
    return WholeList(PlayerTable.of(REMOVED, rows), changed, digest(period.pool, period.list_date, rows))


def ratable(contests: Contests) -> Iterator[methods.PreparedTournament]:
    for contest, sources in contests:
        prepared = methods.prepare(contest, sources)
        if not isinstance(prepared, str):
            yield prepared


def closing_of(latest: RatingStates, results: Mapping[int, PeriodResult]) -> Closing:
    changed = {p: result.rating_state for p, result in results.items() if result.rating_state != latest.get(p, UNRATED)}
    period_changes = {player: result[1:] for player, result in results.items() if result[1:] != NO_CHANGE}
    return Closing(PlayerTable.of(UNRATED, changed), PlayerTable.of(NO_CHANGE, period_changes))
