"""What the readers find in a file, before anything is compared with a ledger."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

# From White's side. Played: "1", "=", "0". Not played: "+" and "-" (forfeits), "d" (a draw without a move),
# "x" (both lose).
Result = Literal["1", "=", "0", "+", "-", "d", "x"]
PLAYED = "1=0"
Sex = Literal["M", "F"]


@dataclass(frozen=True, slots=True)
class Fault:
    """An error or a warning, with its place in the file."""

    message: str
    line: int | None = None
    player: str | None = None
    round: int | None = None

    def __str__(self) -> str:
        place = [self.line and f"line {self.line}", self.player, self.round and f"round {self.round}"]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.message}" if where else self.message


class Entrant(NamedTuple):
    """A player as a report names them. Every report gives an id, a name or both."""

    line: int
    id: int | None = None
    name: str | None = None
    rating: int | None = None
    federation: str | None = None
    birth_year: int | None = None
    sex: Sex | None = None
    title: str | None = None
    team: str | None = None
    points: Decimal | None = None  # the total that the file states, in the event's own scoring


class Game(NamedTuple):
    """A pairing with its result. `white` and `black` are positions in the report's entrants, from 0."""

    round: int
    white: int
    black: int
    result: Result
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Bye:
    round: int
    seat: int
    half_points: int


@dataclass(frozen=True, slots=True)
class Solution:
    """One solver's outcome. `seat` is a position in the report's entrants."""

    seat: int
    score: Decimal
    rounds: tuple[Decimal, ...] = ()
    minutes: Decimal | None = None


@dataclass(frozen=True, slots=True)
class ReportFile:
    """A tournament report: games or, for a solving event, solutions. With errors it must not be rated."""

    entrants: tuple[Entrant, ...] = ()
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    solutions: tuple[Solution, ...] = ()
    name: str | None = None
    place: str | None = None
    start: date | None = None
    end: date | None = None
    system: Literal["swiss", "round-robin", "match", "team"] | None = None
    time_control: str | None = None
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()

    @property
    def games_played(self) -> int:
        return sum(game.result in PLAYED for game in self.games)


@dataclass(frozen=True, slots=True)
class ListRow:
    """One player on a rating list. Without a rating the player is unrated."""

    line: int
    id: int
    name: str | None = None
    federation: str | None = None
    birth_year: int | None = None
    rating: int | None = None
    sex: Sex | None = None
    title: str | None = None
    k: int | None = None
    total_games: int | None = None
    status: Literal["active", "inactive", "preliminary"] = "active"
    fide_id: int | None = None
    # An unrated player's games so far against rated opponents: all three, or none.
    newcomer_games: int | None = None
    newcomer_score: Decimal | None = None
    newcomer_average: int | None = None


@dataclass(frozen=True, slots=True)
class ListFile:
    """The good rows of a rating list, and an error for each bad one."""

    rows: tuple[ListRow, ...]
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
