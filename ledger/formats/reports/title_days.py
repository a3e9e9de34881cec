"""Which date in a title is the day of play, and whether the title leaves that in doubt."""

import re

from ledger.formats import dates

WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_BEFORE_A_DEADLINE = r"\b(?:by|before|deadline|due(?: date)?)\b"
DATE = re.compile(
    r"[0-9]{1,4}([-./])\w{1,9}\1[0-9]{1,4}|[0-9]{1,2}\w{0,2} [^\W\d]{3,9},? [0-9]{4}(?![-./][0-9]+[-./])"
    r"|(?i:(?<=date )|(?<=date: ))[0-9]{5}\b"  # a spreadsheet's day number
)
_DEADLINE = re.compile(rf"{_BEFORE_A_DEADLINE}:? (?:(?:on|the|{WEEKDAY})[.,]? )*$", re.I)
OF_ANOTHER_DAY = re.compile(
    rf"{_BEFORE_A_DEADLINE}|\b(?:until|ends|signed|signatures?|submitted|received|sent|reported)\b", re.I
)
_LABEL = re.compile(r"\b(?:date|datum|played)\b", re.I)
_PART_OF_A_DATE = re.compile(rf"\b(?:on|at|the|[ap]m)\b|{WEEKDAY}|[\W\d]", re.I)
_WITHIN_A_PERIOD = re.compile(r" ?(?:to|until|bis|[-–]) ?")
_SIGNED_DATE = re.compile(r"\b(?:captains?|arbiters?|secretary)\b.*(?<!match )\bdate\b(?! played)", re.I)
_LONGEST_ROUND_DAYS = 31  # a longer period is a season


def day_of_play(text: str) -> str | None:
    """Neither a deadline nor the first day of a season is one."""
    days = [day for day in DATE.finditer(text) if dates.is_date(day[0]) and not _DEADLINE.search(text, 0, day.start())]
    if len(days) > 1 and _WITHIN_A_PERIOD.fullmatch(text, days[0].end(), days[1].start()):
        first, last = days[0][0], days[1][0]
        lengths = [abs(reading[last] - reading[first]).days for reading in dates.readings([first, last])]
        if min(lengths, default=0) > _LONGEST_ROUND_DAYS:
            days = days[2:]
    return days[0][0] if days else None


def is_sure(text: str, names_a_match: bool) -> bool:
    """The title has one date, and it stands with a round, with the teams, with a label or alone."""
    rest, count = DATE.subn("", text)
    if count > 1 or OF_ANOTHER_DAY.search(rest):
        return False
    is_labelled = bool(_LABEL.search(rest)) and not _SIGNED_DATE.search(rest)
    return names_a_match or is_labelled or not _PART_OF_A_DATE.sub("", rest)
