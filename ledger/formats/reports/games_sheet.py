"""A spreadsheet with one game in each row."""

import re
from collections.abc import Iterable

from ledger.formats import fields, results
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.reports import roster
from ledger.formats.reports.pairings import StatedPairing
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.reader import TableRow
from ledger.formats.values import PLAYED, Entrant, Result

_SIDES = ("white", "black")
_SIDE_COLUMNS = {
    "{0}": "{0} | {0}player player{0}",
    "{0}_id": "{0}id id{0} {0}playerid {0}nationalid | {0}fideid",
    "{0}_name": "{0}name name{0} {0}playername",
    "{0}_rating": "{0}rating {0}elo {0}rtg rating{0} elo{0} rtg{0}",
    "{0}_federation": "{0}federation {0}fed",
    "{0}_birth_year": "{0}birthyear {0}born",
    "{0}_team": "{0}team",
}
_HEADINGS = {side: [name.format(side) for name in _SIDE_COLUMNS] for side in _SIDES}
_BEFORE_THE_LEG = re.compile(r"^[^.,]*[.,]?0*")
LAYOUT = Layout(
    kind="games sheet",
    spellings={
        "round": "round | rd rnd r roundno roundnumber runde ronde ronda | game",
        "result": "result | res results outcome ergebnis resultat resultado | score",
        "date": "date | gamedate dateplayed played day datum fecha",
        "board": "board | bo",
    }
    | {name.format(side): spelt.format(side) for side in _SIDES for name, spelt in _SIDE_COLUMNS.items()},
    needs=(("round",), *((side, f"{side}_id", f"{side}_name") for side in _SIDES), ("result",)),
    ignored="event",
    marks="result white black whiteid blackid whitename blackname",
)

Known = dict[tuple[str | None, ...], Entrant]  # as first mentioned, by the cells that describe them


def read_pairings(rows: Iterable[TableRow], faults: Faults) -> list[StatedPairing]:
    known: Known = {}
    read = [(pairing, row.cells["result"]) for row in rows if (pairing := _pairing(row, known, faults))]
    _check_lone_scores([(pairing, text) for pairing, text in read if pairing.black and pairing.result], faults)
    return [pairing for pairing, _ in read]


def _check_lone_scores(games: list[tuple[StatedPairing, str]], faults: Faults) -> None:
    """Among results such as 1-0, a lone 0 may be 1/2-1/2 worked out as a formula, and a lone 1 may be cut short."""
    is_mixed = any(pairing.result in set(PLAYED) and re.search(".[-:].", fields.plain(text)) for pairing, text in games)
    lone = set(filter(results.is_lone_score, {text for _, text in games}))
    for pairing, text in games:
        if text in lone and is_mixed:
            message = f"The result {quoted(text)} is a single number, unlike the others. Write both sides, as in 1-0."
            faults.error(message, pairing.line, roster.label(pairing.white), pairing.round)
        elif text in lone:
            faults.warn_once("A result that is a single number is read as White's score.", pairing.line)


def _pairing(row: TableRow, known: Known, faults: Faults) -> StatedPairing | None:
    line, cells = row
    errors_before = len(faults.errors)
    try:
        round = results.round_number(cells["round"])
    except BadValue as fault:
        round, named = None, cells.get("white_name") or cells.get("white") or cells.get("white_id")
        faults.error(str(fault), line, quoted(named) if named else None)
    white, black = recalled(row, "white", round, known, faults), recalled(row, "black", round, known, faults)
    player = white or black
    if player is None:
        if len(faults.errors) == errors_before:
            faults.error("The row has no players.", line, round=round)
        return None
    label = roster.label(player)
    if white and black and results.is_unfinished(cells["result"]):
        result = None
    elif (white and black) or len(faults.errors) > errors_before:
        result = faults.needed(results.result, cells["result"], line, label, round)
    else:
        result = _bye_result(row, white is None, label, round, faults)
    if len(faults.errors) > errors_before:
        return None
    day = cells["date"] if "date" in cells and not fields.is_empty(cells["date"]) else ""
    leg = leg_of(cells["round"])
    if not (white and black):
        return StatedPairing(line, round, leg, player, None, result, day)
    board = faults.optional(results.board, cells["board"], line) if "board" in cells else None
    return StatedPairing(line, round, leg, white, black, result, day, board, results.penalty(cells["result"]))


def leg_of(round: str) -> str:
    """3.1 and 3.2 may be two games between the same players."""
    return "" if round.isdigit() else _BEFORE_THE_LEG.sub("", round)


def _bye_result(row: TableRow, is_black: bool, label: str, round: int | None, faults: Faults) -> Result | None:
    """The result from the side of the one player in the row."""
    text = row.cells["result"]
    if fields.is_empty(text) or results.is_bye_word(text):
        faults.warn("The bye has no score, and is recorded without points.", row.line, label, round)
        return "x"
    result = faults.needed(results.result, text, row.line, label, round)
    if result in ("1", "0", "=") and not any(map(results.is_bye_word, row.cells.values())):
        faults.error('The opponent is missing. Enter the opponent, or "bye".', row.line, label, round)
    return result and results.for_bye(text, is_black)


def recalled(row: TableRow, side: str, round: int | None, known: Known, faults: Faults) -> Entrant | None:
    """A player's cells are much the same in every round, and are read once unless they have an error."""
    cells = tuple(map(row.cells.get, _HEADINGS[side]))
    if described := known.get(cells):
        return described
    errors_before, player = len(faults.errors), _player(row, side, round, faults)
    if player and len(faults.errors) == errors_before:
        known[cells] = player
    return player


def _player(row: TableRow, side: str, round: int | None, faults: Faults) -> Entrant | None:
    line, cells = row
    try:
        id, code, name = _identity(cells.get(side, ""), cells.get(f"{side}_id", ""), cells.get(f"{side}_name", ""))
    except BadValue as fault:
        faults.error(str(fault), line, side.title(), round)
        return None
    if not (id or code or name):
        return None
    label = name or f"player {id or code}"
    player = Entrant(
        line=line,
        id=id,
        name=name,
        rating=faults.needed(fields.rating, cells.get(f"{side}_rating", ""), line, label, round),
        federation=faults.optional(fields.federation, cells.get(f"{side}_federation", ""), line, label),
        birth_year=faults.optional(fields.birth_year, cells.get(f"{side}_birth_year", ""), line, label),
        team=faults.optional(fields.name, cells.get(f"{side}_team", ""), line, label),
        national_id=code,
    )
    return None if results.is_bye(player) else player


def _identity(either: str, id_text: str, name_text: str) -> tuple[int | None, str | None, str | None]:
    """The id, member code and name. The column `white` or `black` is a name if it has more letters than digits."""
    if either.isdigit() and not id_text and not name_text:
        return fields.player_id(either), None, None
    either, id_text, name_text = (
        "" if fields.plain(text) in ("-", "--") else text for text in (either, id_text, name_text)
    )
    stated = fields.id_or_code("" if results.is_bye_word(id_text) else id_text)
    if sum(map(str.isalpha, either)) > sum(map(str.isdigit, either)) and not either.startswith("#"):
        return *stated, fields.name(name_text or either)
    other = fields.id_or_code(either)
    if any(ours and theirs and ours != theirs for ours, theirs in zip(stated, other, strict=True)):
        raise BadValue(f"The player has two ids, {quoted(either)} and {quoted(id_text)}. Keep one of the two columns.")
    return stated[0] or other[0], stated[1] or other[1], fields.name(name_text)
