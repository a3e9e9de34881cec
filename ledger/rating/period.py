"""A rating period, and the steps from a player's outcomes to the new rating that methods have in common."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.rating.contest import Outcome
from ledger.rating.rounding import rounded
from ledger.rating.values import HUNDREDTHS, Assigned, Candidacy, RatingState, RatingStates
from ledger.rules.editions import Edition, Pool, RuleBook


class Period(NamedTuple):
    pool: Pool
    list_date: date
    edition: Edition
    version: int  # of its method's arithmetic
    imported: bool  # an opening list
    compresses: bool
    lifted_from: RatingStates  # the standard list in force on the list's date, if the lift falls on it; else empty
    assigned: Mapping[int, Assigned]  # by player
    floors: Mapping[int, int] = {}  # that staff set from this list, by player
    changes_method: bool = False  # the list before is under another method
    changes_edition: bool = False  # or at least under another edition


class PeriodResult(NamedTuple):
    """Where a period left a player, and how."""

    rating_state: RatingState
    games: int = 0
    change: int = 0  # from the games
    adjustment: int = 0  # by the rules, or by an assigned rating


# A step's name, and where it leaves the player. `player explain` shows each step that moves the rating.
Step = tuple[str, PeriodResult]


def edition_for_list(book: RuleBook, pool: Pool, list_date: date) -> Edition:
    """Reading: the list's date picks the rounding, the floor and the way to a first rating.

    An opening list may be older than every edition, and is then read by the first.
    """
    return book.in_force(pool, list_date) or book.editions(pool)[0]


def rated_games(outcomes: Sequence[Outcome]) -> int:
    """B.02 (2017): n, the games of the period for which the player has a rating of their own."""
    return sum(outcome.games for outcome in outcomes if outcome.basis)


def starting_point(latest: RatingState, outcomes: Sequence[Outcome]) -> RatingState:
    """Rapid (2024): a player who is unrated in the pool enters it on the standard rating that their games used."""
    if latest.rating is None:
        for outcome in outcomes:
            if outcome.basis and outcome.basis.from_standard and outcome.games:
                return outcome.basis.rating_state
    return latest


def after_games(period: Period, start: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    """B.02 (2022): the changes of the whole period are added up, rounded once, and added to the rating."""
    games = rated_games(outcomes)
    hundredths = sum(outcome.change for outcome in outcomes)
    change = rounded(period.edition.rounding, hundredths, HUNDREDTHS)
    rating_state = RatingState(
        rating=(start.rating or 0) + change,
        total_games=start.total_games + games,
        peak=start.peak,
        last_rated=period.list_date if games else start.last_rated,
    )
    return PeriodResult(rating_state, games, change)


def as_newcomer(period: Period, candidacy: Candidacy, games: int) -> PeriodResult:
    """Reading, as FIDE's lists show: the games behind a first rating count towards the player's total."""
    results, rating, _ = candidacy
    if rating is None:
        return PeriodResult(RatingState(results=results), games)
    total_games = sum(result.games for result in results if result.counts)
    return PeriodResult(RatingState(rating, total_games, last_rated=period.list_date), games)
