"""FIDE's two tables, its rounding, and the calendar of the default rule book."""

from datetime import date, timedelta
from fractions import Fraction
from math import floor

JULY_2009 = date(2009, 7, 1)

# fmt: off
# The widest gap at which the stronger player expects 0.50, 0.51, ...
WIDEST_GAP = [
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188,
    197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411,
]
# The rating difference for a score of 50%, 51%, ... 100%.
DIFFERENCE = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
    202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589,
    677, 800,
]
# fmt: on


def rounded(value):
    return floor(value + Fraction(1, 2))


def mean(values):
    return Fraction(sum(values), len(values))


def expectation(own, other, limit):
    gap = min(abs(own - other), limit)
    stronger = Fraction(50 + sum(gap > widest for widest in WIDEST_GAP), 100)
    return stronger if own >= other else 1 - stronger


def difference(score, games):
    percent = rounded(Fraction(100 * score, games))
    return DIFFERENCE[percent - 50] if percent >= 50 else -DIFFERENCE[50 - percent]


def figure(average, score, games, scale=1):
    """A newcomer's figure. Only a round robin scales what is taken off below 50%."""
    if 2 * score >= games:
        return rounded(rounded(average) + Fraction(25, 2) * (2 * score - games))
    return rounded(rounded(average) + difference(score, games) * scale)


def gap_limit(start):
    return 350 if start < JULY_2009 else 400


def lowest_rating(list_date):
    return 1401 if list_date < JULY_2009 else 1200


def months_between(earlier, later):
    return 12 * (later.year - earlier.year) + later.month - earlier.month


def next_list(day):
    while True:
        day += timedelta(1)
        if day.day == 1 and day.month in ((1, 4, 7, 10) if day < JULY_2009 else (1, 3, 5, 7, 9, 11)):
            return day


def closing_date(list_date, official):
    return list_date - timedelta(15 if list_date < JULY_2009 else 1 if official else 7)


def last_day_to_register(start):
    if start < JULY_2009:
        return date.max
    month_before = start.replace(day=1) - timedelta(1)
    return month_before.replace(day=min(start.day, month_before.day))
