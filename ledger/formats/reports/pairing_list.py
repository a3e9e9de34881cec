"""A pairing list from a results server: a title for each round, and the two players on either side of a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.formats import dates, limits, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets import above_header, columns
from ledger.formats.sheets.above_header import Opening
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, Lines
from ledger.formats.sheets.reader import TableRow

_TITLE = re.compile(
    r"(?:\A|^(?!.*\b(?:starts|begins|is|will)\b))"  # a later line of a cell may be a note on the next round
    r"(?:(?:round|runde|ronde|ronda) ([0-9]{1,4})|([0-9]{1,4})\. ?(?:round|runde|ronde|ronda))\b(?: \w+ ([0-9]\S+))?",
    re.IGNORECASE | re.MULTILINE,
)
_RESULT = ("result", "res", "ergebnis", "resultat", "resultado")
_SIDE = Layout(
    kind="pairing list",
    spellings={
        "name": f"white black weiss schwarz blancs noirs blancas negras | {columns.NAME}",
        "id": f"{columns.FIDE_ID} | {columns.ID}",
        "rating": columns.RATING,
        "federation": columns.PERSON["federation"],
        "number": "sno snr | no nr",
    },
    needs=(("name",),),
)


def read_pairing_list(lines: Lines, filename: str, faults: Faults) -> list[TableRow]:
    """The games as the rows of a games sheet; none if the lines hold no pairing list."""
    own, opening = Faults(most_errors=faults.most_errors), Opening()
    rows = list(islice(_rows(lines, opening, own), limits.MAX_REPORT_ROWS + 1))
    limits.check(filename, len(rows), limits.MAX_REPORT_ROWS, "games")
    if rows:
        faults.take(own)
        above_header.check(opening, filename, faults)
    _refuse_namesakes(rows, faults)
    return rows


def _rows(lines: Lines, opening: Opening, faults: Faults) -> Iterator[TableRow]:
    title: dict[str, str] = {}
    located: dict[str, int] = {}
    for line, raw in lines:
        if line > MOST_TITLE_ROWS and not (title and located):
            return
        cells = [cell.strip() for cell in raw[: limits.MAX_COLUMNS]]
        filled = [cell for cell in cells if cell]
        found = _TITLE.search(filled[0]) if filled else None
        if found:
            title = {"round": found[1] or found[2], "date": found[3] if dates.is_date(found[3] or "") else ""}
        game = {column: "".join(cells[at : at + 1]) for column, at in located.items()}
        if header := _header(cells):
            located = header
            opening.header = opening.header or cells
        elif not located:
            opening.above.append((line, cells))
        elif found and not _is_beside_its_title(game, filled[0]):
            _name_if_like_a_game(game, line, filled, faults)
        elif title and len(filled) > 1:
            opening.below.append((line, cells))
            yield TableRow(line, title | game)
        elif title and filled:
            faults.warn_once(f"{quoted(filled[0])} is taken for a remark, and the row is not read.", line)
        elif results.is_readable(game["result"]) and len(filled) > 1:
            faults.error("The row has no round. Put a title such as Round 1 above it.", line)
        elif game["white_name"] and game["black_name"] and re.search("[0-9]", game["result"]):
            faults.warn(f"{quoted(', '.join(filled))} is above the first round's title, and is not read.", line)


def _is_beside_its_title(game: Mapping[str, str], title: str) -> bool:
    """A column of rounds may name each round once, in the row of its first game."""
    return title not in game.values() and bool(game["white_name"]) and results.is_readable(game["result"])


def _name_if_like_a_game(game: Mapping[str, str], line: int, filled: Sequence[str], faults: Faults) -> None:
    """A title with a day and a place cannot be told from one beside a game whose result is mistyped."""
    if game["white_name"] not in ("", filled[0]) and game["black_name"]:
        say = faults.warn if game["result"] else faults.remark
        say(f"{quoted(', '.join(filled))} has no readable result, and is taken for the round's title.", line)


def _header(cells: Sequence[str]) -> dict[str, int]:
    """The same headings serve both players: White's stand before the result, and Black's after it."""
    middle = next((at for at, cell in enumerate(cells) if cell.lower().rstrip(".") in _RESULT), 0)
    if not middle:
        return {}
    located = {"result": middle}
    for side, start, headings in (("white", 0, cells[:middle]), ("black", middle + 1, cells[middle + 1 :])):
        found = columns.candidates(_SIDE, headings)
        if columns.missing(_SIDE, found):
            return {}
        located |= {f"{side}_{column}": start + claims[-1] for column, claims in found.items()}
    if columns.key(cells[located["white_name"]]) in ("black", "schwarz", "noirs", "negras"):
        return {}
    return located


def _refuse_namesakes(rows: Sequence[TableRow], faults: Faults) -> None:
    """Without ids the games are joined by name, which would make one player of two."""
    numbers: dict[str, str] = {}
    for line, cells in rows:
        for side in ("white", "black"):
            name, number = cells[f"{side}_name"], cells.get(f"{side}_number", "")
            if number.strip("0") and not cells.get(f"{side}_id") and numbers.setdefault(name, number) != number:
                faults.error(f"Two starting numbers have the name {quoted(name)}. Make the two names differ.", line)
