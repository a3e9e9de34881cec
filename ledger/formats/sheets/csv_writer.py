"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import islice

from ledger.common.text import FORMULA_SIGNS, spreadsheet_safe

_ROWS_AT_ONCE = 1000


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text is guarded against being run as a formula. Numbers, negative ones too, are left alone."""
    text, remaining = StringIO(), iter(rows)
    writer = csv.writer(text, lineterminator="\n")
    while some := list(islice(remaining, _ROWS_AT_ONCE)):
        if _may_need_a_guard(some):
            some = [[spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in some]
        writer.writerows(some)
    return text.getvalue()


def _may_need_a_guard(rows: Iterable[Sequence[object]]) -> bool:
    initials = {cell[:1] for row in rows for cell in row if type(cell) is str}
    return not initials.isdisjoint(("'", *FORMULA_SIGNS))
