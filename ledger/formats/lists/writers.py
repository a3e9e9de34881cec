"""Writes a rating list as CSV, XLSX, or FIDE's TXT or XML. The same list always gives the same bytes."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import starmap
from typing import Any, Literal, NamedTuple

from anyascii import anyascii

from ledger.formats.sheets.csv_writer import csv_text
from ledger.formats.sheets.xlsx_writer import xlsx_bytes


class SheetRow(NamedTuple):
    id: int
    fide_id: int | None
    name: str | None
    federation: str | None
    sex: str | None
    title: str | None
    birth_year: int | None
    rating: int
    games: int  # in the period
    k: int | None
    status: str
    change: int
    correction: int
    adjustment: int


@dataclass(frozen=True, slots=True)
class ListSheet:
    pool: str
    date: datetime.date
    revision: int
    digest: str
    rows: Iterable[SheetRow]
    corrected: bool = False  # as it stands after later corrections, not as published
    part: str | None = None  # in words, which players were chosen, where the rows are not the whole list
    ranks: Sequence[int | None] = ()  # of each row within that part


MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
# Id, name, federation, sex, title, women's title, other titles, arena title; then rating, games and K for each pool.
_TXT_PERSON = "{:<15}{:<61.60}{:<4}{:<4}{:<5}{:<5}{:<15}{:<4}"
_TXT_FIGURES = "{:<6}{:<4}{:<3}"
# FIDE has no flag for a preliminary rating. Without one of our own it would read back as a full rating.
_FLAGS = {"inactive": "i", "preliminary": "p"}
_COMBINED_LABELS = ("SRtng", "SGm", "SK", "RRtng", "RGm", "Rk", "BRtng", "BGm", "BK")
_XML_PREFIXES = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}

_Players = Iterable[tuple[SheetRow, Sequence[SheetRow | None]]]  # each one's particulars, and their row in each pool


def write_list(sheet: ListSheet, kind: Literal["csv", "xlsx", "txt", "xml"]) -> bytes:
    if kind == "xlsx":
        return xlsx_bytes(_table(sheet), _caption(sheet), _tab_name(sheet), sheet.date)
    if kind == "csv":
        return csv_text(_table(sheet)).encode()
    players = ((row, [row]) for row in sheet.rows)
    if kind == "xml":
        return _xml_list([sheet], players)
    return _txt_list((f"{MONTHS[sheet.date.month - 1]}{sheet.date:%y}", "Gms", "K"), players)


def write_combined(sheets: Sequence[ListSheet], kind: Literal["txt", "xml"]) -> bytes:
    """FIDE's combined list, with a player's ratings in one row. `sheets` has one list for each pool in use."""
    by_id: dict[int, dict[str, SheetRow]] = {}
    for sheet in sheets:
        for row in sheet.rows:
            by_id.setdefault(row.id, {})[sheet.pool] = row
    players = ((_person(pools), [*map(pools.get, _XML_PREFIXES)]) for _, pools in sorted(by_id.items()))
    if kind == "txt":
        return _txt_list(_COMBINED_LABELS, players)
    return _xml_list(sheets, players)


def _person(pools: Mapping[str, SheetRow]) -> SheetRow:
    """A row has only one flag for inactivity, and it describes standard play."""
    return pools.get("standard") or next(iter(pools.values()))._replace(status="active")


def _table(sheet: ListSheet) -> Iterator[Sequence[Any]]:
    """The headings, and then the rows."""
    if sheet.ranks:
        yield "rank", *SheetRow._fields
        yield from ((rank, *row) for rank, row in zip(sheet.ranks, sheet.rows, strict=True))
    else:
        yield SheetRow._fields
        yield from sheet.rows


def _txt_list(labels: Sequence[str], players: _Players) -> bytes:
    """`labels` are the headings of the figures."""
    lines = [_txt_line(("ID Number", "Name", "Fed", "Sex", "Tit", "WTit", "OTit", "FOA"), labels, "B-day", "Flag")]
    for row, pools in players:
        name, figures = in_ascii(row.name), [figure for own in pools for figure in _txt_figures(own)]
        person = row.id, name, row.federation or "", row.sex or "", row.title or "", _womens_title(row), "", ""
        lines.append(_txt_line(person, figures, row.birth_year or "0000", _flag(row)))
    return "".join(lines).encode("ascii")


def in_ascii(text: str | None) -> str:
    """Programs read a fixed layout by bytes, so a letter of two bytes would shift every later field."""
    return " ".join(anyascii(text or "").split())


def _txt_figures(row: SheetRow | None) -> tuple[int, int, int]:
    """A wider number would run into the next column."""
    return (row.rating, min(row.games, 999), row.k if row.k and row.k <= 99 else 0) if row else (0, 0, 0)


def _txt_line(person: Sequence[object], figures: Sequence[object], born: object, flag: str) -> str:
    return (
        _TXT_PERSON.format(*person) + (_TXT_FIGURES * (len(figures) // 3)).format(*figures) + f"{born:<6}{flag:<4}\r\n"
    )


def _xml_list(sheets: Sequence[ListSheet], players: _Players) -> bytes:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    # Two hyphens would end the comment.
    lines += [f"<!-- {re.sub('-{2,}', '-', escape(_caption(sheet), quote=False))} -->" for sheet in sheets]
    lines.append("<playerslist>")
    for elements in starmap(_xml_elements, players):
        texts = {tag: "" if value is None else escape(str(value), quote=False) for tag, value in elements.items()}
        lines.append("<player>\n" + "".join(f"<{tag}>{text}</{tag}>\n" for tag, text in texts.items()) + "</player>")
    return "\n".join([*lines, "</playerslist>\n"]).encode()


def _xml_elements(row: SheetRow, pools: Sequence[SheetRow | None]) -> dict[str, object]:
    figures: dict[str, int] = {}
    for prefix, own in zip(_XML_PREFIXES.values(), pools, strict=False):
        rating, games, k = (own.rating, own.games, own.k or 0) if own else (0, 0, 0)
        figures |= {f"{prefix}rating": rating, f"{prefix}games": games, f"{prefix}k": k}
    return {
        "fideid": row.id,
        "name": row.name,
        "country": row.federation,
        "sex": row.sex,
        "title": row.title,
        "w_title": _womens_title(row),
        "o_title": None,
        "foa_title": None,
        **figures,
        "birthday": row.birth_year,
        "flag": _flag(row),
    }


def _caption(sheet: ListSheet) -> str:
    corrected = " as corrected since" if sheet.corrected else ""
    which = f"{sheet.pool} list of {sheet.date}, revision {sheet.revision}{corrected}"
    # The digest is the whole list's.
    return f"Part of the {which}: {sheet.part}" if sheet.part else f"The {which}, digest {sheet.digest}"


def _tab_name(sheet: ListSheet) -> str:
    """A tab's name has room for 31 characters, and so for one mark."""
    mark = " corrected" if sheet.corrected else f" rev {sheet.revision}" if sheet.revision > 1 else ""
    return f"{sheet.pool} {sheet.date}{' part' if sheet.part else mark}"


def _womens_title(row: SheetRow) -> str:
    return row.title if row.title and row.title.startswith("W") else ""


def _flag(row: SheetRow) -> str:
    return ("w" if row.sex == "F" else "") + _FLAGS.get(row.status, "")
