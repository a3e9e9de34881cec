"""A tournament's life as a state machine: its story is a list of steps, and its state is their fold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, reduce
from operator import attrgetter
from typing import Literal, NamedTuple

from ledger.events.results import TeamMatch
from ledger.events.tournaments import Registration
from ledger.rules.editions import Pool

Approval = Literal["good", "rejected", "declined", "cancelled"]
Appeal = Literal["none", "open", "dismissed"]
Status = Literal["registered", "rejected", "cancelled", "reported", "declined", "rated", "history"]

# A league's last cards are waited for so long.
CARDS_AWAITED = timedelta(31)


@dataclass(frozen=True)
class Part:
    """A report on file: the whole tournament, one part of a long one, or a match card."""

    number: int
    seq: int  # the event that holds it
    began: date | None
    through: date | None
    file: str
    match: TeamMatch | None = None

    @property
    def is_one_of_several(self) -> bool:
        return self.through is not None or self.number > 1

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
    arrived: date | None = None  # of a report that waited on the desk
    history_part: int | None = None  # the part that the step keeps as history only
    alone: bool = False  # the parts after `from_part` stay

    def withdraws(self, part: int) -> bool:
        return part == self.from_part if self.alone else self.from_part is not None and part >= self.from_part


@dataclass(frozen=True)
class Rated:
    """A part stays in the period and pool that first rated it."""

    part: int
    pool: Pool
    list_date: date
    seq: int  # the publication


@dataclass(frozen=True)
class Section:
    """What a congress knows of one of its sections, which is a tournament of its own."""

    code: str
    status: Status
    has_report: bool
    is_rated: bool


class TournamentState(NamedTuple):
    registration: Registration
    approval: Approval = "good"
    appeal: Appeal = "none"
    decision: Step | None = None  # the step that took the tournament out of good standing
    parts: tuple[Part, ...] = ()
    history_only: tuple[int, ...] = ()  # the parts that an imported list has counted

    @property
    def parts_to_rate(self) -> list[Part]:
        return [part for part in self.parts if part.number not in self.history_only]

    @property
    def fully_reported(self) -> bool:
        """No further part can follow. Another match card always can."""
        last = self.parts[-1] if self.parts else None
        return last is not None and not last.match and last.dates(self.registration)[1] >= self.registration.end

    @property
    def has_cards(self) -> bool:
        return bool(self.parts and self.parts[-1].match)

    @property
    def reported_through(self) -> date | None:
        return max((part.dates(self.registration)[1] for part in self.parts), default=None)

    def is_complete_on(self, day: date) -> bool:
        """Whether no more results are awaited. No card says that it is a league's last, so the calendar decides."""
        end = self.registration.end
        if not self.has_cards or day < end:
            return self.fully_reported
        matches = Counter(team for part in self.parts if part.match for team in (part.match.home, part.match.away))
        looks_whole = len(set(matches.values())) == 1 and end - (self.reported_through or end) <= CARDS_AWAITED
        return looks_whole or day - end > CARDS_AWAITED


# The approval and the appeal after each step. What a step does not name stays as it was.
TRANSITIONS: dict[str, tuple[Approval | None, Appeal]] = {
    "tournament.rejected": ("rejected", "none"),
    "tournament.declined": ("declined", "none"),
    "tournament.cancelled": ("cancelled", "none"),
    "tournament.reinstated": ("good", "none"),
    "appeal.lodged": (None, "open"),
    "appeal.upheld": ("good", "none"),
    "appeal.dismissed": (None, "dismissed"),
    "appeal.withdrawn": (None, "none"),
}

# A congress has the first of these that its own report or any of its sections has.
STATUS_OF_CONGRESS: tuple[Status, ...] = ("reported", "rated", "history", "registered", "declined", "rejected")

# When each step is open, given the state and whether any part has been rated.
OPEN_WHEN: dict[str, Callable[[TournamentState, bool], bool]] = {
    "submit-report": lambda now, rated: now.approval != "cancelled" and not now.fully_reported,
    "correct-report": lambda now, rated: bool(now.parts),
    "withdraw-report": lambda now, rated: bool(now.parts),
    "amend": lambda now, rated: now.approval != "cancelled",
    "reject": lambda now, rated: now.approval == "good" and not rated,
    "decline": lambda now, rated: now.approval == "good",
    "cancel": lambda now, rated: now.approval == "good" and not now.parts,
    "reinstate": lambda now, rated: now.approval != "good",
    "lodge-appeal": lambda now, rated: now.approval in ("rejected", "declined") and now.appeal == "none",
    "decide-appeal": lambda now, rated: now.appeal == "open",
    "withdraw-appeal": lambda now, rated: now.appeal == "open",
}


@dataclass(frozen=True)
class Tournament:
    code: str
    story: tuple[Step, ...]
    rated: tuple[Rated, ...] = ()
    sections: tuple[Section, ...] = ()

    def as_of(self, counts: Callable[[int, date], bool]) -> TournamentState | None:
        """The state after the steps that count, by number and date. None before the registration."""
        counting = [step for step in self.story if counts(step.seq, step.on)]
        return self._after_all if len(counting) == len(self.story) else reduce(after, counting, None)

    def with_step(self, step: Step) -> "Tournament":
        longer = Tournament(self.code, (*self.story, step), self.rated, self.sections)
        return longer._known_to_be(after(self._after_all, step))

    def with_rated(self, rated: Rated) -> "Tournament":
        return Tournament(self.code, self.story, (*self.rated, rated), self.sections)._known_to_be(self._after_all)

    def with_section(self, section: "Tournament") -> "Tournament":
        sections = {known.code: known for known in self.sections}
        sections[section.code] = Section(section.code, section.status, bool(section.now.parts), bool(section.rated))
        return Tournament(self.code, self.story, self.rated, tuple(sections.values()))._known_to_be(self._after_all)

    def _known_to_be(self, stage: TournamentState | None) -> "Tournament":
        """Spares going through the whole story again at each step."""
        vars(self)["_after_all"] = stage
        return self

    def before(self, step: Step) -> TournamentState | None:
        return self.as_of(lambda seq, on: seq < step.seq)

    @cached_property
    def _after_all(self) -> TournamentState | None:
        return reduce(after, self.story, None)

    @cached_property
    def now(self) -> TournamentState:
        stage = self._after_all
        if stage is None:
            raise ValueError(f"{self.code} has no registration")
        return stage

    @cached_property
    def has_replaced_reports(self) -> bool:
        """Whether any report was corrected or withdrawn."""
        return sum(bool(step.part) for step in self.story) > len(self.now.parts)

    @property
    def congress(self) -> str | None:
        """For a section, the code of its congress."""
        return self.now.registration.congress

    @property
    def section(self) -> str | None:
        """For a section, its own name."""
        return self.now.registration.section

    @property
    def is_cancelled_section(self) -> bool:
        return bool(self.congress) and self.now.approval == "cancelled"

    @property
    def has_sections(self) -> bool:
        return any(section.status != "cancelled" for section in self.sections)

    @property
    def is_only_its_sections(self) -> bool:
        """A congress with no report of its own, as is usual. Its sections are awaited, rated and counted instead."""
        return self.has_sections and not self.now.parts

    @property
    def lacks_results(self) -> bool:
        """Its report, or a part of it, is still to come. For a congress, its sections say so themselves."""
        return not self.now.fully_reported and not self.is_only_its_sections

    @property
    def event_code(self) -> str:
        """The same for all sections of a congress, which counts as one event."""
        return self.congress or self.code

    @property
    def status(self) -> Status:
        stage = self.now
        if stage.approval != "good":
            return stage.approval
        if not self.has_sections:
            return self._status_of_report
        found = {section.status for section in self.sections} | ({self._status_of_report} if stage.parts else set())
        return next(status for status in STATUS_OF_CONGRESS if status in found)

    @property
    def _status_of_report(self) -> Status:
        stage = self.now
        if not stage.parts:
            return "registered"
        if not stage.parts_to_rate:
            return "history"
        return "reported" if self.waiting else "rated"

    @property
    def waiting(self) -> list[Part]:
        """The parts that are on file to be rated, and that no list has taken yet."""
        return [part for part in self.now.parts_to_rate if not self.rated_on(part.number)]

    @property
    def open_steps(self) -> list[str]:
        stage, rated = self.now, bool(self.rated) or any(section.is_rated for section in self.sections)
        closed = ["cancel"] if any(section.has_report for section in self.sections) else []
        return [step for step, is_open in OPEN_WHEN.items() if is_open(stage, rated) and step not in closed]

    @property
    def settled(self) -> bool:
        """Nothing is awaited: no report, no list and no appeal."""
        return self.is_finished and not self.may_be_due_at_an_earlier_cutoff

    @property
    def is_finished(self) -> bool:
        stage = self.now
        return stage.approval == "cancelled" or not (self.lacks_results or self.waiting or stage.appeal == "open")

    @property
    def may_be_due_at_an_earlier_cutoff(self) -> bool:
        """A list that is published late can still rate a report that was withdrawn or kept as history since."""
        if self.now.approval == "cancelled" or self.is_only_its_sections:
            return any(step.part for step in self.story)
        return bool(self.now.history_only) and any(step.part and step.on < self.story[-1].on for step in self.story)

    @property
    def ruling(self) -> Step | None:
        """The step that decided an appeal, while the approval is still as it left it."""
        last = next((step for step in reversed(self.story) if step.type in TRANSITIONS), None)
        return last if last and last.type in ("appeal.upheld", "appeal.dismissed") else None

    @property
    def rated_through(self) -> date:
        """The last day of the parts that lists have taken, also of those that were withdrawn since."""
        taken = (step.part for step in self.story if step.part and self.rated_on(step.part.number))
        return max((part.dates(self.now.registration)[1] for part in taken), default=date.min)

    @property
    def lacks_rated_results(self) -> bool:
        """They were withdrawn. A league that still has cards goes on without the card."""
        stage = self.now
        return bool(self.rated) and not stage.has_cards and self.rated_through > (stage.reported_through or date.min)

    def rated_on(self, part: int) -> date | None:
        return self._list_dates.get(part)

    @cached_property
    def _list_dates(self) -> dict[int, date]:
        return {rated.part: rated.list_date for rated in reversed(self.rated)}

    @property
    def latest_part(self) -> Part:
        """The one for the latest list. A card that waits may have an earlier date than one that is rated."""
        parts = self.now.parts
        if not self.now.has_cards:
            return parts[-1]
        return max(parts, key=lambda part: (self.rated_on(part.number) or date.max, part.through or date.max))

    def next_part(self, is_card: bool) -> int:
        """Where there are cards, no number is given to other games again, because a list may have rated it."""
        filed = [step.part for step in self.story if step.part]
        if is_card or any(part.match for part in filed):
            return max((part.number for part in filed), default=0) + 1
        return len(self.now.parts) + 1


def after(stage: TournamentState | None, step: Step) -> TournamentState | None:
    if step.registration:
        return stage._replace(registration=step.registration) if stage else TournamentState(step.registration)
    if stage is None:
        return None
    if step.part:
        others = [part for part in stage.parts if part.number != step.part.number]
        return stage._replace(parts=tuple(sorted([*others, step.part], key=attrgetter("number"))))
    if step.from_part:
        return stage._replace(
            parts=tuple(part for part in stage.parts if not step.withdraws(part.number)),
            history_only=tuple(number for number in stage.history_only if not step.withdraws(number)),
        )
    if step.history_part:
        return stage._replace(history_only=(*stage.history_only, step.history_part))
    approval, appeal = TRANSITIONS[step.type]
    if approval is None:
        return stage._replace(appeal=appeal)
    return stage._replace(approval=approval, appeal=appeal, decision=None if approval == "good" else step)


def describe(tournament: Tournament) -> str:
    """The present state in words."""
    appeal = {"none": "", "open": ", with an appeal open", "dismissed": ", and the appeal was dismissed for good"}
    status = "kept as history" if tournament.status == "history" else tournament.status
    return status + appeal[tournament.now.appeal]
