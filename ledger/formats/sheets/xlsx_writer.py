"""A workbook of one sheet of players. The same rows always give the same bytes."""

import datetime
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from ledger.common.text import spreadsheet_safe, unguarded
from ledger.errors import Refusal

_MOST_ROWS = 1_048_575
_WIDTHS = {"name": 36, "club": 28}


def xlsx_bytes(table: Iterable[Sequence[Any]], title: str, tab: str, day: datetime.date) -> bytes:
    """`table` has the headings, and then the rows."""
    from xlsxwriter import Workbook

    headings, *rows = table
    if len(rows) > _MOST_ROWS:
        raise Refusal(f"An XLSX sheet holds {_MOST_ROWS:,} players at most. Export this list as CSV.")
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title, "created": datetime.datetime.combine(day, datetime.time())})
        page = book.add_worksheet(tab)
        name = headings.index("name")
        page.write_row(0, 0, headings, book.add_format({"bold": True}))
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, len(rows), len(headings) - 1)
        page.set_column(0, name - 1, 14, book.add_format({"num_format": "0"}))  # or a long id shows as 1.2E+11
        for column, heading in enumerate(headings[name:], name):
            page.set_column(column, column, _WIDTHS.get(heading, 12))
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    # A text cell is never run. Only a name that looks guarded already needs the guard, to read back.
                    page.write_string(number, column, cell if unguarded(cell) == cell else spreadsheet_safe(cell))
                elif cell is not None:
                    page.write_number(number, column, cell)
    return file.getvalue()
