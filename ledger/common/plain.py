"""Answers as JSON's own types: dates as YYYY-MM-DD, exact numbers as numbers."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ledger.messages import Message


def plain(value: object, word: Callable[[Message], str] = str) -> Any:
    """`word` gives the text of each message."""
    if isinstance(value, Message):
        return word(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal | Fraction):
        return float(value)
    if isinstance(value, list | tuple):
        return [plain(item, word) for item in value]
    if isinstance(value, dict):
        return {key: plain(item, word) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), word) for field in fields(value)}
    raise TypeError(f"{type(value).__name__} has no JSON form")
