"""What the checks look at, and what they find."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

Check = Literal[
    "duplicate", "two-places", "unlikely-score", "closed-group", "waived-notice", "unidentified-guests", "condition"
]


class Meeting(NamedTuple):
    """A game played, from one member's side."""

    round: int
    opponent: int  # 0 for a guest
    half_points: int
    rating: int | None
    opponent_rating: int | None
    unidentified: str | None = None  # the opponent's name, if that is a guest without an id


@dataclass(frozen=True)
class ScreenedEvent:
    """A tournament with all its parts, and its members under the ids that survive any merge."""

    code: str
    pool: str
    status: str
    start: date
    end: date
    place: str | None = None
    games: Mapping[int, list[Meeting]] = field(default_factory=dict)  # by player, in order of play
    scores: Mapping[int, Decimal] = field(default_factory=dict)  # by solver
    round_dates: Mapping[int, date] = field(default_factory=dict)
    match_days: Mapping[int, set[date]] = field(default_factory=dict)  # by player, from match cards

    @cached_property
    def players(self) -> set[int]:
        return {*self.games, *self.scores}

    @cached_property
    def rounds(self) -> set[int]:
        return {meeting.round for meetings in self.games.values() for meeting in meetings}

    def overlaps(self, other: "ScreenedEvent") -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True)
class People:
    names: Mapping[int, str] = field(default_factory=dict)
    unsettled: frozenset[int] = frozenset()  # juniors and players new to the list, whose ratings lag

    def label(self, player: int) -> str:
        return f"{self.names.get(player, 'Player')} ({player})"


@dataclass(frozen=True)
class ScreeningFlag:
    check: Check
    summary: str
    evidence: list[str]
    players: list[int] = field(default_factory=list)
    tournaments: list[str] = field(default_factory=list)  # the others involved
    chance: float | None = None  # of something as extreme in honest play, where there is a model of it
    excuse: str | None = None  # an ordinary explanation, which makes it a remark instead of a flag
