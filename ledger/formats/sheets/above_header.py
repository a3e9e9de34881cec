"""Finds rows of a table above its header, as after sorting a whole sheet. They would be passed over as titles."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from ledger.errors import BadFile
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets.grids import Lines

Cells = Sequence[str]
Row = tuple[int, Cells]


def check_table(above: Iterable[Row], header: Cells, first: Cells, filename: str, faults: Faults) -> None:
    """`first` is the row below the header. One row that begins with a word may be a title, so it draws a warning."""
    rows = [(line, cells) for line, cells in _rows_like(first, above) if not _has_heading(cells, header)]
    if len(rows) > 1 or any(_kind(cells[0]) == "figure" for _, cells in rows):
        raise _refusal(filename, rows)
    for line, cells in rows:
        faults.warn(f"{quoted(', '.join(filter(None, cells)))} is above the header, and is not read.", line)


def check_boards(lines: Lines, first_line: int, filename: str) -> None:
    """For boards below titles and headings. `first_line` is the first that was read as a board."""
    *above, (_, first) = takewhile(lambda row: row[0] <= first_line, lines)
    if rows := [(line, cells) for line, cells in _rows_like(first, above) if _kind(cells[0]) == "figure"]:
        raise _refusal(filename, rows)


def _rows_like(first: Cells, above: Iterable[Row]) -> list[Row]:
    """Sorting puts empty rows last, so whatever stands above one is a title."""
    rows: list[Row] = []
    for line, cells in above:
        if not any(map(_kind, cells)):
            rows.clear()
        elif _is_like(cells, first):
            rows.append((line, cells))
    return rows


def _is_like(cells: Cells, first: Cells) -> bool:
    """Words and figures stand in the same columns. A few may differ, as a bye does from an id."""
    kinds = [(_kind(cell), kind) for cell, kind in zip(cells, map(_kind, first), strict=False) if kind]
    if not kinds or kinds[0][0] != kinds[0][1] or any(cell.rstrip().endswith(":") for cell in cells):
        return False
    agreeing = sum(ours == theirs for ours, theirs in kinds)
    differing = sum(ours not in (None, theirs) for ours, theirs in kinds)
    needed = 3 if sum(map(bool, map(_kind, first))) > 2 else 2
    return agreeing >= max(needed, 3 * differing)


def _has_heading(cells: Cells, header: Cells) -> bool:
    """A heading that is merged downwards stands in two rows."""
    return any(cell == heading and _kind(cell) == "words" for cell, heading in zip(cells, header, strict=False))


def _kind(cell: str) -> Literal["words", "figure"] | None:
    if not cell.strip():
        return None
    return "words" if any(map(str.isalpha, cell)) else "figure"


def _refusal(filename: str, rows: Sequence[Row]) -> BadFile:
    return BadFile(
        f"{filename}: line {rows[-1][0]} looks like a row of the table, but the header is below it. In a spreadsheet "
        "program, move the header above all the rows. If that line is a title, put an empty row below it."
    )
