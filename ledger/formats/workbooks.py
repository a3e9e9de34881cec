"""XLSX, XLS and ODS files as rows of text, so that they are read exactly as a CSV file is."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from io import BytesIO
from typing import TYPE_CHECKING

from ledger.errors import BadFile, LedgerError
from ledger.formats import archives, limits

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Lines = Iterator[tuple[int, list[str]]]

_XLS_MARK = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""[<:]c (?:[^<>]{0,200} )??r=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]{0,200}(?<!/)>""")


def is_workbook(data: bytes) -> bool:
    return data.startswith(_XLS_MARK) or archives.is_zip(data)


def visible_sheets(data: bytes, filename: str, unpacked_limit: int) -> dict[str, Lines]:
    """Each sheet's rows by its name, with the row numbers that a spreadsheet program shows."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if archives.is_zip(data):
        _check_package(data, filename, unpacked_limit)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        return {
            about.name: _lines(book.get_sheet_by_name(about.name))
            for about in book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        }
    except (KeyboardInterrupt, SystemExit, LedgerError):
        raise
    except BaseException as error:  # the library reports some damage as a Rust panic, which is no Exception
        raise BadFile(
            f"{filename} cannot be opened as a spreadsheet: it is damaged, has a password or is another kind of "
            "document. Save it again as XLSX or CSV."
        ) from error


def _check_package(data: bytes, filename: str, unpacked_limit: int) -> None:
    """The library reserves memory for the whole rectangle of a sheet, so one far-off cell could end the process."""
    with archives.opened(data, filename, unpacked_limit) as archive:
        for name in archive.namelist():
            columns, height = set(), 0
            for cell in _FILLED_CELL.finditer(archives.member_bytes(archive, name)):
                columns.add(cell[1])
                height = max(height, int(cell[2]))
            width = max(map(_column_number, columns), default=0)
            limits.check(filename, width * height, limits.MAX_CELLS, "cells up to a sheet's last row and column")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _lines(sheet: "CalamineSheet") -> Lines:
    rows = sheet.to_python(skip_empty_area=False)
    # A cell merged downwards, such as a round's number, belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right:
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]
    return ((number, [_text(value) for value in row]) for number, row in enumerate(rows, 1))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows, without the noise of binary fractions
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(int(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
