"""What the readers find in a file, before anything is compared with a ledger."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, Self

from ledger.events.details import Team, UnplayedMatch
from ledger.events.lists import Carried
from ledger.events.results import TeamMatch
from ledger.events.tournaments import System
from ledger.messages import Message

# From White's side. Played: "1", "=", "0". Not played: "+" and "-" (forfeits), "d" (a draw without a move),
# "x" (both lose).
Result = Literal["1", "=", "0", "+", "-", "d", "x"]
PLAYED = "1=0"
FOR_BLACK: dict[Result, Result] = {"1": "0", "0": "1", "+": "-", "-": "+"}  # the others are the same for both
# White's and Black's half points for each result.
HALF_POINTS = {"1": (2, 0), "=": (1, 1), "0": (0, 2), "+": (2, 0), "d": (1, 1), "-": (0, 2), "x": (0, 0)}
# Results that stand and are not rated, by White's and Black's TRF codes. W, D and L are games that count in the event
# alone. The others are an arbiter's penalties.
PENALTIES: dict[str, Result] = {"00": "x", "=0": "x", "0=": "x"}
AWARDED: dict[str, Result] = PENALTIES | {"WL": "+", "LW": "-", "DD": "d", "LL": "x"}
Sex = Literal["M", "F"]
ListStatus = Literal["active", "inactive", "preliminary"]
# As in a TRF: given by the pairing, a full point, a half point, absent. An older file's "+" is U or F.
ByeKind = Literal["U", "F", "H", "Z", "+"]


@dataclass(frozen=True, slots=True)
class Fault:
    """An error or a warning, with its place in the file."""

    message: str
    line: int | None = None
    player: str | None = None
    round: int | None = None
    routine: bool = False  # a warning about something that no rating depends on
    day: date | None = None  # of a game without a result, which may be still to come

    def __str__(self) -> str:
        place = [self.line and f"line {self.line}", self.player, self.round and f"round {self.round}"]
        where = ", ".join(part for part in place if part)
        return Message(f"{where}: ", self.message) if where else self.message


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
    number: int | None = None  # the starting number
    rank: int | None = None  # the final rank
    born: date | None = None
    national_id: str | None = None  # a member's code, or an id that stands beside FIDE's
    team_order: int | None = None  # the place in the team's list
    national_records: tuple[str, ...] = ()  # of a TRF, with the starting number and the name left blank


class Game(NamedTuple):
    """A pairing with its result. `white` and `black` are positions in the report's entrants, from 0."""

    round: int
    white: int
    black: int
    result: Result
    day: date | None = None
    board: int | None = None
    colours_known: bool = True
    # A result that stands and is not rated, as White's and Black's TRF codes: "WL", or a penalty such as "=0".
    # `result` is then the nearest of the letters for games not played.
    awarded: str | None = None

    def outcome(self, people: Sequence[Hashable]) -> Hashable:
        """Who scored what, and whether the game was played. `people` are by seat."""
        scores = zip((people[self.white], people[self.black]), HALF_POINTS[self.result], strict=True)
        return frozenset(scores), self.result in PLAYED

    def with_other_colours(self) -> Self:
        result, awarded = FOR_BLACK.get(self.result, self.result), self.awarded and self.awarded[::-1]
        return self._replace(white=self.black, black=self.white, result=result, awarded=awarded)


@dataclass(frozen=True, slots=True)
class Bye:
    round: int
    seat: int
    half_points: int
    kind: ByeKind | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """One match between two teams. Its seats are positions in the entrants of the whole file."""

    match: TeamMatch
    games: tuple[Game, ...]
    byes: tuple[Bye, ...]  # for boards that the other team left empty
    home: frozenset[int]  # the seats of the home team's players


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
    system: System | None = None
    time_control: str | None = None
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    format: Literal["trf", "pgn", "sheet"] = "sheet"
    host: str | None = None  # the federation
    arbiter: str | None = None
    deputies: tuple[str, ...] = ()
    coded_time_control: str | None = None
    # Points for W, D, L, A (absent), P (the pairing's bye), X (unknown), and for matches TW, TD, TL, TP and TG.
    # The last two are the match points and the game points for a team's bye.
    scoring: tuple[tuple[str, Decimal], ...] = ()
    rounds_known: bool = True  # if not, the games are numbered into rounds that were never played as such
    abroad: bool = False  # the file is of a kind that holds only members' games abroad
    teams: tuple[Team, ...] = ()
    unplayed_matches: tuple[UnplayedMatch, ...] = ()
    other_records: tuple[str, ...] = ()  # of a TRF: the lines that are kept and not read
    cards: tuple[Card, ...] = ()  # the games between teams, match by match, where they are listed one by one
    in_card_form: bool = False  # it is laid out by home and away teams, and not by colours

    @property
    def is_card(self) -> bool:
        """It is laid out as match cards, or all its games are of one match."""
        return self.in_card_form or [len(card.games) for card in self.cards] == [len(self.games)]

    @property
    def games_played(self) -> int:
        return sum(game.result in PLAYED for game in self.games)

    def with_only(self, kept: Sequence[int]) -> Self:
        """With those entrants alone, who are seated anew from 0. Every game and bye must be theirs."""
        seat_of = {old: new for new, old in enumerate(kept)}
        return replace(
            self,
            entrants=tuple(self.entrants[seat] for seat in kept),
            games=tuple(game._replace(white=seat_of[game.white], black=seat_of[game.black]) for game in self.games),
            byes=tuple(replace(bye, seat=seat_of[bye.seat]) for bye in self.byes),
        )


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
    status: ListStatus = "active"
    fide_id: int | None = None
    # An unrated player's games so far against rated opponents: all three, or none.
    newcomer_games: int | None = None
    newcomer_score: Decimal | None = None
    newcomer_average: int | None = None
    last_game: date | None = None
    member_code: str | None = None  # where the list has codes in place of ids; `id` is then 0
    possible_total: int | None = None  # games in a column that does not say whether they are all, or one period's
    carried: Carried | None = None  # what only some methods read


@dataclass(frozen=True, slots=True)
class ListFile:
    """The good rows of a rating list, and an error for each bad one."""

    rows: tuple[ListRow, ...]
    errors: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    headings: Mapping[str, str] = field(default_factory=dict)  # of a spreadsheet: the one taken for each field
