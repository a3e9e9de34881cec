"""The places in a playing event, with its crosstable."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from ledger.formats.values import Entrant, ReportFile
from ledger.reports.standings import crosstable, ranking
from ledger.reports.standings.crosstable import Turn
from ledger.reports.standings.ranking import Board, Place
from ledger.reports.standings.report_file import JoinedPart
from ledger.reports.standings.rows import Cell, StandingsTable, row, team_rows

MARKS = {"played": ("0", "½", "1"), "unplayed": ("-", "=", "+"), "awarded": ("0*", "½*", "1*")}  # by half points


def playing_table(file: ReportFile, team_parts: Sequence[JoinedPart]) -> StandingsTable:
    """Only a team event has `team_parts`: an individual one may name clubs that do not compete."""
    turns = crosstable.by_seat(crosstable.turns(file.games, file.byes), len(file.entrants))
    rounds = sorted({turn.round for own in turns for turn in own})
    totals, notes = _totals(file.entrants, turns, len(rounds))
    placed, how = _places(file.entrants, totals)
    notes = [how, *notes, *_reading_notes(file)]
    if any(len({turn.round for turn in own}) < len(own) for own in turns):
        notes.append("Where a player has two games in a round, the crosstable shows one. The points include both.")
    numbers = {seat: number for number, seat in enumerate(placed, 1)}
    players = []
    for seat, place in placed.items():
        cells = {turn.round: _cell(turn, file.entrants, numbers) for turn in turns[seat]}
        players.append(row(numbers[seat], place, file.entrants[seat], totals[seat], cells=[*map(cells.get, rounds)]))
    teams = ranking.playing_teams(board for part in team_parts for board in _boards(part, file.entrants))
    ranks = {team.name: team.rank for team in file.teams if team.rank}
    if teams and teams.keys() <= ranks.keys():
        notes.append("The teams' places and points are the report's.")
        stated = {team.name: ranking.as_stated(teams[team.name], team) for team in file.teams if team.name in teams}
        return StandingsTable(rounds, notes, players, team_rows(stated, rounds, players, ranks))
    if teams:
        notes.append("Teams go by match points, 2 for a win and 1 for a draw, then by game points.")
    elif team_parts:
        notes.append("The report names no teams.")
    return StandingsTable(rounds, notes, players, team_rows(teams, rounds, players))


def _places(entrants: Sequence[Entrant], totals: Sequence[Decimal]) -> tuple[dict[int, Place], str]:
    merits = {seat: (total,) for seat, total in enumerate(totals)}
    ranks = {seat: entrant.rank for seat, entrant in enumerate(entrants)}
    if ranked := ranking.as_ranked(ranks, merits):
        unranked = " Players whom it does not rank come last." * (not all(ranks.values()))
        return ranked, f"Places are the report's final ranks.{unranked}"
    unfit = " The report's ranks do not follow the points." * any(ranks.values())
    return ranking.places(merits), f"Places go by points. The event's own tie-breaks are not applied.{unfit}"


def _reading_notes(file: ReportFile) -> Iterator[str]:
    if not file.rounds_known:
        yield "The report gives no rounds, so the games are only numbered."
    if any(game.awarded for game in file.games):
        yield "A result marked * stands as awarded, and is not rated."


def _totals(
    entrants: Sequence[Entrant], turns: Sequence[Sequence[Turn]], rounds: int
) -> tuple[list[Decimal], list[str]]:
    stated = [entrant.points for entrant in entrants]
    totals = [crosstable.with_unlisted_byes(own, rounds, total) for own, total in zip(turns, stated, strict=True)]
    notes = []
    if crosstable.has_own_scoring(stated, totals):
        return [total or Decimal(0) for total in stated], ["The points are the report's, in its own scoring."]
    if totals != [*map(crosstable.points_of, turns)]:
        notes.append("Some totals include byes that the report's rounds do not show.")
    if any(total not in (None, points) for total, points in zip(stated, totals, strict=True)):
        notes.append("Some totals in the report do not fit its rounds. The rounds are used.")
    return totals, notes


def _boards(part: JoinedPart, entrants: Sequence[Entrant]) -> Iterator[Board]:
    """A player who changes teams between parts leaves the earlier points with the earlier team."""
    named = dict(zip(part.seats, part.report.teams, strict=False))
    teams = {seat: named.get(seat) or entrants[seat].team for seat in part.seats}
    match = part.part.match
    against = {match.home: match.away, match.away: match.home} if match else {}
    for turn in crosstable.turns(part.games(), part.byes()):
        if team := teams[turn.seat]:
            yield Board(
                turn.round, team, against.get(team) if turn.opponent is None else teams[turn.opponent], turn.points
            )
            # On a card, an empty board counts in the match, and a team that stayed away has lost it.
            if turn.opponent is None and team in against:
                yield Board(turn.round, against[team], team, Decimal(0))


def _cell(turn: Turn, entrants: Sequence[Entrant], numbers: Mapping[int, int]) -> Cell:
    halves = int(turn.points * 2)
    if turn.opponent is None:
        return Cell(turn.round, turn.kind, turn.points, None, None, None, f"bye {'½' if halves == 1 else turn.points}")
    text = f"{numbers[turn.opponent]}{turn.colour[0] if turn.colour else ':'}{MARKS[turn.kind][halves]}"
    opponent = numbers[turn.opponent], entrants[turn.opponent].id
    return Cell(turn.round, turn.kind, turn.points, turn.colour, *opponent, text)
