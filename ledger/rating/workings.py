"""What a method shows of its working, in a form that is the same for all methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from ledger.rating.contest import Sources
from ledger.rating.pairings import Pairing
from ledger.rating.rounding import half_up
from ledger.rating.seating import Seating
from ledger.rating.values import Contest, Exact

WRONG_KIND = "its report is of the wrong kind for the pool"


class GameLine(NamedTuple):
    """A pairing, with its working or the reason that it does not count."""

    pairing: Pairing
    opponent_rating: Exact | None
    left_out: str | None
    gap: int | None = None
    counted_gap: int | None = None
    expected: Exact | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """A line of score against rating. It passes through (AveRat, AveSco)."""

    solvers: int
    ave_rat: Fraction
    ave_sco: Fraction
    var_rat: Fraction
    covar: Fraction
    fitted_slope: Fraction
    slope: Fraction  # after any correction
    correction: Literal["bounded", "winner"] | None

    @property
    def intercept(self) -> Fraction:
        return self.ave_sco - self.slope * self.ave_rat

    def expected(self, rating: int) -> Fraction:
        return self.slope * rating + self.intercept

    def performance(self, score: Fraction) -> Fraction:
        return Fraction(score - self.intercept, self.slope)


@dataclass(frozen=True)
class Prepared:
    """A contest with its ratings looked up. A method may add what it needs."""

    contest: Contest
    sources: Sources
    seating: Seating
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    # Why a game, by its place in the report, counts for neither player.
    left_out: Mapping[int, str] = field(default_factory=dict, kw_only=True)
    line: Line | None = field(default=None, kw_only=True)  # if one was fitted to the scores
    may_become_unratable: bool = field(default=False, kw_only=True)  # once the events before it are rated

    @property
    def opposition(self) -> Sequence[int | None]:
        """By seat, the rating at which a player counts as an opponent."""
        return self.seating.ratings


class NewcomerTerms(NamedTuple):
    """What a newcomer's results give so far, and what a rating needs."""

    needed: int
    figure: int | None  # None without results
    how: str  # the figure follows from the results, in whole sentences
    unit: Literal["game", "result"] = "game"  # of `needed`
    goal: Literal["first", "full"] = "first"
    against_rated: bool = False  # only games against rated players count
    conditions: str | None = None  # what a coming tournament needs, to count


class OpeningRow(NamedTuple):
    rating: int
    k: int | None
    total_games: int | None
    joined: int | None = None


def in_places(amount: int, divisor: int, places: int) -> str:
    """An amount from 0 up over its divisor, written with so many decimal places."""
    whole, rest = divmod(half_up(amount * 10**places, divisor), 10**places)
    return f"{whole}.{rest:0{places}}"
