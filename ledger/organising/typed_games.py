"""Games that are typed into a form. They become a plain match card or games sheet, and go the way of any file."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from io import StringIO

from ledger import inbox
from ledger.common.text import unguarded
from ledger.events.results import GUEST, ResultsReported, TeamMatch
from ledger.formats.files import Upload
from ledger.formats.reports.team_matches import team_key
from ledger.formats.sheets.csv_writer import csv_text
from ledger.formats.values import Game, ReportFile
from ledger.players import withheld
from ledger.projections.state.view import View
from ledger.reports import as_received
from ledger.tournaments import sections_of

# The results that can be typed, as the file has them. None begins with a sign, which a spreadsheet would work out.
RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "1-0 default", "-": "0-1 default", "x": "0-0 default"}
# In a games sheet, by the half points that a bye brings.
BYES = {2: "bye 1", 1: "bye 1/2", 0: "bye 0"}
MOST_GAMES = 120
_DETAILS = ("id", "name", "birth_year", "rating")


@dataclass(frozen=True)
class Player:
    id: int | None = None
    name: str | None = None
    birth_year: int | None = None
    rating: int | None = None


@dataclass(frozen=True)
class Pairing:
    """The first player is White or, on a card, the home team's. The result is one of `RESULTS` or `BYES`."""

    number: int  # the board or, in a games sheet, the round
    first: Player | None
    result: str
    second: Player | None
    day: date | None = None


@dataclass(frozen=True)
class Teams:
    home: str
    away: str
    round: int | None
    day: date | None
    home_white: str | None = None  # the boards: odd, even, all or never


@dataclass(frozen=True)
class TypedGames:
    pairings: list[Pairing]
    teams: Teams | None = None  # of a match card
    section: str | None = None


def typed_file(typed: TypedGames) -> Upload:
    rows = [_row(pairing, typed.teams) for pairing in typed.pairings]
    table: list[list[object]] = [list(rows[0]), *(list(row.values()) for row in rows)]
    return Upload(inbox.TYPED_CARD if typed.teams else inbox.TYPED_GAMES, csv_text(table).encode())


def as_typed(view: View, account: str, id: str) -> TypedGames | None:
    """What was typed for a draft or a waiting report. None for any other upload."""
    if not inbox.upload(view, account, id).is_typed:
        return None
    file = inbox.uploaded_file(view, account, id, 0)
    try:
        rows = list(csv.DictReader(StringIO(file.data.decode()), restval=""))
        typed = TypedGames([_pairing(row) for row in rows], _teams(rows) if file.name == inbox.TYPED_CARD else None)
        # Someone may have uploaded a file of their own under that name, with more than the form can hold.
        return typed if typed_file(typed) == file and len(rows) <= MOST_GAMES else None
    except (ValueError, LookupError, TypeError, csv.Error):
        return None


def as_filed(view: View, account: str, id: str) -> TypedGames | None:
    """An accepted report that is still on file, to be corrected. None if the form could not hold all of it."""
    state, arrival = view.state, view.state.arrivals.get(inbox.upload(view, account, id).id)
    if arrival is None or len(arrival.parts) != 1:
        return None
    [(code, number)] = arrival.parts
    part = next((part for part in state.tournament(code).now.parts if part.number == number), None)
    # Someone else may have corrected it since, with players whom this sender may not see.
    if part is None or part.file not in arrival.about.files:
        return None
    report = state.event(part.seq, ResultsReported).report
    file = as_received(view, report, state.details_of(part.seq))
    if file.format != "sheet" or file.solutions or any(g.awarded or g.result not in RESULTS for g in file.games):
        return None
    hidden = withheld(state, set(report.roster) - {GUEST})
    players = [
        Player(None, one.name, one.birth_year, one.rating)
        if id == GUEST
        else Player(id, None if id in hidden else one.name)
        for id, one in zip(report.roster, file.entrants, strict=True)
    ]
    typed = _card(file, players, part.match) if part.match else _games(file, players)
    if typed is None or len(typed.pairings) > MOST_GAMES:
        return None
    return replace(typed, section=state.tournament(code).section)


def teams_in(view: View, code: str) -> list[str]:
    """As the cards on file spell them."""
    family = (view.state.tournament(code), *sections_of(view.state, code))
    matches = [part.match for one in family for part in one.now.parts if part.match]
    return sorted({team for match in matches for team in (match.home, match.away)})


def _row(pairing: Pairing, teams: Teams | None) -> dict[str, object]:
    first, second, result = pairing.first, pairing.second, pairing.result
    if teams:
        match = {"round": teams.round, "date": teams.day, "home_team": teams.home, "away_team": teams.away}
        board = {"board": pairing.number, "home_colour": _home_colour(teams.home_white, pairing.number)}
        return match | board | _cells("home", first) | {"result": result} | _cells("away", second)
    if result in BYES.values():
        second, result = Player(name="bye"), result.removeprefix("bye ")
    game = {"round": pairing.number, "date": pairing.day}
    return game | _cells("white", first) | {"result": result} | _cells("black", second)


def _cells(side: str, player: Player | None) -> dict[str, object]:
    return {f"{side}_{detail}": getattr(player or Player(), detail) for detail in _DETAILS}


def _home_colour(rule: str | None, board: int) -> str | None:
    has_white = rule in ("all", "odd" if board % 2 else "even")
    return rule and ("white" if has_white else "black")


def _rule_for(colours: Mapping[int, str | None]) -> str | None:
    rules = ("odd", "even", "all", "never")
    return next((r for r in rules if all(_home_colour(r, board) == own for board, own in colours.items())), None)


def _pairing(row: Mapping[str, str]) -> Pairing:
    if "board" in row:
        return Pairing(int(row["board"]), _player(row, "home"), row["result"], _player(row, "away"))
    is_bye = row["black_name"] == "bye"
    result, black = (f"bye {row['result']}", None) if is_bye else (row["result"], _player(row, "black"))
    return Pairing(int(row["round"]), _player(row, "white"), result, black, _day(row["date"]))


def _player(row: Mapping[str, str], side: str) -> Player | None:
    id, name, birth_year, rating = (row[f"{side}_{detail}"] for detail in _DETAILS)
    return Player(_number(id), unguarded(name) or None, _number(birth_year), _number(rating)) if id or name else None


def _teams(rows: list[dict[str, str]]) -> Teams:
    row, colours = rows[0], {int(row["board"]): row["home_colour"] for row in rows}
    home, away = unguarded(row["home_team"]), unguarded(row["away_team"])
    return Teams(home, away, _number(row["round"]), _day(row["date"]), _rule_for(colours))


def _number(text: str) -> int | None:
    return int(text) if text else None


def _day(text: str) -> date | None:
    return date.fromisoformat(text) if text else None


def _games(file: ReportFile, players: list[Player]) -> TypedGames | None:
    if any(one.team for one in file.entrants) or not file.rounds_known or not all(g.colours_known for g in file.games):
        return None
    games = [Pairing(g.round, players[g.white], RESULTS[g.result], players[g.black], g.day) for g in file.games]
    byes = [Pairing(bye.round, players[bye.seat], BYES[bye.half_points], None) for bye in file.byes]
    return TypedGames(sorted([*games, *byes], key=lambda pairing: pairing.number))


def _card(file: ReportFile, players: list[Player], match: TeamMatch) -> TypedGames | None:
    def is_home(seat: int) -> bool:
        return team_key(file.entrants[seat].team or "") == team_key(match.home)

    def board(game: Game) -> Pairing:
        home_first = game if is_home(game.white) else game.with_other_colours()
        home, away = players[home_first.white], players[home_first.black]
        return Pairing(game.board or 0, home, RESULTS[home_first.result], away)

    def defaults(free_boards: Iterator[int]) -> Iterator[Pairing]:
        for bye, number in zip(file.byes, free_boards, strict=False):
            player, has_won = players[bye.seat], bye.half_points == 2
            if is_home(bye.seat):
                yield Pairing(number, player, RESULTS["+" if has_won else "x"], None)
            else:
                yield Pairing(number, None, RESULTS["-" if has_won else "x"], player)

    colours = {g.board or 0: "white" if is_home(g.white) else "black" for g in file.games if g.colours_known}
    taken, rule = {game.board for game in file.games}, _rule_for(colours) if colours else None
    if None in taken or len(taken) < len(file.games) or (colours and not rule):
        return None
    free = (number for number in range(1, len(file.games) + len(file.byes) + 1) if number not in taken)
    pairings = sorted([*map(board, file.games), *defaults(free)], key=lambda pairing: pairing.number)
    return TypedGames(pairings, Teams(match.home, match.away, match.round, match.day, rule))
