"""A tournament's life as a state machine: its story is a list of steps, and its position is their fold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Literal

from ledger.events.tournaments import Registration
from ledger.rules.editions import Pool

Standing = Literal["good", "rejected", "declined", "cancelled"]
Appeal = Literal["none", "open", "dismissed"]
Status = Literal["registered", "rejected", "cancelled", "reported", "declined", "rated"]


@dataclass(frozen=True)
class Part:
    """A report on file: the whole tournament, or one part of a long one."""

    number: int
    seq: int  # the event that holds it
    began: date | None
    through: date | None
    file: str

    def dates(self, registration: Registration) -> tuple[date, date]:
        return max(self.began or date.min, registration.start), min(self.through or date.max, registration.end)


@dataclass(frozen=True)
class Step:
    seq: int
    on: date
    by: str
    type: str  # of its event
    reason: str | None = None
    waiver: str | None = None
    registration: Registration | None = None
    part: Part | None = None
    from_part: int | None = None


@dataclass(frozen=True)
class Rated:
    """A part stays in the period and pool that first rated it."""

    part: int
    pool: Pool
    list_date: date
    seq: int  # the publication


@dataclass(frozen=True)
class Position:
    registration: Registration
    standing: Standing = "good"
    appeal: Appeal = "none"
    decision: Step | None = None  # the step that took the tournament out of good standing
    parts: tuple[Part, ...] = ()

    @property
    def fully_reported(self) -> bool:
        return bool(self.parts) and self.parts[-1].dates(self.registration)[1] >= self.registration.end


# The standing and the appeal after each step. What a step does not name stays as it was.
TRANSITIONS: dict[str, tuple[Standing | None, Appeal]] = {
    "tournament.rejected": ("rejected", "none"),
    "tournament.declined": ("declined", "none"),
    "tournament.cancelled": ("cancelled", "none"),
    "tournament.reinstated": ("good", "none"),
    "appeal.lodged": (None, "open"),
    "appeal.upheld": ("good", "none"),
    "appeal.dismissed": (None, "dismissed"),
    "appeal.withdrawn": (None, "none"),
}

# When each command is open, given the position and whether any part has been rated.
OPEN_WHEN: dict[str, Callable[[Position, bool], bool]] = {
    "results submit": lambda p, rated: p.standing != "cancelled" and not p.fully_reported,
    "results correct": lambda p, rated: bool(p.parts),
    "results withdraw": lambda p, rated: bool(p.parts),
    "tournament amend": lambda p, rated: p.standing != "cancelled",
    "tournament reject": lambda p, rated: p.standing == "good" and not rated,
    "tournament decline": lambda p, rated: p.standing == "good",
    "tournament cancel": lambda p, rated: p.standing == "good" and not p.parts,
    "tournament reinstate": lambda p, rated: p.standing != "good",
    "appeal lodge": lambda p, rated: p.standing in ("rejected", "declined") and p.appeal == "none",
    "appeal decide": lambda p, rated: p.appeal == "open",
    "appeal withdraw": lambda p, rated: p.appeal == "open",
}


@dataclass(frozen=True)
class Tournament:
    code: str
    story: tuple[Step, ...]
    rated: tuple[Rated, ...] = ()

    def as_of(self, counts: Callable[[int, date], bool]) -> Position | None:
        """The position after the steps that count, by number and date. None before the registration."""
        position = None
        for step in self.story:
            if counts(step.seq, step.on):
                position = after(position, step)
        return position

    def before(self, step: Step) -> Position | None:
        return self.as_of(lambda seq, on: seq < step.seq)

    @cached_property
    def now(self) -> Position:
        position = self.as_of(lambda seq, on: True)
        if position is None:
            raise ValueError(f"{self.code} has no registration")
        return position

    @property
    def status(self) -> Status:
        position = self.now
        if position.standing != "good":
            return position.standing
        if not position.parts:
            return "registered"
        return "rated" if all(self.rated_on(part.number) for part in position.parts) else "reported"

    @property
    def open_steps(self) -> list[str]:
        position = self.now
        return [command for command, is_open in OPEN_WHEN.items() if is_open(position, bool(self.rated))]

    @property
    def settled(self) -> bool:
        """Nothing is awaited: no report, no list and no appeal."""
        position = self.now
        all_rated = all(self.rated_on(part.number) for part in position.parts)
        return position.fully_reported and all_rated and position.appeal != "open"

    def rated_on(self, part: int) -> date | None:
        return next((rated.list_date for rated in self.rated if rated.part == part), None)


def after(position: Position | None, step: Step) -> Position | None:
    if step.registration:
        return replace(position, registration=step.registration) if position else Position(step.registration)
    if position is None:
        return None
    if step.part:
        parts = {part.number: part for part in (*position.parts, step.part)}
        return replace(position, parts=tuple(parts[number] for number in sorted(parts)))
    if step.from_part:
        return replace(position, parts=tuple(part for part in position.parts if part.number < step.from_part))
    standing, appeal = TRANSITIONS[step.type]
    if standing is None:
        return replace(position, appeal=appeal)
    return replace(position, standing=standing, appeal=appeal, decision=None if standing == "good" else step)


def describe(tournament: Tournament) -> str:
    """The present state in words."""
    appeal = {"none": "", "open": ", with an appeal open", "dismissed": ", and the appeal was dismissed for good"}
    return tournament.status + appeal[tournament.now.appeal]
