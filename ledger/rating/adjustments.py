"""What can happen to a rating after the period's games."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from ledger.rating.period import Period, PeriodResult, Step
from ledger.rating.rounding import half_up
from ledger.rating.values import UNRATED, Assigned, RatingState
from ledger.rules.editions import Edition, PlayingRules


def steps(
    period: Period, player: int, latest: RatingState, result: PeriodResult, established_games: int = 0
) -> Iterator[Step]:
    """Reading, as FIDE's list of March 2024 shows: these follow the games, which gave `result`, in this order."""
    if period.compresses and result.rating_state.rating is not None:
        result = adjusted(result, compressed(period.edition, result.rating_state))
        yield "compression", result

    if period.lifted_from and latest.rating is not None:
        standard = period.lifted_from.get(player, UNRATED)
        result = adjusted(result, lifted(period.edition, result.rating_state, standard))
        yield "lift", result

    if player in period.assigned:
        assigned = with_assigned(period.list_date, result.rating_state, period.assigned[player], established_games)
        result = adjusted(result, assigned)
        yield "assignment", result

    if is_below_floor(period.edition, result.rating_state):
        yield "floor", PeriodResult(UNRATED, result.games, result.change)
    elif result.rating_state.rating is not None:
        yield "peak", result._replace(rating_state=with_peak(result.rating_state))


def compression_falls(edition: Edition, previous_list: date | None) -> bool:
    """March 2024: the compression happens once, on the first list of the edition that orders it."""
    return bool(edition.compression_below) and _is_first_list(edition, previous_list)


def compressed(edition: Edition, rating_state: RatingState) -> RatingState:
    """March 2024: a rating under the mark gains a share of its shortfall."""
    rating = rating_state.rating or 0
    shortfall = max(0, edition.compression_below - rating)
    return rating_state._replace(rating=rating + half_up(Fraction(edition.compression_share) * shortfall))


def lift_falls(edition: Edition, previous_list: date | None) -> bool:
    """October 2022: the lift of rapid and blitz ratings happens once, on the first list of its edition."""
    return (
        isinstance(edition, PlayingRules) and bool(edition.lift_to_standard) and _is_first_list(edition, previous_list)
    )


def lifted(edition: Edition, rating_state: RatingState, standard: RatingState) -> RatingState:
    """October 2022: an existing rating that is too far under the player's standard one is raised to that mark."""
    if standard.rating is None or not isinstance(edition, PlayingRules):
        return rating_state
    mark = standard.rating - edition.lift_to_standard
    return rating_state._replace(rating=max(rating_state.rating or 0, mark))


def with_assigned(
    list_date: date, rating_state: RatingState, assigned: Assigned, established_games: int
) -> RatingState:
    """Reading: unless its games are given, a rated player keeps their count, and anyone else is established."""
    if assigned.total_games is not None:
        total_games = assigned.total_games
    elif rating_state.rating is None:
        total_games = established_games
    else:
        total_games = rating_state.total_games
    return RatingState(assigned.rating, total_games, rating_state.peak, list_date)


def is_below_floor(edition: Edition, rating_state: RatingState) -> bool:
    """B.02.9 (2003) and B.02 (2024): such a player leaves the list, and starts again as a newcomer."""
    return bool(edition.floor) and rating_state.rating is not None and rating_state.rating < edition.floor


def with_peak(rating_state: RatingState) -> RatingState:
    """B.02 (2007 on): a rating that has once been published counts towards K for good."""
    return rating_state._replace(peak=max(rating_state.peak, rating_state.rating or 0))


def _is_first_list(edition: Edition, previous_list: date | None) -> bool:
    return previous_list is None or previous_list < (edition.effective or date.min)


def adjusted(result: PeriodResult, rating_state: RatingState) -> PeriodResult:
    before, after = result.rating_state.rating, rating_state.rating
    moved = 0 if before is None or after is None else after - before
    return PeriodResult(rating_state, result.games, result.change, result.adjustment + moved)
