"""What rating takes and gives. Those made for each player are named tuples, which are small and quick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.events.results import Report
from ledger.events.tournaments import Registration
from ledger.projections.columns.table import PlayerTable
from ledger.rules.editions import Edition

Exact = int | Fraction
WIN, DRAW, LOSS = 100, 50, 0


class NewcomerResult(NamedTuple):
    """What an unrated player did in one event."""

    code: str
    end: date
    games: int
    score: Exact
    opponents_total: int  # the sum of their ratings
    figure: Exact
    round_robin: bool = False
    counts: bool = True  # False for a long event that does not qualify yet
    opponents: tuple[int, ...] = ()  # kept for a long event, whose parts qualify together


class RatingState(NamedTuple):
    """All that the rules remember of a player in one pool, as of one list."""

    rating: int | None = None
    total_games: int = 0
    peak: int = 0  # the highest rating published
    last_rated: date | None = None  # the last list that counted a game
    results: tuple[NewcomerResult, ...] = ()  # while unrated


UNRATED = RatingState()
RatingStates = PlayerTable[RatingState]


@dataclass(frozen=True, slots=True)
class Contest:
    """A report, or one part of a long event, as it is to be rated."""

    code: str
    part: int
    in_parts: bool
    start: date
    end: date
    registration: Registration
    edition: Edition  # in force at the start
    players: Sequence[int]  # by seat, with each duplicate under the id that survives
    report: Report


@dataclass(frozen=True, slots=True)
class Sources:
    """The lists that a contest is rated from: the one in force at its start, and each later one."""

    lists: Sequence[tuple[date, RatingStates]]
    standard: tuple[date, RatingStates] | None  # for a pool that starts from the standard list
    birth_years: Mapping[int, int | None]


class Basis(NamedTuple):
    """The rating that a player's own games are rated from, and the list that gives it."""

    rating_state: RatingState
    list_date: date
    from_standard: bool = False


class Outcome(NamedTuple):
    """One player's figures for one contest. A rated player has `basis` and `k`, a newcomer may have `result`."""

    contest: Contest
    seat: int
    basis: Basis | None
    k: Exact | None
    games: int
    score: Exact
    expected: Exact
    result: NewcomerResult | None = None

    @property
    def change(self) -> Exact:
        """In hundredths of a rating point."""
        return (self.k or 0) * (self.score - self.expected)
