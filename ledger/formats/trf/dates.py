"""The dates of a TRF. The order of day and month is found from the header, the rounds and the registration."""

from dataclasses import dataclass
from datetime import date

from ledger.formats import dates
from ledger.formats.dates import DateOrder, Period, Reading
from ledger.formats.faults import Faults, quoted

Stated = tuple[int, str]  # a line's number, and the text on it

_ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")  # the first is FIDE's; real files also have the second
_LONGEST_EVENT_DAYS = 550


@dataclass(frozen=True, slots=True)
class Calendar:
    start: date | None
    end: date | None
    rounds: dict[int, date]


def settle(
    start: Stated | None,
    end: Stated | None,
    rounds: dict[int, Stated],
    near: Period | None,
    order: DateOrder | None,
    faults: Faults,
) -> Calendar:
    start, end = (stated if stated and _readable(stated, faults) else None for stated in (start, end))
    reading = _header_reading([stated for stated in (start, end) if stated], rounds, near, order, faults)
    first, last = (reading.get(stated[1]) if stated else None for stated in (start, end))
    if first and last and end and last < first:
        faults.warn(f"The end, {last}, is before the start, {first}. Neither date is used.", end[0])
        first = last = None
    days = _round_days(rounds, (first, last) if first and last else near, order, faults)
    return Calendar(first or min(days.values(), default=None), last or max(days.values(), default=None), days)


def _readable(stated: Stated, faults: Faults) -> bool:
    if not dates.is_date(stated[1]):
        faults.warn(dates.unreadable(stated[1]), stated[0])
        return False
    return True


def _header_reading(
    stated: list[Stated], rounds: dict[int, Stated], near: Period | None, order: DateOrder | None, faults: Faults
) -> Reading:
    texts = [text for _, text in stated]
    if not texts:
        return {}
    found = dates.readings(texts, order)
    found = [way for way in found if 0 <= (way[texts[-1]] - way[texts[0]]).days <= _LONGEST_EVENT_DAYS] or found
    found = dates.nearest(found, near)
    # Round dates in FIDE's own order are better evidence than those in any other.
    for orders in (_ROUND_ORDERS[:1], _ROUND_ORDERS):
        found = [way for way in found if any(_holds_rounds(way, rounds, order) for order in orders)] or found
    if len(found) == 1:
        return found[0]
    text, message = dates.unsettled(texts, found, order)
    faults.warn(message, stated[texts.index(text)][0])
    return {}


def _holds_rounds(reading: Reading, rounds: dict[int, Stated], order: str) -> bool:
    period = min(reading.values()), max(reading.values())
    return len(_days(rounds, order, period)) == len(rounds)


def _days(rounds: dict[int, Stated], order: str, period: Period | None) -> dict[int, date]:
    """The round dates that can be read in that order, and lie in the period."""
    read = {number: dates.read(text, order, period[0].year if period else 2020) for number, (_, text) in rounds.items()}
    return {number: day for number, day in read.items() if day and (not period or dates.within(day, period))}


def _round_days(
    rounds: dict[int, Stated], period: Period | None, order: DateOrder | None, faults: Faults
) -> dict[int, date]:
    ways = {candidate: _days(rounds, candidate, period) for candidate in _ROUND_ORDERS}
    most = max(map(len, ways.values()))
    best = {candidate: days for candidate, days in ways.items() if len(days) == most}
    days = best.get(order or "ymd") or best.get("ymd") or next(iter(best.values()))
    if "ymd" not in best and order not in best and any(other != days for other in best.values()):
        line = next(iter(rounds.values()))[0]
        faults.warn("The round dates are ambiguous, and are not used. Write them as YY/MM/DD.", line)
        return {}
    wanted = f"a date from {period[0]} to {period[1]}" if period else "a date"
    for number, (line, text) in rounds.items():
        if number not in days:
            faults.warn(f"The round date {quoted(text)} is not {wanted}, and is not used.", line, round=number)
    return days
