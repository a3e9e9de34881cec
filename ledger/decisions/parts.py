"""Which rounds of a file belong to which part of a long event."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ledger.decisions.reports import round_dates, rounds_of
from ledger.errors import Refusal
from ledger.events.results import Report, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Part, Tournament, TournamentState
from ledger.projections.state.state import State


@dataclass(frozen=True)
class Filed:
    """A part on file, with the rounds that it stands for."""

    part: Part
    report: Report
    rounds: range


def on_file(state: State, stage: TournamentState) -> list[Filed]:
    filed: list[Filed] = []
    for part in stage.parts:
        report = state.event(part.seq, ResultsReported).report
        first = filed[-1].rounds.stop if filed else 0
        final = part is stage.parts[-1] and stage.fully_reported
        filed.append(
            Filed(part, report, range(first, sys.maxsize if final else max(rounds_of(report), default=first) + 1))
        )
    return filed


def new_rounds(file: ReportFile, registration: Registration, filed: Sequence[Filed], through: date | None) -> range:
    """The rounds after those on file, up to the first that the file dates after `through`."""
    first = filed[-1].rounds.stop if filed else 0
    dates = _credible_dates(file, registration)
    stop = min(
        (number for number, day in dates.items() if through and number >= first and day > through), default=sys.maxsize
    )
    return range(first, stop)


def began(file: ReportFile, registration: Registration, earlier: Sequence[Filed], through: date | None) -> date | None:
    """A part begins on its first round's date or, without one, the day after the part before it."""
    if not earlier and not through:
        return None
    first_round = min(game.round for game in file.games)
    after_earlier = earlier[-1].part.dates(registration)[1] + timedelta(1) if earlier else None
    day = _credible_dates(file, registration).get(first_round, after_earlier)
    return day and min(day, through or registration.end)


def require_next_in_line(through: date, registration: Registration, filed: Sequence[Filed]) -> None:
    if registration.pool == "solving" or registration.system == "match":
        raise Refusal("A solving event or a match is reported whole. Leave out --through.")
    if not registration.start <= through <= registration.end:
        raise Refusal(f"--through {through} is outside the tournament, {registration.start} to {registration.end}.")
    if filed and through <= (last := filed[-1].part.dates(registration)[1]):
        raise Refusal(f"The results through {last} are already on file. To change them, use `results correct`.")


def require_same_period(tournament: Tournament, number: int, end: date) -> None:
    """A part that comes back after a withdrawal returns to its first list, so it may not reach beyond that."""
    earlier = [step.part.through for step in tournament.story if step.part and step.part.number == number]
    rated_on = tournament.rated_on(number)
    if rated_on and end >= rated_on and (through := next(filter(None, earlier), None)):
        raise Refusal(
            f"Part {number} of {tournament.code} was rated on the list of {rated_on}, and goes back to it. "
            f"Submit the file part by part again, now with --through {through}."
        )


def _credible_dates(file: ReportFile, registration: Registration) -> dict[int, date]:
    return {number: day for number, day in round_dates(file).items() if registration.start <= day <= registration.end}
