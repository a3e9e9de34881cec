"""Dates in the spellings that people use. 01/02/2024 is read only if something else shows its order."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from ledger.common.text import words
from ledger.formats import limits
from ledger.formats.faults import quoted
from ledger.messages import Message

DateOrder = Literal["dmy", "mdy", "ymd"]
Period = tuple[date, date]
Reading = dict[str, date]  # the day that each text stands for, under one order of day, month and year

ORDERS: tuple[DateOrder, ...] = ("ymd", "dmy", "mdy")
_SLACK_DAYS = 7  # an event may move a little from its registered dates; swapping day and month moves it 27 days or more

# English, German, French and Spanish, without accents. Three letters or more of a name will do.
_MONTHS = (
    "january januar janvier enero",
    "february februar fevrier febrero",
    "march marz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
# Spreadsheets store a date as the days since this one, with the time as a fraction.
_DAY_ZERO = date(1899, 12, 30)
_DAY_NUMBER = re.compile(r"([1-7][0-9]{4})(?:[.,][0-9]+)?|([1-7][0-9])[,. \u00a0\u202f']([0-9]{3})(?:[.,]0+)?")
_TIME = re.compile(
    r"(?:t|,? )[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-][0-9:]{2,5})?$"
)
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=[0-9])(?:st|nd|rd|th|er)\b|\b(?:of|de)\b")


@lru_cache(maxsize=1024)
def read(text: str, order: str, around: int = 2020) -> date | None:
    """The day that a text means in that order. A named month or a leading four-digit year overrides the order.

    A two-digit year is the one nearest to `around`.
    """
    if counted := from_day_number(text):
        return counted
    parts = _parts(text)
    if len(parts) != 3:
        return None
    named = [position for position, part in enumerate(parts) if not part.isdigit()]
    if named:
        order = "mdy" if named[0] == 0 else "dmy"
        parts[named[0]] = str(_month(parts[named[0]]))
    if len(parts[0]) == 4:
        order = "ymd"
    elif len(parts[2]) == 4 and order[0] == "y":
        return None
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        full_year = int(year) if len(year) == 4 else around - 50 + (int(year) - around + 50) % 100
        return date(full_year, int(month), int(day)) if limits.MIN_YEAR <= full_year <= limits.MAX_YEAR else None
    except ValueError:
        return None


def from_day_number(text: str) -> date | None:
    """45366 is 15 March 2024. Five digits reach from 1927 to 2119."""
    found = _DAY_NUMBER.fullmatch(text.strip())
    return _DAY_ZERO + timedelta(int("".join(found.groups("")))) if found else None


def _parts(text: str) -> list[str]:
    bare = _FILLER.sub(" ", _TIME.sub("", " ".join(text[:80].lower().split())))
    parts = re.findall("[0-9]+|[a-z]+", " ".join(words(bare)))
    if len(parts) == 1 and len(parts[0]) == 8 and parts[0].isdigit():
        return [parts[0][:4], parts[0][4:6], parts[0][6:]]
    return parts


def _month(word: str) -> int:
    """The month's number, or 0 unless the word begins the name of exactly one."""
    numbers = [n for n, names in enumerate(_MONTHS, 1) if any(name.startswith(word) for name in names.split())]
    return numbers[0] if len(numbers) == 1 and len(word) >= 3 else 0


def is_date(text: str) -> bool:
    return any(read(text, order) for order in ORDERS)


def looks_like_date(text: str) -> bool:
    """Also the short forms that spreadsheets show, such as `01-Feb` and `Jan-00`. A day number does not."""
    if from_day_number(text):
        return False
    parts = _parts(text)
    return is_date(text) or (len(parts) == 2 and any(map(str.isdigit, parts)) and any(map(_month, parts)))


def readings(texts: Iterable[str], order: DateOrder | None = None) -> list[Reading]:
    """The different ways to read all of the texts in one order."""
    distinct = set(texts)
    found: list[Reading] = []
    for candidate in [order] if order else ORDERS:
        reading = {text: day for text in distinct if (day := read(text, candidate))}
        # Nobody who puts the month first writes the date with dots.
        unusual = (
            candidate == "mdy"
            and found
            and all("." in text for text in distinct if reading.get(text) != found[-1][text])
        )
        if len(reading) == len(distinct) and reading not in found and not unusual:
            found.append(reading)
    return found


def within(day: date, period: Period) -> bool:
    return (period[0] - day).days <= _SLACK_DAYS and (day - period[1]).days <= _SLACK_DAYS


def nearest(candidates: list[Reading], near: Period | None) -> list[Reading]:
    """The readings that fit the period, or all of them if none does."""
    fitting = [reading for reading in candidates if near and all(within(day, near) for day in reading.values())]
    return fitting or candidates


def unreadable(text: str) -> str:
    return f"{quoted(text)} is not a date. Write it as YYYY-MM-DD."


def unsettled(texts: Iterable[str], candidates: list[Reading], order: DateOrder | None) -> tuple[str, str]:
    """Why there is not exactly one reading: the text that shows it, and a message."""
    if candidates:
        text = next(text for text in texts if candidates[0][text] != candidates[1][text])
        days = " or ".join(sorted({str(reading[text]) for reading in candidates}))
        why = f"The date {quoted(text)} is ambiguous: it could be {days}. Write YYYY-MM-DD."
        return text, Message(why, cause="ambiguous-date")
    distinct = list(dict.fromkeys(texts))
    usual = order or max(ORDERS, key=lambda way: sum(read(text, way) is not None for text in distinct))
    text = next((text for text in distinct if not read(text, usual)), distinct[0])
    source = "that was asked for" if order else "of the other dates"
    return text, f"The date {quoted(text)} is not in the order {source} ({usual}). Write it as YYYY-MM-DD."
