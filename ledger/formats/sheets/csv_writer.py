"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from io import StringIO

from ledger.common.text import spreadsheet_safe


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text is guarded against being run as a formula. Numbers, negative ones too, are left alone."""
    text = StringIO()
    guarded = ([spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(guarded)
    return text.getvalue()
