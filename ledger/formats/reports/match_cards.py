"""Match cards: one board in each row, with the home team's player, the result and the away team's player."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.formats import dates, fields, limits, results
from ledger.formats.dates import DateOrder, Period, Reading
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.reports import games_sheet, roster, team_matches
from ledger.formats.reports.pairings import StatedPairing, days_of
from ledger.formats.reports.team_matches import Board, team_key
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.reader import TableRow
from ledger.formats.values import FOR_BLACK, HALF_POINTS, Bye, Card, Game, ReportFile, Result

# A games sheet's reader reads the players, with the home player in White's place.
SIDES = {"home": "white", "away": "black"}
_PLAYERS = {side: (side, f"{side}_id", f"{side}_name") for side in SIDES}
_SIDE_COLUMNS = {
    "{0}_team": "{0}team {0}club team{0} {0}teamname",
    "{0}": "{0}player player{0} | {0}",
    "{0}_id": "{0}id id{0} {0}playerid {0}nationalid {0}code {0}membercode | {0}fideid",
    "{0}_name": "{0}name name{0} {0}playername",
    "{0}_rating": "{0}rating {0}elo {0}rtg {0}grade {0}playerrating rating{0}",
    "{0}_federation": "{0}federation {0}fed",
    "{0}_birth_year": "{0}birthyear {0}born",
    "{0}_score": "{0}score {0}result {0}points",
}
LAYOUT = Layout(
    kind="match card",
    spellings={
        "round": "round | rd rnd roundno roundnumber",
        "date": "date | matchdate dateplayed played day",
        "board": "board | bo bd brd boardno",
        "result": "result | res score",
        "home_colour": "homecolour homecolor homeplayercolour | colour color",
    }
    | {name.format(side): spelt.format(side) for side in SIDES for name, spelt in _SIDE_COLUMNS.items()},
    needs=(
        *((f"{side}_team",) for side in SIDES),
        *_PLAYERS.values(),
        ("result", "home_score"),
        ("round", "date"),
    ),
    marks="home away hometeam awayteam homeplayer awayplayer homeid awayid homename awayname homeclub awayclub",
    ignored="event league division match venue awaycolour awaycolor",
    hints={"home_team": 'Titles can give the teams and round, if the first column is "Board" and no other is missing.'},
)
_OF_THE_MATCH = ("round", "date", "home_team", "away_team")
_NOBODY = re.compile(r"default(?:ed)?|def|forfeit|absent|no player|nobody|n\.? ?n|unbesetzt|w/o|-*")
_TAKEN_AS_DEFAULT = "The opponent is missing, so the board is taken as a default, and is not rated."
_HAS_WHITE = {"w": True, "white": True, "b": False, "black": False}


class _Row(NamedTuple):
    pairing: StatedPairing  # with the home player first or, on an empty board, the player who came
    teams: tuple[str, str]
    is_home: bool  # the pairing's first player
    has_white: bool | None
    lacks_a_name: bool  # a place is empty, and no word such as default stands there

    @property
    def team_keys(self) -> frozenset[str]:
        return frozenset(map(team_key, self.teams))


def read_cards(
    rows: Iterable[TableRow], filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile:
    """The rows have the columns of `LAYOUT`. A player may be in several matches of one round."""
    known: games_sheet.Known = {}
    read = [found for row in _filled_down(rows) if (found := _row(row, known, faults))]
    mentions = [player for row in read for player in (row.pairing.white, row.pairing.black or row.pairing.white)]
    entrants, seats = roster.seat_players(mentions, faults)
    limits.check(filename, len(entrants), limits.MAX_REPORT_PLAYERS, "players")
    days = days_of([row.pairing for row in read], near, order, faults)
    _refuse_missing_rounds(read, days, faults)
    matches: dict[object, list[tuple[_Row, int, int]]] = {}
    for row, first, second in zip(read, seats[::2], seats[1::2], strict=True):
        when = row.pairing.round or days.get(row.pairing.day)
        matches.setdefault((when, row.team_keys), []).append((row, first, second))
    cards = tuple(card for own in matches.values() if (card := _card(own, days, faults)))
    played = [game.day for card in cards for game in card.games if game.day]
    return ReportFile(
        entrants,
        tuple(game for card in cards for game in card.games),
        tuple(bye for card in cards for bye in card.byes),
        start=min(played, default=None),
        end=max(played, default=None),
        system="team",
        rounds_known=all(card.match.round for card in cards),
        cards=cards,
        in_card_form=True,
    )


def check_order(positions: Mapping[str, int], faults: Faults) -> None:
    """`positions` are those of the columns. Between the away and the home player, 1-0 may be a win for either."""
    home, away = ([at for column, at in positions.items() if column in _PLAYERS[side]] for side in SIDES)
    if home and away and max(away) < positions.get("result", -1) < min(home):
        faults.error(
            "The away player stands before the result and the home player after it, so 1-0 may be a win for either. "
            "Put the home player first, and give that player's score first."
        )


def has_a_player(row: TableRow) -> bool:
    """A form has rows for boards that were not used."""
    return any(row.cells.get(column) for columns in _PLAYERS.values() for column in columns)


def _filled_down(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    """People write what holds for a whole match on its first board only, or in merged cells."""
    above: dict[str, str] = {}
    for line, cells in rows:
        stated = {column: cells[column] for column in _OF_THE_MATCH if cells.get(column)}
        is_same_match = all(above.get(column) == text for column, text in stated.items())
        above = above | stated if is_same_match or not stated.keys() >= {"home_team", "away_team"} else stated
        yield TableRow(line, cells | above)


def _refuse_missing_rounds(rows: Sequence[_Row], days: Reading, faults: Faults) -> None:
    """The boards without a round would be filed as a second match of the same teams on the same day."""

    def match(row: _Row) -> object:
        return row.team_keys, days.get(row.pairing.day, row.pairing.day)

    lines = {match(row): row.pairing.line for row in reversed(rows) if row.pairing.round}
    for row in rows:
        if not row.pairing.round and (line := lines.get(match(row))):
            faults.error(
                f"The round is empty, unlike that of the same match on line {line}. Enter it.", row.pairing.line
            )


def _row(row: TableRow, known: games_sheet.Known, faults: Faults) -> _Row | None:
    line, cells = row
    errors_before = len(faults.errors)
    round = faults.needed(results.round_number, cells["round"], line) if cells.get("round") else None
    as_game = TableRow(line, {_by_colour(column): _unless_nobody(text) for column, text in cells.items()})
    home, away = (games_sheet.recalled(as_game, side, round, known, faults) for side in SIDES.values())
    if not (player := home or away):
        return None
    place = line, roster.label(player), round
    teams = faults.needed(_teams, cells, *place)
    names = {team_key(one.name or "") for one in (home, away) if one}
    if teams and names == {*map(team_key, teams)} and not cells.get("board"):
        faults.warn("The row has the teams in place of players, so it is taken for the match's score.", line)
        return None
    home_white = faults.needed(_has_white, cells.get("home_colour", ""), *place)
    text = cells.get("result") or "-".join(filter(None, (cells.get("home_score"), cells.get("away_score"))))
    result = None if results.is_unfinished(text) else faults.needed(results.result, text, *place)
    if result and not (cells.get("result") or cells.get("home_score")):
        faults.error("The home player's score is missing.", *place)
    if not teams or len(faults.errors) > errors_before:
        return None
    lacks_a_name = not (home and away) and not _names_a_default(cells)
    if result and not (home and away):
        result = FOR_BLACK.get(result, result) if away else result
        if result in results.UNPLAYED and lacks_a_name:
            _check_default(result, cells.get("home_rating" if away else "away_rating", ""), place, faults)
    elif result and results.is_lone_score(text) and "home_score" not in cells:
        faults.warn_once("A result that is a single number is read as the home player's score.", line)
    pairing = StatedPairing(
        line,
        round,
        games_sheet.leg_of(cells.get("round", "")),
        player,
        away if home else None,
        result,
        "" if fields.is_empty(cells.get("date", "")) else cells["date"],
        faults.optional(results.board, cells.get("board", ""), line),
        results.penalty(text),
    )
    return _Row(pairing, teams, home is not None, home_white, lacks_a_name)


def _check_default(result: Result, missing_rating: str, place: tuple[int, str, int | None], faults: Faults) -> None:
    """An empty place that scored, or that has a rating, is a player whose name was left out."""
    if result == "1" and not re.search("[1-9]", missing_rating):
        faults.warn(_TAKEN_AS_DEFAULT, *place)
    else:
        faults.error('The opponent is missing from a game that was played. Enter the opponent, or "default".', *place)


def _by_colour(column: str) -> str:
    side, mark, detail = column.partition("_")
    return SIDES.get(side, side) + mark + detail


def _unless_nobody(text: str) -> str:
    return "" if _NOBODY.fullmatch(fields.plain(text).strip("()*. ")) else text


def _names_a_default(cells: dict[str, str]) -> bool:
    named = (cells.get(column, "") for own in _PLAYERS.values() for column in own)
    return any(text and (not _unless_nobody(text) or results.is_bye_word(text)) for text in named)


def _teams(cells: Mapping[str, str]) -> tuple[str, str]:
    home, away = (fields.name(cells.get(f"{side}_team", ""), "team") for side in SIDES)
    if not (home and away):
        raise BadValue(f"The {'away' if home else 'home'} team is missing.")
    if team_key(home) == team_key(away):
        raise BadValue(f"The home team and the away team are both {quoted(home)}. Give each its own name.")
    return home, away


def _has_white(text: str) -> bool | None:
    if not fields.is_empty(text) and fields.plain(text) not in _HAS_WHITE:
        raise BadValue(f"The home player's colour, {quoted(text)}, is neither white nor black.")
    return _HAS_WHITE.get(fields.plain(text))


def _card(rows: Sequence[tuple[_Row, int, int]], days: Reading, faults: Faults) -> Card | None:
    """`rows` are those of one match, each with its players' seats."""
    opening = rows[0][0]
    line, round, (home, away) = opening.pairing.line, opening.pairing.round, opening.teams
    if not any(row.pairing.result for row, _, _ in rows):
        faults.warn(f"{quoted(home)} against {quoted(away)} has no results yet, and is left out.", line, round=round)
        return None
    if not (round or opening.pairing.day in days):
        doubt = "its date is in doubt" if dates.is_date(opening.pairing.day) else "no date that can be read"
        faults.error(f"The match has no round, and {doubt}. Give its round, or its date as in 2026-09-08.", line)
    boards = []
    met: dict[int, list[tuple[_Row, tuple[int, int]]]] = {}
    lines: dict[tuple[int, str], int] = {}  # by board
    for position, (row, first, second) in enumerate(rows, 1):
        pairing, day = row.pairing, days.get(row.pairing.day)
        place, earlier = (pairing.line, roster.label(pairing.white), round), met.get(first) or met.get(second) or []
        same_board = lines.setdefault((pairing.board, pairing.leg), pairing.line) if pairing.board else pairing.line
        if pairing.result is None and row.lacks_a_name:
            faults.warn(_TAKEN_AS_DEFAULT, *place)
        if pairing.result is None and pairing.black:
            faults.error(results.UNFINISHED, *place, day)
        elif pairing.black and first == second:
            faults.error("The player is paired with themselves.", *place)
        elif clash := [other for other, seats in earlier if seats != (first, second) or _is_repeat(row, other)]:
            faults.error(f"A player of this board is already in the match, on line {clash[0].pairing.line}.", *place)
        elif same_board != pairing.line and not earlier:
            advice = "If another match begins here, name its teams, as in Harbour v Hill."
            faults.error(f"Board {pairing.board} of this match is also on line {same_board}. {advice}", *place)
        else:
            # Where two players meet twice in a match, the second game is filed under the next round.
            played = _played(row, first, second, (round or 1) + len(earlier), position)
            played = played._replace(day=day) if isinstance(played, Game) else played
            teams = row.teams if row.is_home and (row.has_white is not False or not pairing.black) else row.teams[::-1]
            boards.append(Board(played, round, day, *teams))
            met[first] = met[second] = [*earlier, (row, (first, second))]
    return team_matches.card(home, away, boards) if boards else None


def _is_repeat(row: _Row, other: _Row) -> bool:
    """A second game between two players has the other colours, or a label such as 3.2."""
    return (row.pairing.leg, row.has_white) == (other.pairing.leg, other.has_white)


def _played(row: _Row, first: int, second: int, round: int, position: int) -> Game | Bye:
    result = row.pairing.result or "+"
    if not row.pairing.black:
        return Bye(round, first, HALF_POINTS[result][0])
    board, colours_known = row.pairing.board or position, row.has_white is not None
    game = Game(round, first, second, result, None, board, colours_known, row.pairing.awarded)
    return game.with_other_colours() if row.has_white is False else game
