"""What the rules remember of a player, and what they rate."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.events.lists import Only
from ledger.events.results import Report
from ledger.events.tournaments import Registration
from ledger.rules.editions import Edition

Exact = int | Fraction
HUNDREDTHS = 100  # scores and unrounded changes are counted in hundredths of a point
WIN, DRAW, LOSS = 100, 50, 0
FIRST_VERSION = 1  # of every method's arithmetic, and of every opening list
WHOLE_REPORT = 0  # stands where a contest has the number of a part


class NewcomerResult(NamedTuple):
    """What an unrated player did in one event."""

    code: str
    end: date
    games: int
    score: Exact
    opponents_total: int  # the sum of their ratings
    ru: Exact  # the rating that the result stands for; in solving, the performance rating
    round_robin: bool = False
    counts: bool = True  # False for a long event that does not qualify yet
    opponents: tuple[int, ...] = ()  # kept for a long event, whose parts qualify together


class Candidacy(NamedTuple):
    """A newcomer's way to a first rating, as of one list."""

    results: tuple[NewcomerResult, ...]
    rating: int | None
    dropped: dict[tuple[str, int], str]  # why a contest of this period, by code and part, does not count


def totals(results: Sequence[NewcomerResult]) -> tuple[int, Exact, int]:
    """The games, the score and the sum of the opponents' ratings."""
    games = sum(result.games for result in results)
    score = sum(result.score for result in results)
    opponents_total = sum(result.opponents_total for result in results)
    return games, score, opponents_total


class UsChessRecord(NamedTuple):
    hundredths: int  # the rating; for an unrated player, a stated start or 0
    floor: int  # set by staff, or 0
    peak: int  # the highest established rating, rounded
    only: Only | None
    wins: int
    draws: int
    events: int  # of three games or more
    master_games: int


class IrishRecord(NamedTuple):
    hundredths: int  # the rating, which may be under the lowest that a list shows
    joined: int | None  # the year


class RatingState(NamedTuple):
    """A player in one pool, as of one list."""

    rating: int | None = None  # as a list shows it
    total_games: int = 0
    peak: int = 0  # the highest rating published
    last_rated: date | None = None  # the last list that counted a game
    results: tuple[NewcomerResult, ...] = ()  # while unrated
    record: UsChessRecord | IrishRecord | None = None  # what else a method that rates event by event remembers

    @property
    def hundredths(self) -> int:
        """The rating that the next event starts from, or 0 without one."""
        if self.rating is None:
            return 0
        return self.record.hundredths if self.record else self.rating * HUNDREDTHS


UNRATED = RatingState()
RatingStates = Mapping[int, RatingState]  # by player


class Assigned(NamedTuple):
    """A rating from elsewhere."""

    rating: int
    total_games: int | None


class Contest(NamedTuple):
    """A tournament, or one or more parts of a long event. A seat is a place in its roster, counted from 0."""

    code: str
    part: int  # the first, where it joins several
    in_parts: bool
    start: date
    end: date
    registration: Registration
    edition: Edition
    version: int  # of its method's arithmetic
    players: Sequence[int]  # by seat, with each duplicate under the id that survives
    report: Report
    is_last: bool = True  # it has the last part of a tournament that is fully reported
    is_card: bool = False  # of a single part
    joins: Sequence["Contest"] = ()  # the parts that it was made from, if several
    # Only for the whole report of an event that was rated in parts, which serves its newcomers alone: the last part.
    follows: "Contest | None" = None

    @property
    def parts(self) -> Sequence["Contest"]:
        return self.joins or [self]

    @property
    def order(self) -> tuple[date, date, str, int, bool]:
        """Reading: contests are taken by their end, start and code. A whole report comes just after its last part."""
        placed = self.follows or self
        return placed.end, placed.start, placed.code, placed.part, self.part == WHOLE_REPORT
