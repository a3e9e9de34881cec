"""A pairing list from a results server: a title for each round, and the two players on either side of a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from ledger.formats import dates, limits, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.reports.title_days import OF_ANOTHER_DAY
from ledger.formats.sheets import above_header, columns
from ledger.formats.sheets.above_header import Opening
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, SEPARATORS, Lines
from ledger.formats.sheets.reader import TableRow

_TITLE = re.compile(
    r"^(?:(?:round|runde|ronde|ronda) ([0-9]{1,4})|([0-9]{1,4})\. ?(?:round|runde|ronde|ronda))\b"
    rf"(?=(?: (?!{OF_ANOTHER_DAY.pattern})\w+ ([0-9]\S+))?)",
    re.IGNORECASE | re.MULTILINE,
)
_DAY_AND_HOUR = re.compile(r"(?: (?:on|at|am|um|le|à|el) [0-9]\S+){0,2}", re.IGNORECASE)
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


class _Title(NamedTuple):
    """A cell that names a round, and so is its title or a note on it."""

    line: int
    text: str
    round: int
    date: str
    preamble: str  # the cell's lines above the one that names the round
    is_plain: bool  # only a day and an hour follow the round


Part = tuple[_Title, list[TableRow]]  # with the games below it


def read_pairing_list(lines: Lines, filename: str, faults: Faults) -> list[TableRow]:
    """The games as the rows of a games sheet; none if the lines hold no pairing list."""
    own, opening = Faults(most_errors=faults.most_errors), Opening()
    rows = list(_in_rounds(_parts(lines, filename, opening, own), own))
    if rows:
        faults.take(own)
        above_header.check(opening, filename, faults)
    _refuse_namesakes(rows, faults)
    return rows


def checked_header(lines: Lines, place: str) -> Sequence[str]:
    """For lines that gave no rows. Refuses games above the first round's title, and gives a blank list's header."""
    faults, opening = Faults(), Opening()
    if not _parts(lines, place, opening, faults):
        return ()
    faults.refuse_errors(place)
    return opening.header


def _parts(lines: Lines, filename: str, opening: Opening, faults: Faults) -> list[Part]:
    parts: list[Part] = []
    located: dict[str, int] = {}
    for line, raw in lines:
        if line > MOST_TITLE_ROWS and not (parts and located):
            break
        cells = [cell.strip() for cell in raw[: limits.MAX_COLUMNS]]
        filled = [cell for cell in cells if cell]
        title = _title(line, filled[0]) if filled else None
        if title:
            parts.append((title, []))
        game = {column: "".join(cells[at : at + 1]) for column, at in located.items()}
        if header := _header(cells):
            located = header
            opening.header = opening.header or cells
        elif not located:
            opening.above.append((line, cells))
        elif title and not _is_beside_its_title(game, filled[0]):
            _name_if_like_a_game(game, line, filled, faults)
        elif parts and len(filled) > 1:
            if any("\n" in cell for cell in game.values()):
                _refuse_joined_lines(cells, located["result"], line, faults)
            opening.below.append((line, cells))
            limits.check(filename, len(opening.below), limits.MAX_REPORT_ROWS, "games")
            parts[-1][1].append(TableRow(line, game))
        elif parts and filled:
            faults.warn_once(f"{quoted(filled[0])} is taken for a remark, and the row is not read.", line)
        elif results.is_readable(game["result"]) and len(filled) > 1:
            faults.error("The row has no round. Put a title such as Round 1 above it.", line)
        elif game["white_name"] and game["black_name"] and re.search("[0-9]", game["result"]):
            faults.warn(f"{quoted(', '.join(filled))} is above the first round's title, and is not read.", line)
    return parts


def _title(line: int, text: str) -> _Title | None:
    if not (found := _TITLE.search(text)):
        return None
    date = found[3] if dates.is_date(found[3] or "") else ""
    is_plain = bool(_DAY_AND_HOUR.fullmatch(text, found.end()))
    return _Title(line, text, int(found[1] or found[2]), date, text[: found.start()], is_plain)


def _in_rounds(parts: Sequence[Part], faults: Faults) -> Iterator[TableRow]:
    current: _Title | None = None
    above: set[str] = set()  # the players of the current round
    days: dict[int, str] = {}  # by round
    for title, games in parts:
        names = (game.cells[f"{side}_name"] for game in games for side in ("white", "black"))
        below = {name for name in names if name and not results.is_bye_word(name)}
        reading = _reading(title, current, has_shared_player=not above.isdisjoint(below))
        if current and reading == "note":
            faults.warn(f"{quoted(title.text)} is taken for a note, and not for a round's title.", title.line)
        else:
            if games and reading == "doubtful title":
                doubt = f"{quoted(title.text)} is taken for the title of round {title.round}."
                faults.warn(f"{doubt} If the games below it are of another round, correct it.", title.line)
            if not current or title.round != current.round:
                above = set()
            current = title
            earlier = days.get(title.round, "")
            days[title.round] = title.date or earlier
            # A round's second title may only begin a new page, or it may be about another day.
            if games and (earlier or above) and title.date != earlier:
                doubt = f"Round {title.round} has a further title, {quoted(title.text)}."
                faults.warn_once(f"{doubt} From there on, its games are dated {days[title.round]}.", title.line)
        above |= below
        stated = {"round": str(current.round), "date": days[current.round]}
        yield from (TableRow(line, stated | cells) for line, cells in games)


def _reading(
    title: _Title, current: _Title | None, has_shared_player: bool
) -> Literal["title", "doubtful title", "note"]:
    """Whatever its words, a title begins a round if someone plays both above and below it."""
    if current and not has_shared_player and title.preamble not in ("", current.preamble):
        return "doubtful title" if title.is_plain else "note"
    if len({found[1] or found[2] for found in _TITLE.finditer(title.text)}) > 1:
        return "doubtful title"
    if current is None or has_shared_player:
        is_next = title.round == (current.round if current else 0) + 1
        return "doubtful title" if title.preamble and not (title.is_plain or is_next) else "title"
    return "title" if title.round == current.round else "doubtful title"


def _is_beside_its_title(game: Mapping[str, str], title: str) -> bool:
    """A column of rounds may name each round once, in the row of its first game."""
    return title not in game.values() and bool(game["white_name"]) and results.is_readable(game["result"])


def _name_if_like_a_game(game: Mapping[str, str], line: int, filled: Sequence[str], faults: Faults) -> None:
    """A title with a day and a place cannot be told from one beside a game whose result is mistyped."""
    if game["white_name"] not in ("", filled[0]) and game["black_name"]:
        say = faults.warn if game["result"] else faults.remark
        say(f"{quoted(', '.join(filled))} has no readable result, and is taken for the round's title.", line)


def _refuse_joined_lines(cells: Sequence[str], result_at: int, line: int, faults: Faults) -> None:
    """Two stray quotation marks make one cell of the end of a line and the start of the next, which hides a game."""
    next_line = ",".join(cells[result_at:]).partition("\n")[2]
    if any(map(results.is_surely_a_result, re.split(f"[{SEPARATORS}]", next_line, maxsplit=limits.MAX_COLUMNS)[1:])):
        faults.error("The row has a second result, after a line break. Remove any stray quotation marks.", line)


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
