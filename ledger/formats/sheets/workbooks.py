"""XLSX, XLS and ODS files as rows of text, so that they are read exactly as a CSV file is."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from io import BytesIO
from typing import TYPE_CHECKING

from ledger.errors import BadFile, LedgerError
from ledger.formats import archives, limits
from ledger.formats.faults import Faults

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Lines = Iterator[tuple[int, list[str]]]

_XLS_MARK = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""[<:]c (?:[^<>]{0,200} )??r=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]{0,200}(?<!/)>""")
# The two records of an XLS file that can hold an error, each with its row number.
_XLS_FAILURE = re.compile(rb"\x05\x02\x08\0(..).\0...\x01|\x06\0..(..).\0..\x02\0.\0\0\0\xff\xff", re.DOTALL)
_FAILURES = (
    (re.compile(rb' t="e"(?=[^<>]{0,200}>)'), b' t="str"'),  # XLSX: an error
    (  # XLSX: a formula that was never calculated
        re.compile(
            rb'(<c r="[A-Z0-9]{1,12}")(?: s="[0-9]{1,9}"| t="n"){0,2}><f>[^<]{0,9000}</f>(?:<v ?/>|<v></v>)?</c>'
        ),
        rb'\1 t="str"><v>=formula</v></c>',
    ),
    (
        re.compile(rb'office:string-value="[^"<>]{0,99}" calcext:value-type="error"'),
        b'office:string-value="#ERROR"',
    ),  # ODS
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_XLS_MARK) or archives.is_zip(data)


def visible_sheets(data: bytes, filename: str, unpacked_limit: int, faults: Faults) -> dict[str, Lines]:
    """By its name, the rows of each sheet that has any, with the numbers that a spreadsheet program shows."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if archives.is_zip(data):
        data = _checked_package(data, filename, unpacked_limit)
    elif failed := _XLS_FAILURE.search(data):
        message = "A cell holds an error such as #N/A, which in an XLS file reads as empty. Save the file as XLSX."
        faults.warn(message, int.from_bytes(failed[1] or failed[2], "little") + 1)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = (
            book.get_sheet_by_name(about.name)
            for about in book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        )
        return {sheet.name: _lines(sheet) for sheet in sheets if sheet.height}
    except (KeyboardInterrupt, SystemExit, LedgerError):
        raise
    except BaseException as error:  # the library reports some damage as a Rust panic, which is no Exception
        raise BadFile(
            f"{filename} cannot be opened as a spreadsheet: it is damaged, has a password or is another kind of "
            "document. Save it again as XLSX or CSV."
        ) from error


def _checked_package(data: bytes, filename: str, unpacked_limit: int) -> bytes:
    """The workbook, of a size that is safe to open, with its failed formulas turned into text."""
    from zipfile import ZipFile

    with archives.opened(BytesIO(data), filename, unpacked_limit) as archive:
        parts = {name: archives.member_bytes(archive, name) for name in archive.namelist()}
    for part in parts.values():
        _check_extent(part, filename)
    shown = {name: _with_failures_shown(part) for name, part in parts.items()}
    if shown == parts:
        return data
    file = BytesIO()
    with ZipFile(file, "w") as repacked:
        for name, part in shown.items():
            repacked.writestr(name or "unnamed", part)
    return file.getvalue()


def _with_failures_shown(part: bytes) -> bytes:
    """The library gives #N/A and a formula without a value as empty, which would make a rated player unrated."""
    for failure, shown in _FAILURES:
        part = failure.sub(shown, part)
    return part


def _check_extent(part: bytes, filename: str) -> None:
    """The library reserves memory for the whole rectangle of a sheet, so one far-off cell could use it all."""
    columns, last_row = set(), b"0"
    for cell in _FILLED_CELL.finditer(part):
        columns.add(cell[1])
        if len(cell[2]) >= len(last_row):
            last_row = cell[2]
    cells = max(map(_column_number, columns), default=0) * int(last_row)
    limits.check(filename, cells, 10_000_000, "cells up to a sheet's last row and column")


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
