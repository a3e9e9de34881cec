"""The places in a solving event."""

from collections import defaultdict
from decimal import Decimal

from ledger.formats.values import ReportFile
from ledger.reports.standings import ranking
from ledger.reports.standings.rows import StandingsTable, row, team_rows


def solving_table(file: ReportFile, counting: int) -> StandingsTable:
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
