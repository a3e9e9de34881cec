"""How far a tournament is on its way to a list, and which list a report still to come would make."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import cutoff
from ledger.rules.calendar import closing_date, last_day_to_report, list_dates
from ledger.rules.editions import Pool
from ledger.tournaments.congresses import sections_of

Prospect = Literal[
    "awaited",
    "too-late",  # the last day for a report has passed without one
    "no-list",  # its pool had no list when it began, so nobody has a rating for it
    "received",
    "partly-rated",
    "rated",
    "history",  # an imported list had counted it
    "nothing-counted",  # known only once its games are worked out: see `tournament_figures`
    "rejected",
    "declined",
    "cancelled",
]
# A congress has the first of these that any of its sections has.
PROSPECT_OF_CONGRESS: tuple[Prospect, ...] = (
    "partly-rated",
    "rated",
    "received",
    "awaited",
    "history",
    "too-late",
    "no-list",
    "declined",
    "rejected",
)


@dataclass(frozen=True)
class ExpectedList:
    pool: Pool
    list: date
    report_by: date | None  # while that list is held: the last day for any report, or None if the rules set none


def prospect(view: View, tournament: Tournament) -> Prospect:
    stage = tournament.now
    if stage.approval != "good":
        return stage.approval
    if not tournament.has_sections:
        return _of_its_report(view, tournament)
    found = {prospect(view, section) for section in sections_of(view.state, tournament.code)}
    found |= {_of_its_report(view, tournament)} if stage.parts else set()
    if "rated" in found and found & {"received", "awaited"}:
        return "partly-rated"
    return next(outcome for outcome in PROSPECT_OF_CONGRESS if outcome in found)


def _of_its_report(view: View, tournament: Tournament) -> Prospect:
    stage = tournament.now
    if stage.is_complete_on(view.today) and not tournament.waiting:
        return "rated" if stage.parts_to_rate else "history"
    if stage.history_only or any(tournament.rated_on(part.number) for part in stage.parts):
        return "partly-rated"
    lists = view.state.lists(stage.registration.pool)
    if not lists or _began_before(tournament, lists[0].date):
        return "no-list"
    if stage.parts:
        return "received"
    if tournament.rated:  # Withdrawn results may return on any day.
        return "awaited"
    return "too-late" if view.today > (last_day_for_report(view.state, tournament) or date.max) else "awaited"


def expected_list(view: View, tournament: Tournament) -> ExpectedList | None:
    """The earliest list that the report, or its last part, can still make."""
    state, registration = view.state, tournament.now.registration
    if tournament.has_sections:
        awaited = filter(None, (expected_list(view, section) for section in sections_of(state, tournament.code)))
        return min(awaited, key=lambda expected: (expected.list, expected.report_by or date.max), default=None)
    # No card is known to be a league's last, and a last part that was withdrawn returns to the list that rated it.
    is_awaited = not (tournament.now.fully_reported or tournament.now.has_cards)
    is_awaited = is_awaited and tournament.rated_through < registration.end
    if not is_awaited or prospect(view, tournament) not in ("awaited", "received", "partly-rated"):
        return None
    pool, last_day = registration.pool, last_day_for_report(state, tournament)
    if view.today > (last_day or date.max):
        return None
    for day in list_dates(state.book, pool, after=max(state.lists(pool)[-1].date, registration.end)):
        edition, until = state.book.in_force(pool, day), cutoff(state, pool, day)
        if edition and view.today < until and registration.end <= closing_date(edition, day, registration.official):
            eve = None if until == date.max else until - timedelta(1)
            return ExpectedList(pool, day, min(filter(None, (eve, last_day)), default=None))
    return None


def last_day_for_report(state: State, tournament: Tournament) -> date | None:
    registration = tournament.now.registration
    edition = state.book.in_force(registration.pool, registration.start)
    return last_day_to_report(state.book, registration.pool, edition, registration.end) if edition else None


def _began_before(tournament: Tournament, day: date) -> bool:
    """A long event is rated part by part, so its latest part decides."""
    stage = tournament.now
    return max((part.dates(stage.registration)[0] for part in stage.parts), default=stage.registration.start) < day
