"""A report as it arrives, and what it must meet before its players are looked for: no errors, and its dates."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from ledger.common.text import itemised
from ledger.errors import BadFile, Refusal
from ledger.events.results import ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.office import Action, Caution, Decision
from ledger.players import map_labels
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.reports.conditions import lateness
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.reports.matching import Matching
from ledger.rules.calendar import last_day_to_report
from ledger.tournaments import dated_too_late, rules_for

# An event may be moved within its weekend.
DAYS_APART = timedelta(2)


@dataclass(frozen=True)
class Submission:
    """A report as it arrived. Of the file itself only the SHA-256 is kept."""

    filename: str
    sha256: str
    file: ReportFile
    matching: Matching = field(default_factory=Matching)
    verbose: bool = True  # if not, the routine warnings are only counted
    accept: frozenset[Question] = frozenset()  # what staff say is right, though it looks like a mistake
    may_be_outdated: bool = False  # it lies in a folder that is read again and again

    @property
    def own_matching(self) -> Matching:
        return self.matching.for_file(self.filename, map_labels(self.file.entrants))


def require_sound(submission: Submission, registration: Registration, rounds: Container[int], end: date) -> None:
    """A fault in a round that is not being taken stops nothing. Nor does an unfinished game of a later part."""
    taken = (error for error in submission.file.errors if error.round is None or error.round in rounds)
    if errors := [error for error in taken if not (error.day and end < error.day <= registration.end)]:
        raise BadFile(itemised(f"{submission.filename} cannot be rated. Mend it and try again:", errors))
    if "dates" not in submission.accept:
        _require_dates_near(submission.filename, submission.file, registration)


def far_dates(file: ReportFile, first: date, last: date) -> tuple[date, date] | None:
    """The file's first and last day, if they are far from these."""
    start, end = file.start or file.end, file.end or file.start
    return (start, end) if start and end and (start - last > DAYS_APART or first - end > DAYS_APART) else None


def with_dates_accepted_before(state: State, code: str, submission: Submission) -> Submission:
    """Staff are not asked again about the dates that they accepted for a report on file."""
    reports = (state.event(part.seq, ResultsReported) for part in state.tournament(code).now.parts)
    if any(old.accepted_dates and not far_dates(submission.file, *old.accepted_dates) for old in reports):
        return replace(submission, accept=submission.accept | {"dates"})
    return submission


def _require_dates_near(filename: str, file: ReportFile, registration: Registration) -> None:
    if dates := far_dates(file, registration.start, registration.end):
        start, end = dates
        raise Unconfirmed(
            "dates",
            f"{filename} is dated {start} to {end}, but the event runs from {registration.start} to "
            f"{registration.end}. It may be another event's file.",
            cause="unconfirmed-dates",
            file=(start, end),
            registered=(registration.start, registration.end),
        )


def in_time(action: Action, tournament: Tournament, part: int, end: date) -> Decision:
    """A part that was rated and withdrawn returns to its list. That has no last day, unless it has later games."""
    registration, day = tournament.now.registration, action.arrived or action.on
    if day < end:
        raise Refusal(
            f"A report may not be dated before the end: this one is dated {day}, and the end is {end}.",
            cause=None if end < registration.end else "event-not-over",
        )
    if tournament.rated_on(part) and end <= tournament.rated_through:
        return
    edition = rules_for(action.state, registration)
    last_day = last_day_to_report(action.state.book, registration.pool, edition, end)
    if last_day and day > last_day:
        raise Refusal(
            f"The report comes too late to be rated: the last day for games that ended on {end} was {last_day}, and "
            f"this is dated {day}.",
            cause="report-too-late",
        )
    yield from dated_too_late(action, registration, end)
    yield from map(Caution, lateness(action.state.book, registration, edition, end, day))
