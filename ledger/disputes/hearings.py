"""All that a chairman needs to decide an appeal, including who would move if it were upheld."""

from collections.abc import Sequence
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
from ledger.rules.editions import POOLS, Pool
from ledger.screening import Screening, screen
from ledger.tournaments import TournamentSummary, out_with, summary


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
        at_stake = [t for t in (tournament, *out_with(view.state, tournament)) if t.now.parts and t.now.decision]
        # Of a congress with sections in several pools, the first in the usual order is measured.
        pool: Pool = min((t.now.registration.pool for t in at_stake), key=POOLS.index, default="standard")
        day = next_list(view.state, pool) if at_stake else None
        in_pool = [t for t in at_stake if t.now.registration.pool == pool]
        return Hearing(*case, day, _moved_if_upheld(view, in_pool, pool, day) if day else [])


def _moved_if_upheld(view: View, at_stake: Sequence[Tournament], pool: Pool, day: date) -> list[Moved]:
    """Upholds the appeal in the view's own state, which nothing stores and nothing may read afterwards."""
    state = view.state
    others = due_reports(state, pool, day, date.max)
    own = tuple(RatedReport(code=t.code, part=part.number, seq=part.seq) for t in at_stake for part in t.waiting)
    without = _next_rows(state, pool, day, others)
    for tournament in at_stake:
        upheld = AppealUpheld(code=tournament.code, reason=view.texts.seal("A rehearsal"))
        fold.apply(state, Entry(state.head + 1, view.today, "", "", "", upheld))
    due = due_reports(state, pool, day, date.max)
    # A report that would wait for a later list is measured on this one.
    return moved(view, without, _next_rows(state, pool, day, (*due, *(report for report in own if report not in due))))


def _next_rows(state: State, pool: Pool, day: date, reports: tuple[RatedReport, ...]) -> Rows:
    return whole_list(state, state.lists(pool), forecast_changes(state, pool, day, date.max, reports)).as_dict()
