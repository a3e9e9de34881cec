"""Whole lists by a method's readable rules, a player at a time. These publish, and any arrays must equal them."""

from collections.abc import Collection, Mapping, Sequence, Set

from ledger.rating import listing
from ledger.rating.contest import Contests, Outcome
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.methods import method_of
from ledger.rating.period import Period, PeriodResult
from ledger.rating.tables.rows import digest
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import NO_CHANGE, Closing, PeriodChange, StateTable, WholeList, closing_of
from ledger.rating.values import UNRATED, RatingStates


def outcomes(period: Period, contests: Contests, players: Collection[int] | None = None) -> dict[int, list[Outcome]]:
    method = method_of(period.edition)
    return method.outcomes(method.prepare(contests), None if players is None else set(players))


def close(period: Period, latest: StateTable, contests: Contests) -> Closing:
    return close_after(period, latest, outcomes(period, contests))


def close_after(period: Period, latest: StateTable, played: Mapping[int, Sequence[Outcome]]) -> Closing:
    """For everyone who is known to the latest list, has played, or is assigned a rating."""
    method = method_of(period.edition)
    busy = {*played, *period.assigned, *period.floors}
    before = (latest if method.moves_idle_players(period) else latest.only(busy)).as_dict()
    players = sorted({*before, *busy})
    return closing_of(before, {p: method.settle(period, p, before.get(p, UNRATED), played.get(p, ())) for p in players})


def rating_states(period: Period, latest: StateTable, contests: Contests, players: Set[int]) -> RatingStates:
    """`close`, for some players."""
    method = method_of(period.edition)
    if not method.event_by_event:
        contests = [(contest, sources) for contest, sources in contests if not players.isdisjoint(contest.players)]
    played = outcomes(period, contests, players)
    return {p: method.settle(period, p, latest.get(p, UNRATED), played.get(p, ())).rating_state for p in players}


def whole_list(
    period: Period,
    rating_states: StateTable,
    period_changes: PlayerTable[PeriodChange],
    birth_years: Mapping[int, int | None],
    previous: PlayerTable[ListedRow],
) -> WholeList:
    method = method_of(period.edition)
    changes, before, rows = period_changes.as_dict(), previous.as_dict(), {}
    for player, rating_state in rating_states.in_id_order().as_dict().items():
        result = PeriodResult(rating_state, *changes.get(player, NO_CHANGE))
        shown = method.listing(period, rating_state, birth_years.get(player))
        row = listing.row(period, result, shown, before.get(player, REMOVED))
        if row != REMOVED:
            rows[player] = row
    changed = PlayerTable.of(REMOVED, listing.changed_rows(rows, before))
    return WholeList(PlayerTable.of(REMOVED, rows), changed, digest(period.pool, period.list_date, rows))
