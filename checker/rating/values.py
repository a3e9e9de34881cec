"""What the arithmetic is given, and what it gives."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from checker.entries import Json


class Contest(NamedTuple):
    """A tournament, one part of a long one, or several parts that were joined."""

    end: date
    start: date
    code: str
    part: int  # the first, if it has several
    registration: Json
    report: Json
    completes: bool = False  # it has the last part of a fully reported tournament
    card: bool = False  # a single match card


class Player(NamedTuple):
    rating: int
    total_games: int
    peak: int  # the highest rating published
    last_active: date | None  # None: imported as inactive
    preliminary: tuple[Fraction, ...] = ()  # a solver's figures, until they give a full rating


class Result(NamedTuple):
    """What an event gives a newcomer."""

    code: str
    end: date
    games: int
    score: Fraction
    average: Fraction
    opponents: frozenset[object] = frozenset()
    figure: int = 0  # under the rules of its start
    round_robin: bool = False
    counts: bool = True


class Move(NamedTuple):
    """What a period did to a player."""

    games: int = 0
    change: int = 0
    adjustment: int = 0


@dataclass(eq=False)
class RatingList:
    date: date
    players: dict[int, Player]
    results: dict[int, list[Result]]  # the newcomers'
    moves: dict[int, Move] = field(default_factory=dict)
    imported: bool = False
    method: str | None = None  # if it rates event by event
    records: dict[int, Any] = field(default_factory=dict)  # that method's own, also of some unrated players


def half_up(value: Fraction | int) -> int:
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def rounded(value: Fraction, method: str) -> int:
    return -half_up(-value) if value.numerator < 0 and method == "half-away-from-zero" else half_up(value)


def mean(values: Collection[Fraction | int]) -> Fraction:
    return Fraction(sum(values), len(values))
