"""What the rules remember of a player, and what they rate."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.events.results import GUEST, Report
from ledger.events.tournaments import Registration
from ledger.rules.editions import Edition

Exact = int | Fraction
HUNDREDTHS = 100  # scores and unrounded changes are counted in hundredths of a point
WIN, DRAW, LOSS = 100, 50, 0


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


class RatingState(NamedTuple):
    """A player in one pool, as of one list."""

    rating: int | None = None
    total_games: int = 0
    peak: int = 0  # the highest rating published
    last_rated: date | None = None  # the last list that counted a game
    results: tuple[NewcomerResult, ...] = ()  # while unrated


UNRATED = RatingState()
RatingStates = Mapping[int, RatingState]  # by player


class Contest(NamedTuple):
    """A tournament, or one part of a long event. A seat is a place in its roster, counted from 0."""

    code: str
    part: int
    in_parts: bool
    start: date
    end: date
    registration: Registration
    edition: Edition
    engine: int
    players: Sequence[int]  # by seat, with each duplicate under the id that survives
    report: Report

    def identity(self, seat: int) -> int:
        """Tells people apart. A guest has no id, and gets a negative number made from the part and the seat."""
        player = self.players[seat]
        return player if player != GUEST else -(self.part * 1_000_000 + seat)
