"""The limits of what may be entered. Stored events have none, so a stricter limit never condemns the past."""

from datetime import date
from decimal import Decimal

from ledger.errors import Refusal
from ledger.rules.editions import EARLIEST, LATEST

MAX_MATCH_GAMES = 1000
MAX_SOLVING_SCORE = 999_999_999


def require_day(day: date | None, what: str) -> None:
    if day and not EARLIEST <= day <= LATEST:
        raise Refusal(f"The {what}, {day}, is outside the years {EARLIEST.year} to {LATEST.year}.")


def require_between(number: int | Decimal | None, lowest: int, highest: int, what: str) -> None:
    if number is not None and not lowest <= number <= highest:
        raise Refusal(f"The {what}, {number}, is not between {lowest} and {highest:,}.")
