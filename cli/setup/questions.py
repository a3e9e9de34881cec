"""What `setup` asks in a terminal, if it was not given."""

from collections.abc import Callable
from typing import TypeVar

import click

from cli.support.output import in_terminal, warn
from ledger import formats
from ledger.common.zones import zone_names
from ledger.errors import LedgerError
from ledger.rules import RuleBook

T = TypeVar("T")
USUAL_BOOK = "fide"
BOOKS = """The rule book decides how games are rated. It can be amended later.
  fide       FIDE's rules of today, with monthly standard, rapid and blitz lists
  national   the same, with a low floor and easier first ratings for beginners and children
  us-chess   the US Chess method, which rates event by event, with monthly lists
  irish      the Irish method, which rates event by event, with three standard lists a year
  fide-2009  FIDE's rules of 2009, with six lists a year: only for the lists of that time"""


def answer(option: str, given: str | None, question: str, check: Callable[[str], T], default: str | None = None) -> T:
    """A wrong option is refused. A wrong answer is asked for again."""

    def checked(text: str) -> T:
        try:
            return check(text)
        except (ValueError, LedgerError) as error:
            raise click.BadParameter(str(error), param_hint=option) from None

    if given is not None:
        return checked(given)
    if in_terminal():
        asked: T = click.prompt(question, default, value_proc=checked, show_default=bool(default), err=True)
        return asked
    if default is None:
        raise click.UsageError(f"Give {option}. Outside a terminal, nothing is asked.")
    return checked(default)


def rule_book(given: str | None) -> RuleBook:
    if given is None and in_terminal():
        click.echo(BOOKS, err=True)
    return answer("--rulebook", given, "Rule book", lambda name: formats.load(name, warn=warn), USUAL_BOOK)


def time_zone(given: str | None) -> str:
    return answer("--timezone", given, "Time zone, such as Europe/Dublin", _zone, "UTC")


def _zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError(f"{name!r} is not a time zone. Give a name such as Europe/Dublin, with its capitals.")
    return name
