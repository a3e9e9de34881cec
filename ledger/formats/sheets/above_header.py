"""Tells the titles above a header from rows of its table, which stand there after a whole sheet was sorted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest
from typing import Literal

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.formats import dates, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets.grids import SUMMARY, Row

Cells = Sequence[str]
Kind = Literal["words", "date", "figure"] | None
Kinds = tuple[Kind, ...]

ROWS_COMPARED = 20
_LABEL = re.compile(r"maximum|max\.|.*:", re.IGNORECASE)


@dataclass(slots=True)
class Opening:
    """What a reader met: the lines above the first header, that header, and the rows that it read."""

    above: list[Row] = field(default_factory=list)
    header: Cells = ()
    below: list[Row] = field(default_factory=list)


def check(opening: Opening, filename: str, faults: Faults, is_one_cell_enough: bool = False) -> None:
    """Refuses what is surely a row of the table, and names whatever else could be one."""
    above, header = opening.above, opening.header
    below = [cells[: len(header)] for _, cells in opening.below[:ROWS_COMPARED]]
    unlabelled = [row for row in above if _filled(row[1]) and not _is_labelled(row[1], header)]
    if games := [line for line, cells in unlabelled if _holds_a_game(cells)]:
        raise _refusal(filename, games[-1], "delete it")
    shapes = set(map(_kinds, below))
    alike = [row for row in unlabelled if any(_is_like(_kinds(row[1]), shape) for shape in shapes)]
    # Sorting puts empty rows last, so it leaves no row of the table above one.
    gap = max((line for line, cells in above if not _filled(cells)), default=0)
    adjoining = [cells for line, cells in unlabelled if line > gap]
    rows = [row for row in alike if row[0] > gap]
    if _are_surely_rows([cells for _, cells in rows]) or _are_sorted(adjoining, header, below):
        raise _refusal(filename, (rows or unlabelled)[-1][0], "put an empty row below it")
    for line, cells in above:
        filled = _filled(cells)
        message = f"{quoted(', '.join(filled))} is above the header, and is taken for a title."
        if (line, cells) in alike or _holds_a_game(cells) or (filled and is_one_cell_enough):
            faults.warn(message, line)
        elif len(filled) > 1 and _has_a_figure(cells):
            faults.remark(message, line)


def _holds_a_game(cells: Cells) -> bool:
    return len(_filled(cells)) > 2 and any(map(results.is_surely_a_result, cells))


def _is_labelled(cells: Cells, header: Cells) -> bool:
    """It has a label, or it repeats a heading, as a cell that is merged downwards does."""
    has_heading = any(any(map(str.isalpha, cell)) for cell, own in zip(cells, header, strict=False) if cell == own)
    return has_heading or any(_LABEL.fullmatch(cell) or SUMMARY.fullmatch(cell) for cell in _filled(cells))


def _is_like(kinds: Kinds, shape: Kinds) -> bool:
    """Words and figures stand in the same columns. A few may differ, as a bye does from an id, but not the first."""
    filled = [(ours, theirs) for ours, theirs in zip(kinds, shape, strict=False) if theirs]
    agreeing = sum(ours == theirs for ours, theirs in filled)
    differing = sum(ours not in (None, theirs) for ours, theirs in filled)
    # Any label with its value is like two columns of words.
    needed = 2 if sum(map(bool, shape)) == 2 and "figure" in kinds else 3
    return agreeing >= max(needed, 3 * differing) and filled[0][0] == filled[0][1]


def _are_surely_rows(alike: Sequence[Cells]) -> bool:
    """One row that begins with a word may be a title."""
    return len(alike) > 1 or any(_kind(_filled(cells)[0]) != "words" for cells in alike)


def _are_sorted(above: Sequence[Cells], header: Cells, below: Sequence[Cells]) -> bool:
    """Whether a column is in order from the rows just above its heading to the rows below it."""
    # A title or a remark has one cell, or clearly fewer than a row.
    least = min(2, len(header))
    below = [cells for cells in below if len(_filled(cells)) >= least]
    least = max(least, min((len(_filled(cells)) - 1 for cells in below), default=0))
    above = [*takewhile(lambda cells: len(_filled(cells)) >= least, reversed(above))][::-1]
    # Any words are in order above a column of falling ratings, so there it takes a figure to make a row.
    if not above or (below and all(map(_has_a_figure, below)) and not any(map(_has_a_figure, above))):
        return False
    for column in zip_longest(*above, header, *below, fillvalue=""):
        places = [_place_in_order(cell) for cell in _filled(column)]
        are_empty_cells_last = len(places) > len(above) and all(column[: len(places)])
        is_beyond_chance = max(len(set(places)), len(above)) > 3
        if are_empty_cells_last and is_beyond_chance and sorted(places) in (places, places[::-1]):
            return True
    return False


def _has_a_figure(cells: Cells) -> bool:
    return any(map(str.isnumeric, "".join(cells)))


def _place_in_order(cell: str) -> tuple[int, int, str]:
    """A spreadsheet program sorts numbers before text, and text without regard to capitals or accents."""
    return (0, int(cell), "") if re.fullmatch("[0-9]{1,18}", cell) else (1, 0, " ".join(words(cell[:100])))


def _filled(cells: Cells) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def _kinds(cells: Cells) -> Kinds:
    return tuple(map(_kind, cells))


def _kind(cell: str) -> Kind:
    if not cell.strip():
        return None
    if not cell.isdigit() and dates.is_date(cell):
        return "date"
    return "words" if any(map(str.isalpha, cell)) else "figure"


def _refusal(filename: str, line: int, remedy: str) -> BadFile:
    return BadFile(
        f"{filename}: line {line} looks like a row of the table, but the header is below it. In a spreadsheet "
        f"program, move the header above all the rows. If that line is a title, {remedy}."
    )
