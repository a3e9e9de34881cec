"""The one spreadsheet reader: gives each row of a CSV file or a workbook by column name."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from ledger.common.text import MAX_NAME, some, unguarded
from ledger.errors import BadFile
from ledger.formats import dates, decoding, foreign_kinds, limits
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets import above_header, columns, workbooks
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, SEPARATORS, SUMMARY, Lines, Row, separated, unpadded
from ledger.formats.sheets.headers import (
    Header,
    best_header,
    header_merit,
    is_headed,
    is_pasted,
    no_header,
    separator_of,
)
from ledger.formats.sheets.workbooks import Sheets
from ledger.messages import Message

MOST_UNREAD_SHOWN = 100
_FEWER_CELLS = "The row has fewer cells than the header. The last are taken as empty."
_IN_QUOTATION_MARKS = re.compile(r'"((?:[^"]|"")*)"')
_LONG_LINE = re.compile(f"^.{{{limits.MAX_ROW_LENGTH + 1}}}", re.MULTILINE)


class TableRow(NamedTuple):
    line: int
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class SheetTable:
    layout: Layout
    headings: dict[str, str]  # as written, by the column that each was taken for
    unread: list[str]
    all_headings: list[str]
    rows: Iterator[TableRow]  # read as they are asked for; a misshapen row is recorded as an error and left out


def read_table(
    data: bytes, filename: str, layouts: Sequence[Layout], encoding: str | None, faults: Faults, unpacked_limit: int
) -> SheetTable:
    with foreign_kinds.named_if_refused(data, filename, foreign_kinds.FOR_A_TABLE):
        held = workbooks.text_or_sheets(data, filename, unpacked_limit, encoding, faults)
        if isinstance(held, str):
            return text_table(held, filename, layouts, faults)
        headed = [name for name, rows in held.items() if is_headed(enumerate(rows), layouts)]
        texts, is_only_choice = workbooks.as_texts(held), len(held) == 1 and not headed
        # Beside a proper table, a note with one heading's word in it is no second list.
        fewest = 2 if any(name not in texts for name in headed) else 1
        if pasted := [name for name, text in texts.items() if is_only_choice or is_pasted(text, layouts, fewest)]:
            name = only_sheet([*dict.fromkeys(pasted + headed)], held, layouts[0].kind, filename, faults)
            return text_table(texts[name], filename, layouts, faults)
        return workbook_table(held, filename, layouts, faults)


def likely_headings(data: bytes, filename: str, layout: Layout, encoding: str | None, unpacked_limit: int) -> list[str]:
    """The row with the most known headings or, if none has any, the first row of a table."""
    with foreign_kinds.named_if_refused(data, filename, foreign_kinds.FOR_A_TABLE):
        held = workbooks.text_or_sheets(data, filename, unpacked_limit, encoding, Faults())
    if isinstance(held, dict) and len(texts := workbooks.as_texts(held)) == len(held):
        held = "".join(texts.values())
    rows: Iterable[Row]
    if isinstance(held, str):
        rows = (row for mark in SEPARATORS for row in islice(separated(held, mark), MOST_TITLE_ROWS))
    else:
        rows = enumerate(cells for sheet in held.values() for cells in sheet[:MOST_TITLE_ROWS])

    def merit(row: Row) -> tuple[int, bool, int, int]:
        line, cells = row[0], row[1][: limits.MAX_COLUMNS]
        return len(columns.candidates(layout, cells)), sum(map(bool, cells)) > 1, len(cells), -line

    _, headings = max(rows, key=merit, default=(0, []))
    return [heading.strip()[:MAX_NAME] for heading in headings[: limits.MAX_COLUMNS]]


def small_table(
    data: bytes, filename: str, layout: Layout, faults: Faults, encoding: str | None = None
) -> list[TableRow]:
    """For anything but a rating list, under the lower limits."""
    limits.check(filename, len(data), limits.MAX_REPORT_TEXT, "bytes")
    return bounded_rows(read_table(data, filename, [layout], encoding, faults, limits.MAX_REPORT_BYTES), filename)


def bounded_rows(table: SheetTable, filename: str) -> list[TableRow]:
    width = len(table.all_headings)
    most = min(limits.MAX_REPORT_ROWS, limits.MAX_REPORT_CELLS // width)
    rows = list(islice(table.rows, most + 1))
    limits.check(filename, len(rows), limits.MAX_REPORT_ROWS, "rows")
    limits.check(filename, len(rows) * width, limits.MAX_REPORT_CELLS, "cells")
    return rows


def text_table(text: str, filename: str, layouts: Sequence[Layout], faults: Faults) -> SheetTable:
    if _LONG_LINE.search(text):
        raise BadFile(f"{filename} has a line over the limit of {limits.MAX_ROW_LENGTH:,} characters. Is it a table?")
    separator = separator_of(text, layouts)
    text = unpadded(text, separator)
    header = best_header(separated(text, separator), layouts)
    if header is None or header.missing:
        raise no_header(filename, header, layouts)
    return _table(header, _records(text, separator, header, filename, faults), filename, faults)


def workbook_table(book: Sheets, filename: str, layouts: Sequence[Layout], faults: Faults) -> SheetTable:
    sheets = {name: enumerate(rows, 1) for name, rows in book.items()}
    headers = {name: best_header(lines, layouts) for name, lines in sheets.items()}
    usable = {name: header for name, header in headers.items() if header and not header.missing}
    if not usable:
        raise no_header(filename, max(headers.values(), key=header_merit, default=None), layouts)
    # A sheet of standings beside the games does not make a workbook ambiguous.
    layout = min((header.layout for header in usable.values()), key=layouts.index)
    names = [name for name, header in usable.items() if header.layout == layout]
    name = only_sheet(names, book, layout.kind, filename, faults)
    return _table(usable[name], sheets[name], filename, faults)


def only_sheet(names: Sequence[str], book: Sheets, kind: str, filename: str, faults: Faults) -> str:
    """Of the sheets that could be read, there must be just one."""
    if len(names) > 1:
        raise BadFile(
            f"{filename} has several sheets that could be the {kind}: {', '.join(map(quoted, names[:10]))}. "
            "Put the rows on one sheet, or save the one you mean as a file of its own."
        )
    if unread := [name for name in book if name != names[0]]:
        faults.warn(f"Only the sheet {quoted(names[0])} is read, and not {', '.join(map(quoted, unread[:10]))}.")
    return names[0]


def _records(text: str, separator: str, header: Header, filename: str, faults: Faults) -> Lines:
    """The CSV records below the header whose cells line up with it."""
    start = header.line + "".join(header.headings).count("\n")
    reader = csv.reader(islice(decoding.lines(text), start, None), delimiter=separator, skipinitialspace=True)
    width = len(header.headings)
    named = max(position for position, heading in enumerate(header.headings, 1) if heading.strip())
    unended = None if text.endswith("\n") else text.count("\n") + 1
    line = end = start
    try:
        for cells in reader:
            line, end = end + 1, start + reader.line_num
            if end > line and any("\n" in cell and cell.count(separator) >= named - 1 for cell in cells):
                raise csv.Error
            if len(cells) == width or sum(map(bool, cells)) <= 1 or cells[0].startswith("#"):
                # A name with a comma cannot be told from a whole row with the wrong separator.
                if header.layout.is_one_cell_enough and len(cells) == 1 < named and "," in cells[0]:
                    faults.warn_once(_FEWER_CELLS, line)
                yield line, cells
            elif any(map(str.strip, cells[named:])):
                faults.error(
                    f"The row has {len(cells)} cells and the header has {width}. "
                    f"Put quotation marks around any name or number that holds {separator!r}.",
                    line,
                )
            elif len(cells) < named and end == unended:
                faults.error("The file ends in the middle of this row. Is it cut short?", line)
            else:
                if len(cells) < named:
                    faults.warn_once(_FEWER_CELLS, line)
                yield line, cells
    except csv.Error as error:
        place = f"{filename}, near line {line if reader.line_num == end - start else end + 1}"
        raise BadFile(f"{place}: a quotation mark is not closed, or a cell is far too long.") from error


def _table(header: Header, lines: Lines, filename: str, faults: Faults) -> SheetTable:
    limits.check(filename, len(header.headings), limits.MAX_COLUMNS, "columns")
    located = columns.locate(header.layout, header.headings, f"{filename}, line {header.line}")
    if unread := columns.unread(header.layout, header.headings, located):
        faults.warn(
            f"These columns are not read: {some([*map(quoted, unread)], MOST_UNREAD_SHOWN, ', ')}.", header.line
        )
    first = list(islice(lines, above_header.ROWS_COMPARED))
    unheaded = columns.unheaded_after_name(header.headings, located, [cells for _, cells in first])
    if unheaded and header.layout.headings_can_be_chosen:
        doubt = f"Column {unheaded}, after the names, has no heading and is not read."
        faults.warn(Message(doubt, cause="unheaded-column", column=unheaded), header.line)
    taken = {column: header.headings[position].strip() or f"#{position + 1}" for column, position in located.items()}
    if header.above:
        opening = above_header.Opening(header.above, header.headings, first)
        above_header.check(opening, filename, faults, header.layout.is_one_cell_enough)
    rows = _rows(header, located, chain(first, lines), faults)
    if births := [column for column in located if column.endswith("birth_year")]:
        rows = _with_days_of_birth(rows, births)
    return SheetTable(header.layout, taken, unread, header.headings, rows)


def _with_days_of_birth(rows: Iterator[TableRow], births: Sequence[str]) -> Iterator[TableRow]:
    """Where the first rows give births mostly as a spreadsheet's day numbers, every such number is one."""
    first = list(islice(rows, MOST_TITLE_ROWS))
    stated = [row.cells[column] for row in first for column in births if row.cells[column]]
    are_day_numbers = 2 * sum(bool(dates.from_day_number(text)) for text in stated) > len(stated)
    for row in chain(first, rows):
        if are_day_numbers:
            row.cells.update({key: str(dates.from_day_number(row.cells[key]) or row.cells[key]) for key in births})
        yield row


def _rows(header: Header, located: dict[str, int], lines: Lines, faults: Faults) -> Iterator[TableRow]:
    width = len(header.headings)
    headings = [heading.strip() for heading in header.headings]
    after_gap = False
    for line, raw in lines:
        cells = list(map(str.strip, raw))
        first = next(filter(None, cells), "")
        if not first or cells == headings:
            after_gap = not first
        elif not first.isdigit() and _is_remark(cells, first, width, after_gap, located.get("id")):
            faults.warn(f"{quoted(first)} is taken for a remark or a total, and the row is not read.", line)
        else:
            after_gap = False
            cells += [""] * (width - len(cells))
            named = {column: cells[position] for column, position in located.items()}
            joined = "".join(named.values())  # one look at the whole row is quicker than one at each cell
            # Lines of a CSV file that were pasted into a sheet still have their quotation marks.
            if width == 1 and (enclosed := _IN_QUOTATION_MARKS.fullmatch(joined)):
                named = dict.fromkeys(named, enclosed[1].replace('""', '"'))
            if "'" in joined:
                named = {column: unguarded(cell) for column, cell in named.items()}
            if len(joined) > limits.MAX_ROW_LENGTH:
                faults.error(f"The row is over the limit of {limits.MAX_ROW_LENGTH:,} characters.", line)
            else:
                yield TableRow(line, named)


def _is_remark(cells: list[str], first: str, width: int, after_gap: bool, id_position: int | None) -> bool:
    """A comment, a row of totals, or a sentence that stands alone below an empty row."""
    alone = sum(map(bool, cells)) == 1
    if first.startswith("#") and (alone or len(cells) != width):
        return True
    if id_position is not None and "".join(cells[id_position : id_position + 1]).isdigit():
        return False  # a row with an id is a player, even one named Total
    # A whole row under the wrong separator also stands alone, and must stay an error.
    is_prose = first[0].isalpha() and not any(first.count(separator) >= max(width - 1, 2) for separator in SEPARATORS)
    return bool(SUMMARY.fullmatch(first)) or (alone and after_gap and is_prose)
