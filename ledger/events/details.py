"""What a report says beyond what rating needs. No rating reads any of it."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from ledger.common.frozen import Frozen
from ledger.events.base import Columns, PlayerId, PlayerOrGuest, Sealed

# A position in a report's roster, and one in its games, both from 0.
Seat = Annotated[int, Field(ge=0)]
GameIndex = Annotated[int, Field(ge=0)]

# A column as one text, with commas between its items: "IRL,,NOR". Replay passes over it at almost no cost.
# It is empty if all its items are.
Numbers = Annotated[str, Field(pattern="^[0-9,]*$")]
Decimals = Annotated[str, Field(pattern=r"^(?:[0-9]+(?:\.[0-9]+)?)?(?:,(?:[0-9]+(?:\.[0-9]+)?)?)*$")]
Codes = Annotated[str, Field(pattern="^[A-Z ,]*$")]

# How a seat came to its player.
MatchedBy = Literal["ledger id", "FIDE id", "member code", "name and birth year", "name", "map", "added", "guest"]
MATCHED_BY: dict[str, MatchedBy] = {
    "L": "ledger id",
    "F": "FIDE id",
    "C": "member code",
    "Y": "name and birth year",
    "N": "name",
    "M": "map",
    "A": "added",
    "G": "guest",
}


def column(items: Iterable[object]) -> str:
    text = ",".join(["" if item is None else f"{item:f}" if type(item) is Decimal else str(item) for item in items])
    return text if text.strip(",") else ""


def texts_in(text: str, length: int) -> list[str | None]:
    return [item or None for item in text.split(",")] if text else [None] * length


def numbers_in(text: str, length: int) -> list[int | None]:
    return [int(item) if item else None for item in texts_in(text, length)]


class Seats(Frozen):
    """By seat, as the file gives them. A guest's id, federation, birth year, sex and title are in `Personal`."""

    matched_by: Codes = ""
    number: Numbers = ""  # the starting number
    id: Numbers = ""  # of whichever kind; `matched_by` says what it proved to be
    rating: Numbers = ""
    federation: Codes = ""
    birth_year: Numbers = ""
    sex: Codes = ""
    title: Codes = ""
    points: Decimals = ""  # the total, in the event's own scoring
    rank: Numbers = ""
    team_order: Numbers = ""  # the place in the team's list


class Personal(Columns):
    """Each text is a JSON object: a guest's particulars, or a member's date of birth, national records and spelling."""

    seat: tuple[Seat, ...]
    player: tuple[PlayerOrGuest, ...]
    text: tuple[Sealed, ...]


class Ranks(Columns):
    player: tuple[PlayerId, ...]
    rank: tuple[int, ...]


class Team(Frozen):
    name: str
    rank: int | None = None
    match_points: Decimal | None = None
    game_points: Decimal | None = None
    short_name: str | None = None
    strength: int | None = None


class UnplayedMatch(Frozen):
    """A team's bye, or a match that was forfeited whole. Teams are positions in `Details.teams`."""

    round: int
    team: int
    opponents: int | None
    result: Literal["+", "-", "x"]  # for `team`, with the letters of a game


class Details(Frozen):
    format: Literal["trf", "pgn", "sheet"]
    host: str | None = None
    place: str | None = None
    arbiter: Sealed | None = None
    deputies: tuple[Sealed, ...] = ()
    time_control: str | None = None
    coded_time_control: str | None = None  # in seconds, as 40/5400+30:1800+30
    scoring: tuple[tuple[str, Decimal], ...] = ()
    seats: Seats = Field(default_factory=Seats)
    personal: Personal | None = None
    other_ranks: Ranks | None = None  # with a long event's last part: of the members who played only in earlier ones
    bye_kinds: str = Field(default="", pattern="^[UFHZ+?]*$")  # a letter for each bye
    rounds_known: bool = True
    boards: Numbers = ""  # by game
    colours_unknown: tuple[GameIndex, ...] = ()
    dates: tuple[tuple[GameIndex, date], ...] = ()  # of the games that were not played on their round's date
    # Results that stand and are not rated, as White's and Black's TRF codes: "WL", "=0".
    awarded: tuple[tuple[GameIndex, Annotated[str, Field(pattern="^[10=WDL]{2}$")]], ...] = ()
    teams: tuple[Team, ...] = ()
    unplayed_matches: tuple[UnplayedMatch, ...] = ()
    other_records: tuple[str, ...] = ()  # the lines of a TRF that are kept as they came

    def matched_by(self, seats: int) -> list[MatchedBy | None]:
        return [MATCHED_BY.get(letter or "") for letter in texts_in(self.seats.matched_by, seats)]
