"""What can happen to a rating after the period's games. `period.steps` gives the order."""

from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.rating.rounding import half_up
from ledger.rating.values import RatingState
from ledger.rules.editions import Edition, FideEdition


class Assigned(NamedTuple):
    """A rating from elsewhere."""

    rating: int
    total_games: int | None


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
    return edition.method == "elo" and bool(edition.lift_to_standard) and _is_first_list(edition, previous_list)


def lifted(edition: Edition, rating_state: RatingState, standard: RatingState) -> RatingState:
    """October 2022: an existing rating that is too far under the player's standard one is raised to that mark."""
    if standard.rating is None or edition.method != "elo":
        return rating_state
    mark = standard.rating - edition.lift_to_standard
    return rating_state._replace(rating=max(rating_state.rating or 0, mark))


def with_assigned(edition: Edition, list_date: date, rating_state: RatingState, assigned: Assigned) -> RatingState:
    """Reading: unless its games are given, a rated player keeps their count, and anyone else is established."""
    if assigned.total_games is not None:
        total_games = assigned.total_games
    elif rating_state.rating is None and isinstance(edition, FideEdition):
        total_games = edition.newcomer_games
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
