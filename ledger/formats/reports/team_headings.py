"""Match cards that name their teams above the boards: in the headings, as chess-results does, or in a title."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.common.text import unguarded
from ledger.errors import BadFile
from ledger.formats import dates, fields, limits, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.reports import card_days, card_titles, match_cards
from ledger.formats.reports.card_titles import TEAM_LABELS, TEAMS, Title
from ledger.formats.reports.team_matches import team_key
from ledger.formats.sheets import above_header, columns
from ledger.formats.sheets.above_header import Opening
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, SUMMARY, Lines
from ledger.formats.sheets.reader import TableRow

_BOARD = {"bo", "board", "bd", "brd", "br", "brett", "boardno", "ech", "m"}
_RESULT = {"result", "res", "score", "ergebnis", "resultat", "resultado"}
_BETWEEN = {"-", "v", "v.", "vs", "vs."}
_DETAILS = {
    "rating": f"{columns.RATING} grade",
    "id": f"{columns.ID} {columns.FIDE_ID} code",
    "federation": columns.PERSON["federation"],
    "colour": "colour color",
    "name": columns.NAME,
}
_DETAIL_OF = {spelling: detail for detail, spelt in _DETAILS.items() for spelling in spelt.split()}
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments", "signature", "signed"}
_SIDES = {"white", "black", *TEAM_LABELS, "homeplayer", "weiss", "blancs"}
_MATCH_SCORE = re.compile(r"[0-9½.,]* ?[-:] ?[0-9½.,]+|[0-9½.,]+ ?[-:]")
_TITLES = {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "AGM", "AIM", "AFM", "ACM", "NM", "MK", "I", "II", "III"}

Located = dict[str, list[int]]  # each column's possible positions


def read_rows(lines: Lines, filename: str, faults: Faults) -> list[TableRow]:
    """The boards as rows with a match card's columns; none if the lines hold no such card."""
    own, opening = Faults(most_errors=faults.most_errors), Opening()
    rows = list(islice(_rows(lines, {}, opening, own), limits.MAX_REPORT_ROWS + 1))
    limits.check(filename, len(rows), limits.MAX_REPORT_ROWS, "games")
    if rows:
        faults.take(own)
        opening.above = [row for row in opening.above if not _is_line_of_the_match(row[1], rows[0])]
        above_header.check(opening, filename, faults)
    return rows


def checked_header(lines: Lines, place: str) -> Sequence[str]:
    """For lines that gave no rows. Refuses boards that lack teams or numbers, and gives a blank card's header."""
    faults, opening = Faults(most_errors=limits.MAX_REPORT_ERRORS), Opening()
    boards = _rows(lines, dict.fromkeys(TEAMS, ""), opening, faults)
    if board := next(filter(match_cards.has_a_player, boards), None):
        raise BadFile(
            f"{place}, line {board.line}: the two teams of this board were not found. "
            'Name both in one row above the headings, as in "Harbour v Hill", or in columns home_team and away_team.'
        )
    faults.refuse_errors(place)
    return opening.header


def _rows(lines: Lines, given: Mapping[str, str], opening: Opening, faults: Faults) -> Iterator[TableRow]:
    stated = dict(given)
    located: Located = {}
    titles: list[Title] = []  # since the last board
    last: dict[str, str] = {}
    width = 0
    day = card_days.Day()
    for line, raw in lines:
        if line > MOST_TITLE_ROWS and not located:
            return
        cells = [unguarded(cell.strip()) for cell in raw[: limits.MAX_COLUMNS]]
        filled = [cell for cell in cells if cell]
        header = _header(cells, stated) if filled and columns.key(filled[0]) in _BOARD else None
        if not (located or header):
            opening.above.append((line, cells))
        if not filled:
            continue
        if header:
            (located, teams), width = header, len(cells)
            opening.header = opening.header or cells
            stated |= teams
            match_cards.check_order({column: places[0] for column, places in located.items()}, faults)
        elif located and _is_board(cells, located, stated):
            if any(cells[width:]):
                faults.error("The row has more cells than its headings. Put quotation marks around each name.", line)
            opening.below.append((line, cells))
            own = {column: _cell(cells, places) for column, places in located.items()}
            day = card_days.below(day, titles, last, TableRow(line, own), faults)
            stated["date"] = day.of_title
            board = stated | own | {"date": own.get("date") or day.for_a_board(has_a_column="date" in own)}
            if not board["date"]:
                above = [(title.line, title.cells) for title in titles] if last else opening.above
                card_days.name_unread_date(above, faults)
            card_titles.name_doubts(titles, last if _follows(board, last) else {}, stated, faults)
            titles, last = [], {"round": ""} | board
            yield TableRow(line, board)
        elif located and _has_a_game(cells, located, stated):
            faults.error(f"The board {quoted(_cell(cells, located['board']))} is not a number. Give its number.", line)
        elif title := card_titles.read_title(line, filled):
            stated |= title.stated
            titles.append(title)
        elif located and not columns.key(filled[0]).startswith("total") and any(map(str.isalpha, "".join(filled))):
            faults.warn_once(f"{quoted(' '.join(filled))} is taken for a remark, and the row is not read.", line)


def _follows(board: Mapping[str, str], last: Mapping[str, str]) -> bool:
    """Each match numbers its boards anew, as 1 or 3.1."""
    own, earlier = (re.search("[0-9]{1,4}$", row.get("board", "")[:20]) for row in (board, last))
    return bool(own and earlier and int(own[0]) > int(earlier[0]))


def _header(cells: Sequence[str], stated: dict[str, str]) -> tuple[Located, dict[str, str]] | None:
    """Where each column is, and the teams that the headings name."""
    keys, board = [columns.key(cell) for cell in cells], next(at for at, cell in enumerate(cells) if cell)
    named = {column: claims[:1] for column, claims in columns.candidates(match_cards.LAYOUT, cells).items()}
    if not {*columns.missing(match_cards.LAYOUT, named | dict.fromkeys(stated))} - {"round"}:
        return named | {"board": [board]}, {}
    between = [at for at, cell in enumerate(cells) if fields.plain(cell) in _BETWEEN]
    scores = [at for at, cell in enumerate(cells) if keys[at] in _RESULT or _MATCH_SCORE.fullmatch(cell)]
    shared = {column: named[column] for column in ("round", "date") if column in named}
    remarks = [at for at, key in enumerate(keys) if key in _REMARKS]
    others = {board, *between, *scores, *remarks, *(at for places in shared.values() for at in places)}
    teams = [
        at for at, key in enumerate(keys) if at not in others and key.strip("0123456789") and key not in _DETAIL_OF
    ]
    if len(teams) != 2 or {keys[at] for at in teams} & _SIDES:
        return None
    # Before a match is played, chess-results leaves the heading of the results empty.
    result = scores or ([len(cells) - 1] if between and not cells[-1] else between)
    if not result:
        return None
    located = shared | {"board": [board], "result": result[-1:]}
    if len(result) == 2:
        located = shared | {"board": [board], "home_score": result[:1], "away_score": result[1:]}
    middle = next((at for at in [*between, *result] if teams[0] < at < teams[1]), teams[1])
    for side, team, places in (("home", teams[0], range(middle)), ("away", teams[1], range(middle, len(cells)))):
        # A name may stand in a further column, which has no heading.
        located[side] = [team, *(at for at in (team + 1, team - 1) if at in places and not cells[at])]
        located |= {f"{side}_{_DETAIL_OF[keys[at]]}": [at] for at in places if keys[at] in _DETAIL_OF}
    return located, {"home_team": cells[teams[0]], "away_team": cells[teams[1]]}


def _is_board(cells: Sequence[str], located: Located, stated: Mapping[str, str]) -> bool:
    """A spreadsheet may have turned a board such as 1.1 into a date, so the players and the result count too."""
    board, result = _cell(cells, located["board"]), _cell(cells, located.get("result") or located["home_score"])
    if re.fullmatch(r"[0-9]{1,4}(?:[.,][0-9]{0,4})?", board):
        return True
    players = {_cell(cells, places) for column, places in located.items() if column in match_cards.SIDES}
    is_labelled = board[:1].isalpha()
    is_match_score = {*map(team_key, players)} == _team_keys(stated)
    return bool(result and players) and all(players) and not (is_labelled or is_match_score)


def _has_a_game(cells: Sequence[str], located: Located, stated: Mapping[str, str]) -> bool:
    """A row with a label in place of its board may still be a game, as a reserve's is."""
    row = {column: _cell(cells, places) for column, places in located.items()}
    players = {row[side] for side in match_cards.SIDES if side in row}
    is_footer = SUMMARY.fullmatch(row["board"]) or columns.key(row["board"]).startswith(("total", "match", "sign"))
    if is_footer or not all(players) or {*map(team_key, players)} & _team_keys(stated):
        return False
    result = row.get("result") or f"{row.get('home_score')}-{row.get('away_score')}"
    if results.is_readable(result):
        return results.result(result) != "x"
    # With a mistyped result, its date would make a title of it.
    return bool(row.get("result")) and dates.is_date(row.get("date", ""))


def _is_line_of_the_match(cells: Sequence[str], board: TableRow) -> bool:
    """It has the two teams and at most a label, so its score is no game's."""
    teams = _team_keys(board.cells)
    words = {team_key(cell) for cell in cells if any(map(str.isalpha, cell))}
    return teams <= words and len(words - teams) <= 1


def _team_keys(stated: Mapping[str, str]) -> set[str]:
    return {team_key(stated.get(column, "")) for column in TEAMS}


def _cell(cells: Sequence[str], places: Sequence[int]) -> str:
    texts = [cells[at] for at in places if at < len(cells) and cells[at]]
    if len(places) == 1:
        return "".join(texts)
    return next((text for text in texts if text not in _TITLES and any(map(str.isalnum, text))), "")
