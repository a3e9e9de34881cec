"""Refuses a header that was sorted in among its rows, because the rows above it would be passed over as titles."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from typing import Literal

from ledger.errors import BadFile
from ledger.formats.sheets.grids import Lines

Cells = Sequence[str]


def check_row_above(above: Cells, header: Cells, below: Cells, header_line: int, filename: str) -> None:
    """`above` and `below` are the rows next to the header. A heading that is merged downwards stands in two rows."""
    has_heading = any(cell == heading and _kind(cell) == "words" for cell, heading in zip(above, header, strict=False))
    if not has_heading and _are_alike(above, below):
        raise BadFile(
            f"{filename}: line {header_line - 1} looks like a row of the table, but the header is below it. "
            "Move the header above all the rows. If that line is a title, put an empty row below it."
        )


def check_grid(lines: Lines, first_line: int, filename: str) -> None:
    """`first_line` is the first that was read as a row of the table."""
    rows = dict(deque(takewhile(lambda row: row[0] <= first_line, lines), maxlen=3))
    above, header, below = (rows.get(first_line - back, []) for back in (2, 1, 0))
    check_row_above(above, header, below, first_line - 1, filename)


def _are_alike(above: Cells, below: Cells) -> bool:
    """A title is often a label with its value, so two cells are enough only if both are figures."""
    kinds = [pair for pair in zip_longest(map(_kind, above), map(_kind, below)) if any(pair)]
    alike = [upper for upper, lower in kinds if upper == lower]
    return 2 * len(alike) > len(kinds) and (len(alike) > 2 or alike == ["figure", "figure"])


def _kind(cell: str) -> Literal["words", "figure"] | None:
    if not cell.strip():
        return None
    return "words" if any(map(str.isalpha, cell)) else "figure"
