"""The last checks on a report or a part, its event, and what the officer is told of it."""

from ledger import tournaments
from ledger.common.text import counted, itemised, some
from ledger.events.results import (
    GUEST,
    ResultsCorrected,
    ResultsKeptAsHistory,
    ResultsSubmitted,
)
from ledger.office import Action, Decision, Note
from ledger.players import label, registrations
from ledger.reports import building
from ledger.reports.appeal_outcomes import respect_appeals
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
    respect_appeals(action, event)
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
