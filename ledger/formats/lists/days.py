"""A spreadsheet's column of dates, all of which are read in one order of day, month and year."""

import calendar
import re
from collections.abc import Iterable
from datetime import date

from ledger.errors import BadFile
from ledger.formats import dates, fields, limits
from ledger.formats.dates import DateOrder, Reading
from ledger.formats.faults import BadValue
from ledger.formats.sheets.reader import TableRow

_YEAR_OR_MONTH = re.compile(r"([0-9]{4})(?:[-/.]?(0[1-9]|1[0-2]))?")


def read_days(rows: Iterable[TableRow], column: str, filename: str, order: DateOrder | None) -> Reading:
    """The day that each readable text stands for. A year or a month alone stands for its last day."""
    lines = {row.cells[column]: row.line for row in rows}
    texts = [text for text in lines if dates.is_date(text)]
    found = dates.readings(texts, order)
    if len(found) != 1:
        text, message = dates.unsettled(texts, found, order)
        raise BadFile(f"{filename}, line {lines[text]}: ", message)
    return {text: day for text in lines if (day := _last_day(text))} | found[0]


def day_of(text: str, days: Reading) -> date | None:
    if text not in days and not fields.is_empty(text) and text.strip("0./- "):
        raise BadValue(dates.unreadable(text))
    return days.get(text)


def _last_day(text: str) -> date | None:
    found = _YEAR_OR_MONTH.fullmatch(text)
    if not found or not limits.MIN_YEAR <= int(found[1]) <= limits.MAX_YEAR:
        return None
    year, month = int(found[1]), int(found[2] or 12)
    return date(year, month, calendar.monthrange(year, month)[1])
