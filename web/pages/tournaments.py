"""One tournament."""

from dataclasses import dataclass

from ledger.features.analysis.tournament_stats import TournamentStats, tournament_stats
from ledger.features.standings.table import Standings, standings
from ledger.projections.state.view import View
from ledger.queries.tournament_figures import TournamentDetails, tournament_details
from web.parameters import Code
from web.reader import Visit


@dataclass(frozen=True)
class TournamentPage(TournamentDetails):
    standings: Standings | None  # None until there is a report
    stats: TournamentStats | None  # None for solving too


def tournament(visit: Visit, code: Code) -> TournamentPage:
    """A tournament's status and rating changes, with its standings and statistics."""
    key = visit.register.head, visit.view.today, code
    page: TournamentPage = visit.memory.tournaments.get(key, lambda: _page(visit.view, code))
    return page


def _page(view: View, code: str) -> TournamentPage:
    details = tournament_details(view, code)
    return TournamentPage(
        **vars(details),
        standings=standings(view, code) if details.parts else None,
        stats=tournament_stats(view, code) if details.parts and details.pool != "solving" else None,
    )
