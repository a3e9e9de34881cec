"""Finds a sheet's header below its titles and, in text, the separator that goes with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.faults import quoted
from ledger.formats.sheets import above_header, columns
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, SEPARATORS, Lines, Row, separated


@dataclass(frozen=True, slots=True)
class Header:
    layout: Layout
    line: int
    headings: list[str]
    missing: list[str]
    recognised: int
    above: list[Row]


def best_header(lines: Lines, layouts: Sequence[Layout]) -> Header | None:
    """The first row that has every needed column, leaving `lines` just after it; failing that, the nearest miss."""
    best = None
    above: list[Row] = []
    for number, cells in islice(lines, MOST_TITLE_ROWS):
        for layout in layouts:
            if not (found := columns.candidates(layout, cells[: limits.MAX_COLUMNS])):
                continue
            header = Header(layout, number, cells, columns.missing(layout, found), len(found), above)
            if not header.missing:
                return header
            if header_merit(header) > header_merit(best) and columns.is_marked(layout, cells):
                best = header
        above = [*above, (number, cells[: limits.MAX_COLUMNS])]
    return best


def separator_of(text: str, layouts: Sequence[Layout]) -> str:
    """The one under which a header appears. Uncut, a line such as Name;; is a header too."""
    headers = {separator: best_header(separated(text, separator), layouts) for separator in _separators_in(text)}
    return max(headers, key=lambda separator: (header_merit(headers[separator]), _widths(headers[separator])))


def is_headed(lines: Lines, layouts: Sequence[Layout]) -> bool:
    header = best_header(lines, layouts)
    return header is not None and not header.missing


def has_header(text: str, layouts: Sequence[Layout]) -> bool:
    return any(is_headed(separated(text, separator), layouts) for separator in _separators_in(text))


def is_pasted(text: str, layouts: Sequence[Layout], fewest: int) -> bool:
    """Unlike a sentence or a column of names, it has rows of several cells, and `fewest` known headings above them."""
    for separator in _separators_in(text):
        opening = islice(separated(text, separator), MOST_TITLE_ROWS + above_header.ROWS_COMPARED)
        lines = (row for row in opening if len(row[1]) > 1)
        header = best_header(lines, layouts)
        if header and not header.missing and header.recognised >= fewest and next(lines, None):
            return True
    return False


def _separators_in(text: str) -> list[str]:
    return [separator for separator in SEPARATORS if separator in text] or [SEPARATORS[0]]


def header_merit(header: Header | None) -> tuple[bool, int]:
    return (not header.missing, header.recognised) if header else (False, 0)


def _widths(header: Header | None) -> tuple[int, int]:
    """Without its empty headings, and with them."""
    return (sum(map(bool, header.headings)), len(header.headings)) if header else (0, 0)


def listed_headings(headings: Sequence[str]) -> str:
    return ", ".join(quoted(heading) for heading in headings[:15] if heading)


def no_header(filename: str, nearest: Header | None, layouts: Sequence[Layout]) -> BadFile:
    if nearest:
        hints = "".join(f"{hint} " for column, hint in nearest.layout.hints.items() if column in nearest.missing)
        return nearest.layout.misfit(
            f"{filename}, line {nearest.line}: the header of a {nearest.layout.kind} needs a column for "
            f"{' and '.join(nearest.missing)}. It has {listed_headings(nearest.headings)}. "
            f"{hints}Is it the right file?"
        )
    if len(layouts) > 1:
        return BadFile(f"{filename} is in no known format.", cause="unknown-format")
    wanted = ", ".join(group[0] for group in layouts[0].needs)
    return layouts[0].misfit(
        f"{filename} is in no known format: no header row was found. As a spreadsheet, a {layouts[0].kind} needs "
        f"{wanted}. Columns are separated by commas, semicolons, tabs or bars."
    )
