"""A tournament's table of places, for individuals and teams, from its report as it now stands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Status, Tournament, describe
from ledger.projections.state.view import View
from ledger.reports.standings import ranking
from ledger.reports.standings.playing_table import playing_table
from ledger.reports.standings.report_file import joined_report, with_the_register
from ledger.reports.standings.rows import PlayerStanding, StandingsTable, TeamStanding, row, team_rows
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class Standings:
    code: str
    name: str
    pool: Pool
    status: Status
    final: bool  # False while a long event has parts to come
    through: date
    rounds: list[int]
    notes: list[str]  # how the places were decided; nothing personal
    players: list[PlayerStanding]
    teams: list[TeamStanding]
    rounds_known: bool  # if not, `rounds` only counts each player's games


def tournament_standings(view: View, code: str) -> Standings:
    """Raises `NotFound` if there is no such tournament, or it has no report."""
    tournament, joined = view.state.tournament(code), joined_report(view, code)
    file = with_the_register(view, code, joined.file)
    stage, registration = tournament.now, tournament.now.registration
    if file.solutions:
        editions = view.state.book.solving
        edition = next((e for e in editions[::-1] if (e.effective or date.min) <= registration.start), editions[0])
        table = _solving_table(file, edition.team_scores)
    else:
        table = playing_table(file, joined.parts if registration.system == "team" else ())
    return Standings(
        code=tournament.code,
        name=registration.name,
        pool=registration.pool,
        status=tournament.status,
        final=stage.is_complete_on(view.today),
        through=stage.reported_through or registration.end,
        rounds=table.rounds,
        notes=[*_reservations(tournament, view.today), *table.notes],
        players=table.players,
        teams=table.teams,
        rounds_known=file.rounds_known,
    )


def table_of(file: ReportFile) -> StandingsTable:
    """The players' places in a report as it was read, also one with faults. Its ids are the file's own."""
    return _solving_table(file, counting=1) if file.solutions else playing_table(file, ())


def _reservations(tournament: Tournament, today: date) -> Iterator[str]:
    stage = tournament.now
    if stage.approval != "good":
        yield f"This tournament is {describe(tournament)}."
    if not stage.is_complete_on(today):
        yield f"Not final: the results run through {stage.reported_through}."


def _solving_table(file: ReportFile, counting: int) -> StandingsTable:
    solutions = {solution.seat: solution for solution in file.solutions}
    placed = ranking.places({seat: ranking.solving_merit(s.score, s.minutes) for seat, s in solutions.items()})
    players = []
    for number, (seat, place) in enumerate(placed.items(), 1):
        own = solutions[seat]
        players.append(row(number, place, file.entrants[seat], own.score, minutes=own.minutes, scores=own.rounds))
    rounds = list(range(1, len(players[0].scores) + 1))
    by_team: defaultdict[str, list[list[Decimal]]] = defaultdict(list)
    for player in players:
        if player.team:
            by_team[player.team].append(player.scores or [player.points])
    teams = {team: ranking.solving_team(scores, counting) for team, scores in by_team.items()}
    timed = any(player.minutes is not None for player in players)
    notes = ["Places go by points, then by the shorter time." if timed else "Places go by points."]
    if teams:
        counted = "scores in each round" if rounds else "totals, as the report has no rounds"
        notes.append(f"A team counts its best {counting} {counted}.")
    return StandingsTable(rounds, notes, players, team_rows(teams, rounds, players))
