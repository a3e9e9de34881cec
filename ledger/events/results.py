"""Reports: one event for each, with a roster and columns of seats. A seat is a position in the roster, from 0."""

from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from ledger.common.frozen import Frozen
from ledger.events.base import Columns, Event, PlayerOrGuest, Sealed, Sha256
from ledger.events.details import Details, Seat
from ledger.events.tournaments import TournamentEvent

# Stands in the roster for a visitor, who has no id.
GUEST = 0
# The numbers of guests who were given none start here.
UNNUMBERED = 1_000_000


class Games(Columns):
    round: tuple[int, ...]
    white: tuple[int, ...]  # seats, which the report checks: Pydantic's own bounds take twice as long
    black: tuple[int, ...]
    # One letter a game, from White's side. Played: 1 = 0. Not rated: + - (forfeits), d (drawn), x (both lose).
    result: str = Field(pattern="^[-1=0+dx]*$")


class Byes(Columns):
    round: tuple[int, ...]
    seat: tuple[Seat, ...]
    half_points: tuple[int, ...]


class Crosstable(Frozen):
    kind: Literal["games"] = "games"
    games: Games
    byes: Byes
    round_dates: tuple[tuple[int, date], ...] = ()
    points: tuple[Decimal, ...] = ()  # version 1 only: by seat, the totals that are now among the details


class Scoresheet(Frozen):
    """A solving event. Each array has an item for each seat, or is empty."""

    kind: Literal["solving"] = "solving"
    scores: tuple[Decimal, ...]
    rounds: tuple[tuple[Decimal, ...], ...] = ()
    minutes: tuple[Decimal | None, ...] = ()


class Guest(Frozen):
    seat: Seat
    name: Sealed | None
    rating: int | None
    number: int | None = Field(default=None, gt=0)  # in a long event: the same in each of the guest's parts


class Report(Frozen):
    roster: tuple[PlayerOrGuest, ...]
    guests: tuple[Guest, ...] = ()
    teams: tuple[str | None, ...] = ()  # by seat, or empty
    table: Crosstable | Scoresheet = Field(discriminator="kind")

    @model_validator(mode="after")
    def _seats_exist(self) -> Self:
        table, size = self.table, len(self.roster)
        if isinstance(table, Crosstable):
            seats = {*table.games.white, *table.games.black, *table.byes.seat}
            by_seat = [len(table.points) or size]
        else:
            seats = set()
            by_seat = [len(table.scores), len(table.rounds) or size, len(table.minutes) or size]
        if seats.difference(range(size)) or any(guest.seat >= size for guest in self.guests):
            raise ValueError("a seat is beyond the roster")
        if {*by_seat, len(self.teams) or size} != {size}:
            raise ValueError("a column by seat differs in length from the roster")
        return self

    def guest_numbers(self) -> dict[int, int]:
        """By seat. Guests who were stored without a number are told apart by their rating, and then by their order."""
        numbers: dict[int, int] = {}
        earlier: Counter[int] = Counter()
        for guest in self.guests:
            rating = guest.rating or 0
            numbers[guest.seat] = guest.number or UNNUMBERED * (rating + 1) + earlier[rating]
            earlier[rating] += not guest.number
        return numbers


class TeamMatch(Frozen):
    """The match that a card reports. It has a round, a day or both."""

    home: str
    away: str
    round: int | None = None
    day: date | None = None


class ResultsReported(TournamentEvent):
    """A whole tournament, which is its part 1, or one part of a long event. A match card is a part."""

    VERSION = 4  # 2 adds the details, 3 the guests' numbers, and 4 the match and accepted dates
    part: int = 1
    began: date | None = None  # None: with the tournament
    through: date | None = None  # None: to the tournament's end
    match: TeamMatch | None = None  # only for a match card
    upload: str | None = None  # since version 4: the id under which it arrived on the desk
    file: Sha256
    report: Report
    details: Details | None = None  # version 1 kept none
    accepted_dates: tuple[date, date] | None = None  # the file's first and last day, if far from the tournament's


class ResultsSubmitted(ResultsReported):
    TYPE = "results.submitted"


class ResultsCorrected(ResultsReported):
    TYPE = "results.corrected"
    reason: Sealed


class ResultsDetailed(Event):
    """New details for a report whose games stay as they are. It moves no rating, and is no correction."""

    TYPE = "results.detailed"
    VERSION = 2  # adds the other records of TRF26
    code: str
    report: int  # the event that holds the report
    file: Sha256
    details: Details


class ResultsKeptAsHistory(TournamentEvent):
    """An imported list has counted the games of the part on file, so no list rates them."""

    TYPE = "results.kept_as_history"
    part: int


class ResultsWithdrawn(TournamentEvent):
    TYPE = "results.withdrawn"
    VERSION = 3  # since 2, only a chairman may go against a decided appeal; 3 adds `alone`
    from_part: int = 1  # this part and all later ones
    alone: bool = False  # the part is a match card, and the later ones stay
    reason: Sealed
