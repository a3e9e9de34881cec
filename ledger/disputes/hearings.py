"""All that a chairman needs to decide an appeal, including who would move if it were upheld."""

from dataclasses import dataclass
from datetime import date

from ledger.common.progress import Progress, silent
from ledger.disputes.appeal_record import Appeal, latest_appeal
from ledger.events.base import Entry
from ledger.events.lists import RatedReport
from ledger.events.tournaments import AppealUpheld
from ledger.lists import Moved, moved
from ledger.office import BaseLedger
from ledger.projections import fold
from ledger.projections.history.publication import forecast_changes, whole_list
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import due_reports, next_list
from ledger.rating.listing import Rows
from ledger.rules.editions import Pool
from ledger.screening import Screening, screen
from ledger.tournaments import TournamentSummary, summary


@dataclass(frozen=True)
class Hearing:
    appeal: Appeal
    tournament: TournamentSummary
    screening: Screening
    measured_on: date | None  # the next list; None without a report, or once the tournament is in good standing
    if_upheld: list[Moved]


def hearing(ledger: BaseLedger, code: str, progress: Progress = silent) -> Hearing:
    with ledger.reading() as view:
        tournament = view.state.tournament(code)
        case = latest_appeal(view, tournament), summary(view, tournament), screen(view, code, progress)
        at_stake = tournament.now.parts and tournament.now.approval != "good"
        day = next_list(view.state, tournament.now.registration.pool) if at_stake else None
        return Hearing(*case, day, _moved_if_upheld(view, tournament, day) if day else [])


def _moved_if_upheld(view: View, tournament: Tournament, day: date) -> list[Moved]:
    """Upholds the appeal in the view's own state, which nothing stores and nothing may read afterwards."""
    state, pool = view.state, tournament.now.registration.pool
    others = due_reports(state, pool, day, date.max)
    own = tuple(RatedReport(code=tournament.code, part=part.number, seq=part.seq) for part in tournament.waiting)
    without = _next_rows(state, pool, day, others)
    upheld = AppealUpheld(code=tournament.code, reason=view.texts.seal("A rehearsal"))
    fold.apply(state, Entry(state.head + 1, view.today, "", "", "", upheld))
    due = due_reports(state, pool, day, date.max)
    # A report that would wait for a later list is measured on this one.
    return moved(view, without, _next_rows(state, pool, day, (*due, *(report for report in own if report not in due))))


def _next_rows(state: State, pool: Pool, day: date, reports: tuple[RatedReport, ...]) -> Rows:
    return whole_list(state, state.lists(pool), forecast_changes(state, pool, day, date.max, reports)).as_dict()
