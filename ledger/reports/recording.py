"""The last checks on a report or a part, its event, and what the officer is told of it."""

from ledger import tournaments
from ledger.common.text import counted, itemised, some
from ledger.events.results import (
    GUEST,
    Crosstable,
    Report,
    ResultsCorrected,
    ResultsKeptAsHistory,
    ResultsReported,
    ResultsSubmitted,
)
from ledger.formats.values import PLAYED
from ledger.office import Action, Decision, Note
from ledger.players import label, registrations
from ledger.reports import building
from ledger.reports.arrival import Submission, far_dates
from ledger.reports.building import Built
from ledger.reports.cards.same_match import match_in_words
from ledger.reports.confirmation import Unconfirmed
from ledger.reports.guests import with_guests_numbered
from ledger.reports.matching import Matched
from ledger.reports.report_checks import check_against_ledger
from ledger.reports.report_warnings import MOST_SHOWN
from ledger.reports.section_clashes import warn_of_clashes


def record(
    action: Action,
    event: ResultsSubmitted | ResultsCorrected,
    built: Built,
    matched: Matched,
    submission: Submission,
    history_only: bool = False,
) -> Decision:
    file, roster = built.file, event.report.roster
    _respect_appeals(action, event)
    if "duplicate" not in submission.accept and (codes := tournaments.with_same_results(action.state, event)):
        why = f"These results are already the report of {some(codes)}, and would count twice."
        raise Unconfirmed("duplicate", why, cause="unconfirmed-duplicate", codes=codes)
    yield from matched.cautions
    seated = set(roster)
    if added := [new for new in matched.new.values() if new.id in seated and not action.state.players.get(new.id)]:
        yield from registrations(added)
        yield Note(f"Added {counted(len(added), 'player')} to the register.")
    registration = action.state.tournament(event.code).now.registration
    accepted_dates = far_dates(submission.file, registration.start, registration.end)
    yield with_guests_numbered(action, event).model_copy(update={"accepted_dates": accepted_dates})
    if history_only:
        yield ResultsKeptAsHistory(code=event.code, part=event.part)
    what = f"part {event.part} of {event.code}" if event.through or event.part > 1 else f"the report of {event.code}"
    if event.match:
        what = f"card {event.part} of {event.code}, {match_in_words(event.match)}"
    if file.solutions:
        size = counted(len(roster), "solver")
    else:
        size = f"{counted(len(roster), 'player')}, {counted(file.games_played, 'game')}"
    yield Note(f"{'Corrected' if isinstance(event, ResultsCorrected) else 'Recorded'} {what}: {size}.")
    if guests := [file.entrants[seat] for seat in sorted(building.seats_in_play(file)) if roster[seat] == GUEST]:
        rated = [f"{label(guest)}: {guest.rating or 'unrated'}" for guest in guests]
        yield Note(itemised("Guests:", rated, len(rated) if submission.verbose else MOST_SHOWN))
    if event.part in action.state.tournament(event.code).now.history_only:
        yield Note("It is kept as history only, and moves no rating.")
    else:
        yield from check_against_ledger(action, event, file, submission.accept)
        if event.part == 1:  # each later part of a league would repeat the warning, which screening gives too
            yield from warn_of_clashes(action, event.code)


def _respect_appeals(action: Action, event: ResultsReported) -> None:
    """Only a chairman's report may undo an appeal: by taking games away, or bringing them back under another code."""
    state, tournament = action.state, action.state.tournament(event.code)
    replaced = [state.event(p.seq, ResultsReported).report for p in tournament.now.parts if p.number == event.part]
    if any(_played(event.report) < _played(report) for report in replaced):
        tournaments.respect_the_appeal(action, tournament, "upheld", "a report with fewer games")
    members = [id for id in event.report.roster if id != GUEST]
    for other in state.tournaments_of(members[:1]):
        if other.code != event.code and other.now.appeal == "dismissed":
            ever_filed = (state.event(step.seq, ResultsReported).report for step in other.story if step.part)
            if any(building.findings(report, {}) == building.findings(event.report, {}) for report in ever_filed):
                tournaments.respect_the_appeal(action, other, "dismissed", "filing its results under another code")


def _played(report: Report) -> int:
    table = report.table
    return (
        sum(result in PLAYED for result in table.games.result) if isinstance(table, Crosstable) else len(table.scores)
    )
