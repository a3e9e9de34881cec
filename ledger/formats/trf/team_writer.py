"""Writes the team records of a TRF. The 2016 form has only 013; the rest are added where there is more to say."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ledger.events.details import Team
from ledger.formats.trf.teams import FORFEITS, usual_boards
from ledger.formats.values import ReportFile

_FORFEIT_CODES = {result: code for code, result in FORFEITS.items()}


def team_lines(report: ReportFile, numbers: Sequence[int]) -> Iterator[str]:
    """`numbers` are the starting numbers, by seat."""
    members: dict[str, list[int]] = {team.name: [] for team in report.teams}
    for entrant, number in sorted(zip(report.entrants, numbers, strict=True), key=lambda pair: pair[0].team_order or 0):
        if entrant.team:
            members.setdefault(entrant.team, []).append(number)
    yield from (f"013 {name:32.32}{_players(own)}" for name, own in members.items())
    team_numbers = {name: number for number, name in enumerate(members, 1)}
    further = [*_byes(report, team_numbers), *_forfeits(report, team_numbers)]
    further += _line_ups(report, numbers, team_numbers)
    stated = {team.name: team for team in report.teams}
    if further or any(team != Team(name=name) for name, team in stated.items()):
        for name, number in team_numbers.items():
            yield f"310 {number:3} {_standing(stated.get(name) or Team(name=name))}  {_players(members[name])}"
    yield from further


def _standing(team: Team) -> str:
    strength, match_points, game_points, rank = map(
        _shown, (team.strength, team.match_points, team.game_points, team.rank)
    )
    return f"{team.name:32.32} {team.short_name or '':5.5} {strength:>6} {match_points:>6} {game_points:>6} {rank:>3}"


def _byes(report: ReportFile, team_numbers: dict[str, int]) -> Iterator[str]:
    byes = {m.round: team_numbers[report.teams[m.team].name] for m in report.unplayed_matches if m.opponents is None}
    if byes:
        points = (f"{_shown(dict(report.scoring).get(key)):>4}" for key in ("TP", "TG"))
        yield " ".join(["320", *points, *(f"{byes.get(round, ''):>3}" for round in range(1, max(byes) + 1))])


def _forfeits(report: ReportFile, team_numbers: dict[str, int]) -> Iterator[str]:
    for match in report.unplayed_matches:
        if match.opponents is not None:
            team, opponents = (team_numbers[report.teams[at].name] for at in (match.team, match.opponents))
            yield f"330 {_FORFEIT_CODES[match.result]} {match.round:3} {team:3} {opponents:3}"


def _line_ups(report: ReportFile, numbers: Sequence[int], team_numbers: dict[str, int]) -> Iterator[str]:
    """Of the teams that did not sit in the order of their list."""
    entrants, usual = report.entrants, usual_boards(report.games, report.entrants)
    line_ups: defaultdict[tuple[int, int, int], dict[int, int]] = defaultdict(dict)
    for game in report.games:
        for seat, other in (game.white, game.black), (game.black, game.white):
            if game.board and (team := entrants[seat].team) and (opponents := entrants[other].team):
                line_ups[game.round, team_numbers[team], team_numbers[opponents]][game.board] = seat
    for (round, own, theirs), seats in sorted(line_ups.items()):
        if any(usual[round, seat] != board for board, seat in seats.items()):
            sitting = [numbers[seats[board]] if board in seats else 0 for board in range(1, max(seats) + 1)]
            yield f"300 {round:3} {own:3} {theirs:3} {_players(sitting)}"


def _players(numbers: Sequence[int]) -> str:
    return " ".join(f"{number or '0000':>4}" for number in numbers)


def _shown(value: Decimal | int | None) -> str:
    return "" if value is None else str(value)
