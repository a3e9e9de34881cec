"""FIDE's fixed-width rating lists. Since 2012 the header gives the columns; before that it cannot be trusted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter

from ledger.errors import BadFile
from ledger.formats import decoding
from ledger.formats.faults import Faults
from ledger.formats.sheets.reader import TableRow

Keep = Callable[[str], bool]  # by a player's id as written, whether the row is wanted

_HEADER = re.compile(r"ID Number +Name +Fed +Sex +Tit .*B-day.*", re.IGNORECASE)
_OLD_HEADER = re.compile(r" *(?:ID.?NUMBER|ID|CODE) +NAME ", re.IGNORECASE)
_LABELS = {"id number": "id", "name": "name", "fed": "federation", "sex": "sex", "tit": "title"}
_LABELS |= {"wtit": "womens_title", "b-day": "birth_year", "flag": "status"}
_LABELS |= {"k": "k", "srtng": "standard_rating", "sk": "standard_k", "rrtng": "rapid_rating", "rk": "rapid_k"}
_LABELS |= {"brtng": "blitz_rating", "bk": "blitz_k"}
_MONTH_LABEL = re.compile("[a-z]{3,4}[0-9]{2}|rating|rtng")
_OTHER_TITLES = re.compile("[A-Z,]*")
_BIRTH_AND_FLAG = re.compile(r"([^a-zA-Z]*)(?:([MF])\b)?(.*)")
_SHORT_BIRTH_DATE = re.compile(r"[0-9 ]{0,2}\.[0-9 ]{2}\.([0-9]{2})")


@dataclass(frozen=True, slots=True)
class _Columns:
    fields: dict[str, slice]
    gaps: tuple[int, ...]  # blank in every row that is in line
    shortest: int  # a last row that stops before this position was cut
    other_titles: slice | None = None


def _old_columns(name: int, federation: int, rating_end: int, birth: int) -> _Columns:
    fields = {
        "id": slice(0, name),
        "name": slice(name, 44),
        "title": slice(44, federation),
        "federation": slice(federation, federation + 3),
        "rating": slice(federation + 3, rating_end),
        "birth_and_flag": slice(birth, None),
    }
    return _Columns(fields, (name - 1, federation - 1, federation + 3, rating_end - 1), rating_end - 1)


_OLD_LAYOUTS = (
    _old_columns(name=10, federation=48, rating_end=58, birth=63),  # 2003 to 2012
    _old_columns(name=12, federation=51, rating_end=65, birth=70),  # 2001
)


def read_rows(lines: Iterator[str], filename: str, faults: Faults, keep: Keep) -> Iterator[TableRow] | None:
    """The rows, or None if the text is in none of FIDE's layouts."""
    lines = (line.replace("\u00a0", " ") for line in lines)
    first = list(islice(lines, 50))
    opening = [(number, line.rstrip("\n")) for number, line in enumerate(first, 1)]
    for number, line in opening:
        if _HEADER.fullmatch(line[:500]):
            return _rows(chain(first, lines), number, _header_columns(line, filename), _HEADER.match, faults, keep)
    for number, line in opening:
        for layout in _OLD_LAYOUTS:
            if _is_old_row(line, layout):
                headers = [at for at, above in opening[: number - 1] if _OLD_HEADER.match(above)]
                rows = _rows(chain(first, lines), max(headers, default=0), layout, _OLD_HEADER.match, faults, keep)
                return (_with_birth_and_flag(row, faults) for row in rows)
    return None


def _is_old_row(line: str, layout: _Columns) -> bool:
    id, federation = line[layout.fields["id"]].strip(), line[layout.fields["federation"]]
    return id.isdigit() and re.fullmatch("[A-Z]{3}", federation) is not None and _in_line(line, layout)


def _header_columns(header: str, filename: str) -> _Columns:
    labels = list(re.finditer(r"id number|\S+", header.lower()))
    ends = [label.start() for label in labels[1:]]
    spans = {label[0]: slice(label.start(), end) for label, end in zip(labels, [*ends, None], strict=True)}
    if len(spans) < len(labels):
        raise BadFile(f"{filename} has a heading twice, so its columns cannot be told apart.")
    month = next(filter(_MONTH_LABEL.fullmatch, spans), "")
    if not (month or "srtng" in spans) or "b-day" not in spans:
        raise BadFile(f"{filename} has no column of ratings.")
    named = _LABELS | {month: "rating"}
    fields = {named[label]: span for label, span in spans.items() if label in named}
    gaps = tuple(span.start - 1 for label, span in spans.items() if span.start and label != "foa")
    return _Columns(fields, gaps, spans["b-day"].start + 4, spans.get("otit"))


def _rows(
    lines: Iterator[str], skip: int, layout: _Columns, is_header: Callable[[str], object], faults: Faults, keep: Keep
) -> Iterator[TableRow]:
    for number, raw in islice(enumerate(lines, 1), skip, None):
        if not keep(raw[layout.fields["id"]]) or raw.isspace() or is_header(raw):
            continue
        line = _aligned(raw.rstrip("\n"), layout)
        if line is None:
            faults.error("The row is out of line with the list's columns.", number)
        elif not raw.endswith("\n") and len(line) < layout.shortest:
            faults.error("The file ends in the middle of this row. Is it cut short?", number)
        else:
            yield TableRow(number, {column: line[span].strip() for column, span in layout.fields.items()})


def _in_line(line: str, layout: _Columns) -> bool:
    return "".join(itemgetter(*layout.gaps)(line.ljust(layout.gaps[-1] + 1))).isspace()


def _aligned(line: str, layout: _Columns) -> str | None:
    if _in_line(line, layout):
        return line
    ways = [line.expandtabs(), decoding.padded_by_characters(line, layout.fields["name"].stop)]
    # A long list of arbiters' and trainers' titles pushes the rest of the row to the right.
    if (span := layout.other_titles) and (titles := _OTHER_TITLES.match(line, span.start)):
        blanked = line[: span.start].ljust(span.stop)
        ways += [blanked + line[titles.end() :], blanked + line[titles.end() + 1 :]]
    return next((way for way in ways if _in_line(way, layout) and _numbers_start_columns(way, layout)), None)


def _numbers_start_columns(line: str, layout: _Columns) -> bool:
    """A repaired row must have its birth year where it belongs, or it may be off by a whole column."""
    return "birth_year" not in layout.fields or line[layout.fields["birth_year"]][:4].isdigit()


def _with_birth_and_flag(row: TableRow, faults: Faults) -> TableRow:
    """The last fields of an old list move from issue to issue: digits, in some issues M or F, and the flag."""
    found = _BIRTH_AND_FLAG.match(row.cells.pop("birth_and_flag"))
    birth, sex, flag = map(str.strip, found.groups("")) if found else ("", "", "")
    if short := _SHORT_BIRTH_DATE.fullmatch(birth):
        # The lists with two-digit years are older than 2010, so only 00 to 09 could be in either century.
        birth = "" if short[1] < "10" else f"19{short[1]}"
        if not birth:
            faults.warn_once("A birth year from 00 to 09 could be in either century, and is left out.", row.line)
    # The flags of 2001 also have an n, which says nothing that we use.
    return TableRow(row.line, row.cells | {"birth_year": birth, "sex": sex, "status": flag.lower().replace("n", "")})
