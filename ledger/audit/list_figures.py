"""The figures in a list file that someone holds, and what the file says it is."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ledger.errors import BadFile
from ledger.formats import archives, decoding, limits
from ledger.formats.faults import Faults
from ledger.formats.lists import fide_xml
from ledger.formats.lists.headings import list_layout
from ledger.formats.lists.reader import read_list
from ledger.formats.lists.writers import MONTHS
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets import workbooks
from ledger.formats.sheets.headers import has_header
from ledger.formats.values import ListFile

FIGURES = ("rating", "games", "k", "status", "change", "correction", "adjustment")
_MOVES = ("games", "change", "correction", "adjustment")  # which an import has no use for, so `read_list` drops them
_PLAIN = list_layout("standard")
_LAYOUT = replace(_PLAIN, spellings={**_PLAIN.spellings, **{name: name for name in _MOVES}})
_CAPTION = re.compile(r"The (?P<pool>\w+) list of (?P<date>\S+), revision (?P<revision>\d+).*?digest (?P<digest>\w+)")
_TAB = re.compile(r"(?P<pool>standard|rapid|blitz|solving) (?P<date>\d{4}-\d\d-\d\d)")
_TXT_HEADER = re.compile(r"^ID Number .* (?P<month>[A-Z]{3})(?P<year>\d\d) +(?P<games>Gms +)K ", re.MULTILINE)
_XML_GAMES = re.compile(r"<fideid>(\d+)</fideid>(?:(?!</player>).)*?<games>([^<]*)</games>", re.DOTALL)
MOST_GAMES_IN_TXT = 999

Figures = dict[int, dict[str, object]]


@dataclass(frozen=True)
class HeldList:
    figures: Figures  # by id, those of FIGURES that the file states
    names: Mapping[int, str]
    # Any of pool, date, month (YY-MM), revision and digest, where the content gives them.
    claims: Mapping[str, str]


def read_figures(data: bytes, filename: str) -> HeldList:
    """Raises BadFile if the file is no rating list, or has rows that cannot be read."""
    data, filename = archives.unpacked(data, filename, limits.MAX_SHEET_BYTES)
    text = None if workbooks.is_workbook(data) else decoding.decode(data, filename, None, Faults())
    if text and text.lstrip().startswith("{"):
        return _from_json(text, filename)
    file = read_list(data, filename)
    if file.errors:
        raise BadFile(f"{filename}, ", file.errors[0])
    rated = [row for row in file.rows if row.rating]
    figures: Figures = {row.id: {"rating": row.rating, "status": row.status} for row in rated}
    for row in rated:
        if row.k:
            figures[row.id]["k"] = row.k
    if text and fide_xml.is_xml(data):
        claims = _add_from_xml(figures, text)
    elif text and (header := _TXT_HEADER.search(text)):
        claims = _add_from_txt(figures, file, text, header)
    else:
        claims = _add_from_sheet(figures, file, data, filename, text)
    return HeldList(figures, {row.id: row.name for row in rated if row.name}, claims)


def _from_json(text: str, filename: str) -> HeldList:
    try:
        content = json.loads(text)
        players: list[dict[str, Any]] = content["players"]
        figures: Figures = {int(p["id"]): {name: _value(p[name]) for name in FIGURES if name in p} for p in players}
        names = {int(p["id"]): str(p["name"]) for p in players if p.get("name")}
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise BadFile(f"{filename} is not a list in JSON, with an id for each of its players.") from None
    if len(figures) < len(players) or not all("rating" in stated for stated in figures.values()):
        raise BadFile(f"{filename} has a player twice, or one without a rating.")
    claims = {name: str(content[name]).strip().lower() for name in ("pool", "date", "digest") if content.get(name)}
    if content.get("revision"):
        claims["revision"] = str(_value(content["revision"]))
    if "date" in claims and not re.fullmatch(r"\d{4}-\d\d-\d\d", claims["date"]):
        raise BadFile(f"{filename} gives its date as {claims['date']!r:.30}, and not as YYYY-MM-DD.")
    return HeldList(figures, names, claims)


def _value(value: object) -> object:
    """Other programs write a number back as text or with a point."""
    return None if value is None else _number(str(value).strip().lower() or "(empty)")


def _add_from_xml(figures: Figures, text: str) -> dict[str, str]:
    for id, games in _XML_GAMES.findall(text):
        figures.get(int(id), {})["games"] = _number(games)
    caption = _CAPTION.search(text[:1000])
    return caption.groupdict() if caption else {}


def _add_from_txt(figures: Figures, file: ListFile, text: str, header: re.Match[str]) -> dict[str, str]:
    column = slice(header.start("games") - header.start(), header.end("games") - header.start())
    lines = list(decoding.lines(text))
    for row in file.rows:
        if (games := _number(lines[row.line - 1][column])) != MOST_GAMES_IN_TXT:
            figures.get(row.id, {})["games"] = games
    return {"month": f"{header['year']}-{MONTHS.index(header['month']) + 1:02}"} if header["month"] in MONTHS else {}


def _add_from_sheet(figures: Figures, file: ListFile, data: bytes, filename: str, text: str | None) -> dict[str, str]:
    if text is not None and not has_header(text, [_LAYOUT]):
        return {}  # one of FIDE's old layouts
    table = sheets.read_table(data, filename, [_LAYOUT], None, Faults(), limits.MAX_SHEET_BYTES)
    ids = {row.line: row.id for row in file.rows}
    for line, cells in table.rows:
        stated = figures.get(ids.get(line, 0), {})
        stated |= {name: _number(cells.get(name, "")) for name in _MOVES if name in table.headings}
        if "status" not in table.headings:
            stated.pop("status", None)
    return _tab_claims(data, filename) if text is None else {}


def _tab_claims(data: bytes, filename: str) -> dict[str, str]:
    for name in workbooks.visible_sheets(data, filename, limits.MAX_SHEET_BYTES):
        if tab := _TAB.match(name):
            return tab.groupdict()
    return {}


def _number(cell: str) -> int | str:
    """A whole number however a spreadsheet wrote it. Anything else stays as it is, to be shown as a difference."""
    text = cell.strip().lstrip("'").replace("−", "-") or "0"
    if found := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?", text):
        return int(found[1])
    if found := re.fullmatch(r"\(([0-9]{1,9})\)|([0-9]{1,9})-", text):
        return -int(found[1] or found[2])
    return cell[:20]
