"""One tournament, and the tabs of its page."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Query

from ledger.analysis import TournamentStats, tournament_stats
from ledger.errors import NotFound
from ledger.explanations import TournamentDetails, tournament_details
from ledger.reports import Round, Standings, rounds_of, tournament_standings
from ledger.tournaments import TournamentSummary, summary
from web.public.pages.titles import EventNorm, event_norms
from web.public.parameters import Code
from web.public.reader import Visit
from web.public.teams import round_without, standings_without, teamless
from web.public.tournament_names import TournamentName, names_in

Order = Literal["place", "name", "rating", "points", "performance", "change"]
Section = Literal["crosstable", "rounds", "ratings", "statistics", "record"]
# With more games than this, the rounds are shown one at a time.
MOST_GAMES_AT_ONCE = 70


@dataclass(frozen=True)
class TournamentPage(TournamentDetails):
    standings: Standings | None  # None until there is a report
    stats: TournamentStats | None  # None for solving too
    norms: list[EventNorm]
    belongs_to: TournamentSummary | None  # for a section, its congress
    tournament_names: list[TournamentName]


@dataclass(frozen=True)
class SectionPage(TournamentPage):
    section: Section
    rounds: list[Round]  # those shown, in that tab alone


def tournament(
    visit: Visit, code: Code, sort: Annotated[Order, Query(description="Of the page's table, not the JSON")] = "place"
) -> TournamentPage:
    """A tournament's status and rating changes, with its standings and statistics."""
    view = visit.view
    details = tournament_details(view, code)
    table = tournament_standings(view, code) if details.parts else None
    if table and any(row.team for row in table.players):
        table = standings_without(table, teamless(visit, code))
    return TournamentPage(
        **vars(details),
        standings=table,
        stats=tournament_stats(view, code) if details.parts and details.pool != "solving" else None,
        norms=event_norms(view, details.code),
        belongs_to=summary(view, view.state.tournament(details.congress)) if details.congress else None,
        tournament_names=names_in(view, [*details.notes, *(line.what for line in details.story)]),
    )


def section(
    visit: Visit, code: Code, section: Section, round: Annotated[int | None, Query(ge=1)] = None
) -> SectionPage:
    """The same, for one tab of the page. That of the rounds adds the pairings and team matches."""
    page = tournament(visit, code)
    rounds = _rounds(visit, code, round) if section == "rounds" and page.stats else []
    return SectionPage(**vars(page), section=section, rounds=rounds)


def _rounds(visit: Visit, code: str, number: int | None) -> list[Round]:
    """The one asked for. Else all of a small event, or the last of a large one."""
    unplaced = teamless(visit, code)
    rounds = [round_without(played, unplaced) for played in rounds_of(visit.view, code)]
    if number is None:
        games = sum(len(match.games) for one in rounds for match in one.matches)
        return rounds if games <= MOST_GAMES_AT_ONCE else rounds[-1:]
    if asked := [one for one in rounds if one.round == number]:
        return asked
    raise NotFound(f"No game of round {number} has been reported.")
