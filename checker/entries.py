"""An entry of the log, and what can be wrong with one."""

from collections.abc import Callable, Iterator
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

Json = dict[str, Any]

# What Python raises where an entry lacks a field, holds nonsense, or refers to something that never happened.
NONSENSE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


class Entry(NamedTuple):
    seq: int
    type: str
    version: int
    on: date
    body: Json
    by: str = ""  # a public history says neither who acted nor when
    recorded_at: str = ""
    account: str = ""


# Says which entries a list takes into account.
Counts = Callable[[Entry], bool]
# Is told each step of a long check, in words.
Progress = Callable[[str], object]


class Problem(NamedTuple):
    event: int | None
    message: str
    key: str | None = None  # by which a chairman may acknowledge it. Damage to the file has none
    cause: str = "entry"  # `wording.CAUSES` says what each means for the reader


class Unreadable(Exception):
    """A file is not what it should be, so the check cannot go on."""


class TooOld(Exception):
    """A file holds something from a later release. The argument says what."""


def in_plain_words(error: Exception) -> str:
    """Of an error that is `NONSENSE`."""
    if isinstance(error, KeyError):
        return f"it needs {error.args[0]}, which is not in the file"
    return "something that it needs is missing, or is not what it should be"


def everything(entry: Entry) -> bool:
    return True


def undated(entry: Entry) -> Entry:
    """As an entry that counts whenever it was typed in."""
    return entry._replace(on=date.min)


def day(text: str) -> date:
    return date.fromisoformat(text)


def exact(decimal: str) -> Fraction:
    if len(decimal.upper().partition("E")[2].lstrip("+-")) > 3:  # it would take for ever to write out
        raise ValueError(f"{decimal} is out of all range")
    return Fraction(decimal)


def rows(table: Json, *columns: str) -> Iterator[tuple[Any, ...]]:
    """A table is stored as an array for each column."""
    return zip(*(table[column] for column in columns), strict=True)
