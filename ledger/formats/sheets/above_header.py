"""Finds rows of a table above its header, as after sorting a whole sheet. They would be passed over as titles."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from ledger.errors import BadFile
from ledger.formats import dates
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets.grids import Lines

Cells = Sequence[str]
Row = tuple[int, Cells]
Kind = Literal["words", "date", "figure"] | None
Kinds = tuple[Kind, ...]

ROWS_COMPARED = 20
_LABEL = re.compile(r"maximum|max\.|average|totals?|.*:", re.IGNORECASE)


def check_table(above: Sequence[Row], header: Cells, below: Iterable[Row], filename: str, faults: Faults) -> None:
    """One row that begins with a word may be a title, so it only draws a warning."""
    rows = _rows_like(below, above, header)
    if len(rows) > 1 or any(_begins_with_a_figure(cells) for _, cells in rows):
        raise _refusal(filename, rows)
    for line, cells in rows:
        faults.warn(f"{quoted(', '.join(filter(None, cells)))} is above the header, and is not read.", line)


def check_boards(lines: Lines, first_line: int, filename: str) -> None:
    """For boards below titles and headings. `first_line` is the first that was read as a board."""
    *above, first = takewhile(lambda row: row[0] <= first_line, lines)
    if rows := [row for row in _rows_like([first], above[:-1], above[-1][1]) if _begins_with_a_figure(row[1])]:
        raise _refusal(filename, rows)


def _rows_like(below: Iterable[Row], above: Iterable[Row], header: Cells) -> list[Row]:
    """Sorting puts empty rows last, so whatever stands above one is a title."""
    shapes = {_kinds(cells[: len(header)]) for _, cells in below}
    rows: list[Row] = []
    for line, cells in above:
        kinds = _kinds(cells[: len(header)])
        if not any(kinds):
            rows.clear()
        elif any(_is_like(kinds, shape) for shape in shapes) and not _is_title(cells, header):
            rows.append((line, cells))
    return rows


def _is_like(kinds: Kinds, shape: Kinds) -> bool:
    """Words and figures stand in the same columns. A few may differ, as a bye does from an id, but not the first."""
    filled = [(ours, theirs) for ours, theirs in zip(kinds, shape, strict=False) if theirs]
    agreeing = sum(ours == theirs for ours, theirs in filled)
    differing = sum(ours not in (None, theirs) for ours, theirs in filled)
    needed = 3 if sum(map(bool, shape)) > 2 else 2
    return agreeing >= max(needed, 3 * differing) and filled[0][0] == filled[0][1]


def _is_title(cells: Cells, header: Cells) -> bool:
    """It has a label, or it repeats a heading, as a cell that is merged downwards does."""
    has_heading = any(any(map(str.isalpha, cell)) for cell, own in zip(cells, header, strict=False) if cell == own)
    return has_heading or any(_LABEL.fullmatch(cell.strip()) for cell in cells)


def _begins_with_a_figure(cells: Cells) -> bool:
    return next(filter(None, _kinds(cells))) != "words"


def _kinds(cells: Cells) -> Kinds:
    return tuple(map(_kind, cells))


def _kind(cell: str) -> Kind:
    if not cell.strip():
        return None
    if not cell.isdigit() and dates.is_date(cell):
        return "date"
    return "words" if any(map(str.isalpha, cell)) else "figure"


def _refusal(filename: str, rows: Sequence[Row]) -> BadFile:
    return BadFile(
        f"{filename}: line {rows[-1][0]} looks like a row of the table, but the header is below it. In a spreadsheet "
        "program, move the header above all the rows. If that line is a title, put an empty row below it."
    )
