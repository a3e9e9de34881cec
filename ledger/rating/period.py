"""Closing a period: each player's outcomes are summed, rounded once, and added to the latest rating."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.projections.columns.table import PlayerTable, Values
from ledger.rating import methods
from ledger.rating.outcomes import Outcomes, by_player, totals, with_k_limited
from ledger.rating.rounding import half_up, rounded
from ledger.rating.values import UNRATED, WIN, Exact, Outcome, RatingState, RatingStates
from ledger.rules.editions import Edition, PlayingEdition

# A history holds millions of ratings and changes. They share these objects, where each would otherwise have its own.
_SHARED = {number: number for number in range(-500, 4000)}


class Assigned(NamedTuple):
    """A rating from elsewhere."""

    rating: int
    total_games: int | None


class PeriodChange(NamedTuple):
    """What a period did to a player."""

    games: int = 0
    change: int = 0  # from the games
    adjustment: int = 0  # by the rules, or by an assigned rating


NO_CHANGE = PeriodChange()


class PeriodResult(NamedTuple):
    """The same, with where it left them."""

    rating_state: RatingState
    games: int = 0
    change: int = 0
    adjustment: int = 0

    @property
    def period_change(self) -> PeriodChange:
        return PeriodChange(self.games, self.change, self.adjustment)


class Closing(NamedTuple):
    changed: RatingStates  # those that differ from the latest list's
    period_changes: PlayerTable[PeriodChange]


@dataclass(frozen=True, slots=True)
class Period:
    list_date: date
    edition: Edition  # in force on the list date
    compresses: bool  # the edition's one-off compression falls on this list
    assigned: Mapping[int, Assigned]


def outcomes_of(tournaments: Iterable[methods.PreparedTournament]) -> list[Outcomes]:
    return with_k_limited([methods.outcomes(prepared) for prepared in tournaments])


def close(period: Period, latest: RatingStates, contests: Sequence[Outcomes]) -> Closing:
    """Most players stay rated and move by their games alone. That much of `settle` is done here, for speed."""
    edition, sums = period.edition, totals(contests)
    rounding, floor, list_date = edition.rounding, edition.floor, period.list_date
    played = latest.where(map(sums.__contains__, latest))
    ratings, games_before, peaks, *_ = played.columns.values()
    rating_states: dict[int, Values] = {}
    period_changes: dict[int, Values] = {}
    for player, rating, total_games, peak in zip(played, ratings, games_before, peaks, strict=True):
        games, total = sums[player]
        change = rounded(rounding, total, WIN)
        if games and rating is not None and (rating := rating + change) >= floor and not period.compresses:
            rating = _SHARED.get(rating, rating)
            rating_states[player] = rating, total_games + games, rating if rating > peak else peak, list_date, ()
            period_changes[player] = games, _SHARED.get(change, change), 0
    others = _touched_without_games(period, latest) | (sums.keys() - period_changes.keys())
    outcomes = by_player(contests, others)
    for player in sorted(others):
        before = latest.get(player, UNRATED)
        period_result = settle(period, before, outcomes.get(player, ()), period.assigned.get(player))
        rating_states[player], period_changes[player] = period_result.rating_state, period_result.period_change
        if period_result.rating_state == before:
            del rating_states[player]
    return Closing(PlayerTable.of(UNRATED, rating_states), PlayerTable.of(NO_CHANGE, period_changes))


def _touched_without_games(period: Period, latest: RatingStates) -> set[int]:
    """A newcomer's old results can reach a first rating without new ones: when one lapses, or the rules change."""
    lowest_untouched = max(period.edition.floor, period.edition.compression_below if period.compresses else 0)
    everyone = zip(latest, latest.columns["rating"], latest.columns["results"], strict=True)
    touched = {p for p, rating, results in everyone if results or (rating is not None and rating < lowest_untouched)}
    return touched | period.assigned.keys()


def settle(period: Period, latest: RatingState, outcomes: Sequence[Outcome], assigned: Assigned | None) -> PeriodResult:
    """The period's games, then the compression, then an assigned rating, then the floor."""
    period_result = after_games(period, latest, outcomes)
    rating_state, games, change, _ = period_result
    earned = rating_state.rating
    if earned is not None and period.compresses:
        rating_state = rating_state._replace(rating=compressed(period.edition, earned))
    if assigned:
        rating_state = _with_assigned(period, rating_state, assigned)
    rating, total_games, peak, last_rated, _ = rating_state
    if rating is None:
        return period_result
    if (floor := period.edition.floor) and rating < floor:
        return PeriodResult(UNRATED, games, change)
    if rating == earned and rating <= peak and not assigned:
        return period_result
    adjustment = 0 if earned is None else rating - earned
    return PeriodResult(RatingState(rating, total_games, max(peak, rating), last_rated), games, change, adjustment)


def after_games(period: Period, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    rating, total_games, peak, last_rated, _ = starting_point(latest, outcomes)
    if rating is None:
        return _as_newcomer(period, latest, outcomes)
    games = 0
    total: Exact = 0
    for outcome in outcomes:
        if outcome.basis:
            games += outcome.games
            total += outcome.change
    change = rounded(period.edition.rounding, total, WIN)
    rating_state = RatingState(rating + change, total_games + games, peak, period.list_date if games else last_rated)
    return PeriodResult(rating_state, games, change)


def starting_point(latest: RatingState, outcomes: Sequence[Outcome]) -> RatingState:
    """The latest rating state or, for a player who enters the pool on their standard rating, that one."""
    if latest.rating is not None:
        return latest
    return next((o.basis.rating_state for o in outcomes if o.basis and o.basis.from_standard and o.games), latest)


def compressed(edition: Edition, rating: int) -> int:
    return rating + half_up(Fraction(edition.compression_share) * max(0, edition.compression_below - rating))


def _as_newcomer(period: Period, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    results, rating, dropped = methods.candidacy(period.edition, period.list_date, latest.results, outcomes)
    games = sum(o.games for o in outcomes if o.result and (o.contest.code, o.contest.part) not in dropped)
    if rating is None:
        return PeriodResult(RatingState(results=results), games)
    return PeriodResult(RatingState(rating, sum(r.games for r in results if r.counts), 0, period.list_date), games)


def _with_assigned(period: Period, rating_state: RatingState, assigned: Assigned) -> RatingState:
    established = period.edition.newcomer_games if isinstance(period.edition, PlayingEdition) else 0
    known = established if rating_state.rating is None else rating_state.total_games
    total_games = known if assigned.total_games is None else assigned.total_games
    return RatingState(assigned.rating, total_games, rating_state.peak, period.list_date)
