"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from ledger.common.text import spreadsheet_safe

_OTHER_SEPARATOR = re.compile("[;|\t\r]")
_SIGN_OR_SEPARATOR = re.compile("[-=+@;|\t\r]")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text is guarded against being run as a formula. Numbers, negative ones too, are left alone."""
    text = StringIO()
    plain = csv.writer(text, lineterminator="\n")
    # Quotes keep a cell whole in a spreadsheet that splits at commas and at other separators too.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        texts = "".join([cell for cell in row if isinstance(cell, str)])
        if _SIGN_OR_SEPARATOR.search(texts):
            writer = quoting if _OTHER_SEPARATOR.search(texts) else plain
            writer.writerow([spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row])
        else:
            plain.writerow(row)
    return text.getvalue()
