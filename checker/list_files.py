"""Reads a list that somebody downloaded, in any kind of file that the site and the output folder offer."""

import csv
import json
import re
import zipfile
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from checker.entries import NONSENSE, Json, Unreadable
from checker.rulebook import POOLS

MAX_BYTES = 256 * 2**20
SUFFIXES = (".csv", ".json", ".xlsx", ".txt", ".xml")
FIGURES = ("rating", "k", "games", "status", "change", "correction", "adjustment")
REQUIRED = ("id", "rating", "k", "games")
CLUB_COLUMNS = {f"{pool}_rating": pool for pool in POOLS}
# A browser adds a number in brackets to a second download. Words after the date are those of a filter.
NAME = re.compile(
    r"(?P<pool>standard|rapid|blitz|solving)-(?P<date>\d{4}-\d\d-\d\d)(?:-r(?P<revision>\d{1,9})\b)?"
    r"(?P<corrected>-corrected)?(?P<part>-(?!\d+\.))?"
)
CAPTION = re.compile(
    r"(?:The|(?P<part>Part of the)) (?P<pool>\w+) list of (?P<date>[-0-9]{10}), revision (?P<revision>\d{1,9})"
    r"(?P<corrected> as corrected)?(?: since)?(?:, digest (?P<digest>\w+))?"
)
# Where FIDE's TXT layout has each field.
TXT_COLUMNS = {"id": (0, 15), "name": (15, 76), "rating": (113, 119), "games": (119, 123), "k": (123, 126)}
TXT_FLAG = 132
LINES_BEFORE_HEADINGS = 10
_DAMAGE = (*NONSENSE, csv.Error, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ElementTree.ParseError)


class Label(NamedTuple):
    """Which list a file says that it is. A CSV says so only by its name."""

    pool: str | None = None
    date: str = ""  # or only its year and month
    revision: int | None = None
    corrected: bool = False
    part: bool = False
    digest: str | None = None


class FileRow(NamedTuple):
    id: int
    name: str
    figures: dict[str, str]  # those that the file has


@dataclass(frozen=True)
class ListFile:
    label: Label
    rows: list[FileRow]
    fide_layout: bool = False  # it has room for one id, which may be FIDE's, and for fewer figures
    of_a_club: bool = False  # it has today's ids, ratings alone, and the unrated too


def read(path: Path) -> list[ListFile]:
    """Empty if the file is no list. A club's file holds a part of each pool's list."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Unreadable(f"{path} is larger than any list or bulletin.")
    try:
        found = _workbook(data) if data.startswith(b"PK") else _from_text(_decoded(data))
    except Unreadable as fault:
        raise Unreadable(f"{path} {fault}") from None
    except _DAMAGE:
        return []
    return [_with_its_name(one, path) for one in found]


def _with_its_name(found: ListFile, path: Path) -> ListFile:
    named, inside = _label(NAME.match(path.name)), found.label
    if named.pool and not (named.date.startswith(inside.date) and inside.pool in (None, named.pool)):
        raise Unreadable(f"{path} is named after one list, and says inside that it is another.")
    if inside.pool or not named.pool:
        return found
    # A table shows by its ranks that it is a part. A TXT file and an empty table have only their names to show it.
    is_part = named.part if found.fide_layout or not found.rows else inside.part
    return replace(found, label=named._replace(part=is_part))


def _decoded(data: bytes) -> str:
    """Only names are outside ASCII, and they are not checked."""
    return data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig", "replace")


def _from_text(text: str) -> list[ListFile]:
    if text.lstrip().startswith("{"):
        return [_json(json.loads(text))]
    if text.startswith("<?xml"):
        return _xml(text)
    if text.startswith("ID Number"):
        return [_txt(text)]
    tables = (csv.reader(StringIO(text, newline=""), delimiter=mark, skipinitialspace=True) for mark in ",;\t|")
    return next(filter(None, map(_table, tables)), [])


def _label(found: re.Match[str] | None) -> Label:
    if not found:
        return Label()
    revision = int(found["revision"]) if found["revision"] else None
    marks = bool(found["corrected"]), bool(found["part"])
    return Label(found["pool"], found["date"], revision, *marks, found.groupdict().get("digest"))


def _table(lines: Iterable[list[str]], label: Label | None = None) -> list[ListFile]:
    """Only a part of a list has a column of ranks."""
    lines = iter(lines)
    for _, cells in zip(range(LINES_BEFORE_HEADINGS), lines, strict=False):
        headings = [cell.strip().lower() for cell in cells]
        if set(REQUIRED) <= set(headings):
            return [ListFile(label or Label(part="rank" in headings), list(map(_row, _records(headings, lines))))]
        if "id" in headings and (pools := [CLUB_COLUMNS[name] for name in headings if name in CLUB_COLUMNS]):
            records = _records(headings, lines)
            return [_clubs_part(records, pool) for pool in pools]
    return []


def _records(headings: list[str], lines: Iterable[list[str]]) -> list[Json]:
    if twice := [name for name in ("id", *FIGURES, *CLUB_COLUMNS) if headings.count(name) > 1]:
        raise Unreadable(f"has two columns that are headed {twice[0]}.")
    filled = (cells + [""] * len(headings) for cells in lines if "".join(cells).strip())
    return [dict(zip(headings, cells, strict=False)) for cells in filled]


def _clubs_part(records: list[Json], pool: str) -> ListFile:
    rows = [_row(cells)._replace(figures={"rating": _figure(cells[f"{pool}_rating"].strip())}) for cells in records]
    return ListFile(Label(pool, part=True), rows, of_a_club=True)


def _row(cells: Json) -> FileRow:
    texts = dict.fromkeys(REQUIRED, "") | {key: str(cell).strip() for key, cell in cells.items() if cell is not None}
    if not re.fullmatch("[0-9]{1,18}", id := _figure(texts["id"])):
        raise Unreadable(f"has a row whose id is not a number: {', '.join(filter(None, texts.values())):.80}.")
    return FileRow(int(id), texts.get("name", ""), {key: _figure(texts[key]) for key in FIGURES if key in texts})


def _figure(text: str) -> str:
    """Every figure is whole. A spreadsheet may add a sign, marks between thousands, or decimals that are nought."""
    return re.sub(r"^\+|(?<=\d)[.,'\s](?=\d{3}\b)|[.,]00?$", "", text).replace("\N{MINUS SIGN}", "-").lower()


def _json(content: Json) -> ListFile:
    is_part = "part" in content or "paging" in content
    about = (
        str(content["pool"]),
        str(content["date"]),
        int(content["revision"]),
        content["kind"] == "corrected",
        is_part,
    )
    return ListFile(Label(*about, content.get("digest")), list(map(_row, content["players"])))


def _xml(text: str) -> list[ListFile]:
    if "<!DOCTYPE" in text or len(CAPTION.findall(text)) != 1:
        return []
    players = ({cell.tag: cell.text for cell in player} for player in ElementTree.fromstring(text))
    rows = [_row(cells | {"id": cells["fideid"], "status": _status(cells["flag"] or "")}) for cells in players]
    return [ListFile(_label(CAPTION.search(text)), rows, fide_layout=True)]


def _txt(text: str) -> ListFile:
    """The heading of the ratings is the list's month, such as SEP09."""
    headings, *lines = filter(str.strip, text.splitlines())
    month = datetime.strptime(headings[slice(*TXT_COLUMNS["rating"])].strip(), "%b%y")  # noqa: DTZ007
    rows = [
        _row({key: line[start:end] for key, (start, end) in TXT_COLUMNS.items()} | {"status": _status(line[TXT_FLAG:])})
        for line in lines
    ]
    return ListFile(Label(date=f"{month:%Y-%m}"), rows, fide_layout=True)


def _status(flag: str) -> str:
    return "inactive" if "i" in flag else "preliminary" if "p" in flag else "active"


def _workbook(data: bytes) -> list[ListFile]:
    with zipfile.ZipFile(BytesIO(data)) as book:
        if sum(member.file_size for member in book.infolist()) > 4 * MAX_BYTES:
            raise Unreadable("is larger than any list.")
        parts = {name: ElementTree.fromstring(book.read(name)) for name in book.namelist() if name.endswith(".xml")}
    texts = ["".join(item.itertext()) for item in parts.get("xl/sharedStrings.xml", ())]
    caption = CAPTION.match(parts["docProps/core.xml"].findtext("{*}title", ""))
    return _table(_cells(parts["xl/worksheets/sheet1.xml"], texts), _label(caption) if caption else None)


def _cells(sheet: ElementTree.Element, texts: list[str]) -> Iterator[list[str]]:
    """A workbook leaves empty cells out. A list's columns all have names of one letter."""
    for row in sheet.iterfind(".//{*}row"):
        cells = [""] * 26
        for cell in row:
            value = "".join(cell.itertext())
            cells[ord(cell.attrib["r"][0]) - ord("A")] = texts[int(value)] if cell.get("t") == "s" else value
        yield cells
