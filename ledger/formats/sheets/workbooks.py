"""XLSX, XLS and ODS files and saved web pages as rows of text, so that they are read exactly as a CSV file is."""

import json
import re
import sys
from io import BytesIO

from ledger.errors import BadFile
from ledger.formats import archives, decoding, limits
from ledger.formats.faults import Faults
from ledger.formats.sheets import web_pages

Sheets = dict[str, list[list[str]]]

# What a workbook may take, in proportion to the limit on its unpacked size.
_MEMORY_FOR_A_BYTE = 15
_BYTES_FOR_A_SECOND = 4 * limits.MEGABYTE
_BYTES_FOR_A_BYTE_OF_A_PAGE = 6
_XLS_MARK = b"\xd0\xcf\x11\xe0"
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
    return data.startswith(_XLS_MARK) or archives.is_zip(data) or web_pages.is_web_page(data)


def text_or_sheets(
    data: bytes, filename: str, unpacked_limit: int, encoding: str | None, faults: Faults, is_report: bool = False
) -> str | Sheets:
    """A report that was pasted into one column, or that a web page shows as it is, is text too."""
    if not is_workbook(data):
        return decoding.decode(data, filename, encoding, faults)
    book = visible_sheets(data, filename, unpacked_limit, encoding, faults, is_report)
    texts = as_texts(book) if is_report else {}
    return book if len(texts) < len(book) else "".join(texts.values()) or book


def as_texts(book: Sheets) -> dict[str, str]:
    """The lines of each sheet that has just one column."""
    narrow = {name: rows for name, rows in book.items() if not any(any(row[1:]) for row in rows)}
    texts = {name: "".join(f"{''.join(row)}\n" for row in rows) for name, rows in narrow.items()}
    return {name: re.sub("\r\n?", "\n", text) for name, text in texts.items()}


def visible_sheets(
    data: bytes,
    filename: str,
    unpacked_limit: int,
    encoding: str | None = None,
    faults: Faults | None = None,
    is_report: bool = False,
) -> Sheets:
    """By its name, the rows of each sheet that has any, with the numbers that a spreadsheet program shows."""
    import subprocess

    from ledger.formats.sheets import workbook_cells

    cells = limits.MAX_REPORT_CELLS * unpacked_limit // limits.MAX_REPORT_BYTES
    if web_pages.is_web_page(data):
        limits.check(filename, len(data), unpacked_limit // _BYTES_FOR_A_BYTE_OF_A_PAGE, "bytes for a web page")
        return web_pages.sheets_of(data, filename, cells, encoding, faults or Faults(), is_report)
    if archives.is_zip(data):
        data = _checked_package(data, filename, unpacked_limit)
    elif failed := _XLS_FAILURE.search(data):
        line = int.from_bytes(failed[1] or failed[2], "little") + 1
        raise BadFile(
            f"{filename}, line {line}: a cell holds an error such as #N/A, which in an XLS file would read as empty. "
            "Mend the cell, or save the file as XLSX."
        )
    allowed = cells, unpacked_limit, unpacked_limit * _MEMORY_FOR_A_BYTE, unpacked_limit // _BYTES_FOR_A_SECOND
    command = [sys.executable, "-P", workbook_cells.__file__, *map(str, allowed)]
    read = subprocess.run(command, input=data, capture_output=True, check=False)
    if read.returncode == workbook_cells.DAMAGED:
        raise BadFile(
            f"{filename} cannot be opened as a spreadsheet: it is damaged, has a password, has a cell very far from "
            "its table, or is another kind of document. Save it again as XLSX or CSV."
        )
    if read.returncode:
        raise BadFile(
            f"{filename} is too large to open: it is over the limit of {cells:,} cells up to its sheets' last rows "
            "and columns, or holds too much text. Delete any cell that lies far from the table, or save it as CSV."
        )
    sheets: Sheets = json.loads(read.stdout)
    return sheets


def _checked_package(data: bytes, filename: str, unpacked_limit: int) -> bytes:
    """The workbook, of a size that is safe to open, with its failed formulas turned into text."""
    from zipfile import ZipFile

    with archives.opened(BytesIO(data), filename, unpacked_limit) as archive:
        parts = {name: archives.member_bytes(archive, name) for name in archive.namelist()}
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
