"""Tells the titles above a header from rows of its table, which stand there after a whole sheet was sorted."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, NamedTuple

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.formats import dates, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets.grids import SUMMARY, Row

Cells = Sequence[str]
Kind = Literal["words", "date", "figure"] | None
Kinds = tuple[Kind, ...]

ROWS_COMPARED, COLUMNS_COMPARED = 20, 100
FEWEST_IN_ORDER = 4  # fewer values are often in order by chance
_LABEL = re.compile(r"maximum|max\.|.*:", re.IGNORECASE)


@dataclass(slots=True)
class Opening:
    """What a reader met: the lines above the first header, that header, and the rows that it read."""

    above: list[Row] = field(default_factory=list)
    header: Cells = ()
    below: list[Row] = field(default_factory=list)


class _Line(NamedTuple):
    """A line above the header, compared with the rows below it."""

    number: int
    cells: Cells
    is_like_a_row: bool
    fits: bool  # a weaker likeness, which also a row with few filled cells has
    has_a_result: bool  # in the column of results


def check(opening: Opening, filename: str, faults: Faults, is_one_cell_enough: bool = False) -> None:
    """Refuses what is surely a row of the table, and names whatever else could be one."""
    header = opening.header[:COLUMNS_COMPARED]
    below = [cells[: len(header)] for _, cells in opening.below[:ROWS_COMPARED]]
    lines = _compared(opening.above, header, below)
    _refuse_rows(lines, header, below, filename)
    for line in lines:
        filled = _filled(line.cells)
        has_a_figure = any(map(str.isnumeric, "".join(filled)))
        message = f"{quoted(', '.join(filled))} is above the header, and is taken for a title."
        if line.is_like_a_row or line.has_a_result or (line.fits and has_a_figure) or (filled and is_one_cell_enough):
            faults.warn(message, line.number)
        elif has_a_figure and len(filled) > 1:
            faults.remark(message, line.number)


def _refuse_rows(lines: Sequence[_Line], header: Cells, below: Sequence[Cells], filename: str) -> None:
    if games := [line for line in lines if line.is_like_a_row and line.has_a_result]:
        raise _refusal(filename, games[-1], "delete it")
    # Sorting puts empty rows last, so it leaves no row of the table above one.
    alike = [line for line in _last_run(lines, lambda line: bool(_filled(line.cells))) if line.is_like_a_row]
    # One line that begins with a word may be a title.
    if len(alike) > 1 or any(_kind(_filled(line.cells)[0]) != "words" for line in alike):
        raise _refusal(filename, alike[-1], "put an empty row below it")
    fitting = _last_run(lines, lambda line: line.fits)
    columns = zip_longest(*(line.cells for line in fitting), header, *below, fillvalue="")
    if fitting and any(_is_sorted(column, len(fitting)) for column in columns):
        raise _refusal(filename, fitting[-1], "put an empty row below it")


def _last_run(lines: Sequence[_Line], belongs: Callable[[_Line], bool]) -> Sequence[_Line]:
    """The lines after the last one that does not belong."""
    start = max((position for position, line in enumerate(lines, 1) if not belongs(line)), default=0)
    return lines[start:]


def _compared(above: Sequence[Row], header: Cells, below: Sequence[Cells]) -> list[_Line]:
    shapes = set(map(_kinds, below))
    kinds_by_column = [set(column) - {None} for column in zip_longest([None] * len(header), *shapes)]
    result_columns = {at for cells in below for at in _places_of_results(cells)}
    lines = []
    for number, cells in above:
        kinds, is_labelled = _kinds(cells[: len(header)]), _is_labelled(cells, header)
        places = _places_of_results(cells[: len(header)])
        line = _Line(
            number,
            cells,
            is_like_a_row=not is_labelled and any(_is_like(kinds, shape) for shape in shapes),
            fits=not is_labelled and _fits(kinds, kinds_by_column),
            has_a_result=len(places) == 1 and places[0] in result_columns and len(_filled(cells)) > 2,
        )
        lines.append(line)
    return lines


def _places_of_results(cells: Cells) -> list[int]:
    return [at for at, cell in enumerate(cells) if results.is_surely_a_result(cell)]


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


def _fits(kinds: Kinds, kinds_by_column: Sequence[set[Kind]]) -> bool:
    """Two cells suit their columns, or the only one does. Any other is a figure, as a rating above "unrated" is."""
    filled = [(kind, usual or {kind}) for kind, usual in zip(kinds, kinds_by_column, strict=False) if kind]
    suiting = sum(kind in usual for kind, usual in filled)
    return suiting >= min(2, len(kinds_by_column)) and all(kind in usual or kind == "figure" for kind, usual in filled)


def _is_sorted(column: Cells, heading_at: int) -> bool:
    """Upwards or downwards, with the heading among the cells. Empty cells come last either way."""
    places = [_place_in_order(cell) for cell in _filled(column)]
    if len(places) <= heading_at or not all(column[: len(places)]):
        return False
    is_beyond_chance = max(len(set(places)), heading_at) >= FEWEST_IN_ORDER
    return is_beyond_chance and sorted(places) in (places, places[::-1])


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
    return "words" if any(map(str.isalpha, cell)) and not results.is_surely_a_result(cell) else "figure"


def _refusal(filename: str, line: _Line, remedy: str) -> BadFile:
    return BadFile(
        f"{filename}: line {line.number} looks like a row of the table, but the header is below it. In a spreadsheet "
        f"program, move the header above all the rows. If that line is a title, {remedy}."
    )
