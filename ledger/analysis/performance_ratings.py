"""Tournament Performance Rating (TPR), and Complete Performance Rating (CPR) where TPR would be infinite."""

from dataclasses import dataclass
from math import log10
from typing import Literal

from ledger.errors import Refusal

# Wide enough for any player or engine, and narrow enough to catch 2,585 read as a decimal.
LOWEST_AVERAGE, HIGHEST_AVERAGE = 100, 4000


@dataclass(frozen=True)
class Performance:
    value: float
    kind: Literal["TPR", "CPR"]


def tpr(score: float, games: int, average: float) -> float:
    """The rating whose expected score against `average` is the score made. Needs 0 < score < games."""
    return average + 400 * log10(score / (games - score))


def cpr(score: float, games: int, average: float) -> float:
    """The rating R that equals the TPR once a draw against an opponent rated R is added to the games."""
    return average + (games + 1) / games * 400 * log10((score + 0.5) / (games - score + 0.5))


def performance(score: float, games: int, average: float) -> Performance:
    """TPR, or CPR for a perfect or zero score. Count only games played against rated opponents."""
    if games < 1:
        raise Refusal("A performance needs at least one game against a rated opponent.")
    if not 0 <= score <= games:
        raise Refusal(f"A score of {score:g} out of {games} is impossible. Count 1 for a win and 0.5 for a draw.")
    if not LOWEST_AVERAGE <= average <= HIGHEST_AVERAGE:
        raise Refusal(
            f"An average rating of {average:g} is outside {LOWEST_AVERAGE} to {HIGHEST_AVERAGE}. "
            "Leave unrated opponents out, and write the average without a thousands separator."
        )
    return tpr_or_cpr(score, games, average)


def tpr_or_cpr(score: float, games: int, average: float) -> Performance:
    """For figures from a report, which need no checks against mistyping."""
    if score in (0, games):
        return Performance(cpr(score, games, average), "CPR")
    return Performance(tpr(score, games, average), "TPR")
