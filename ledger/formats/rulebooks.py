"""Finds rule books: those shipped with the program, and users' files."""

import warnings
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from ledger.common.printable import excerpt, printable
from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.decoding import decode
from ledger.formats.faults import Faults
from ledger.formats.files import read_bytes
from ledger.messages import Message
from ledger.rules.editions import RuleBook
from ledger.rules.toml import Shipped, parse_toml, read_book

SHIPPED = ("fide-2009", "fide", "national", "us-chess", "irish")
DEFAULT = "fide-2009"
TITLES = "fide-titles"  # the title rules: part of every shipped book, and an amendment for a ledger without them
_MOST_DOTS = 200  # on a line: the memory that a dotted key takes grows with their square


class NeedsLedger(BadFile):
    """The file extends a ledger's own book, and there is none at hand."""


@cache
def shipped(name: str) -> RuleBook:
    if name not in SHIPPED:
        raise BadFile(f"There is no rule book {name!r}. The program ships {', '.join(SHIPPED)}.")
    titles = "" if name == "national" else _packaged(TITLES)  # that one has them from the book that it extends
    return from_text(_packaged(name) + titles, f"{name}.toml")


def load(
    name_or_path: str | Path, current: RuleBook | None = None, *, warn: Callable[[str], None] = warnings.warn
) -> RuleBook:
    """A shipped book by its name, or a TOML file. `warn` is told if the file's text had to be guessed at."""
    if name_or_path in SHIPPED:
        return shipped(str(name_or_path))
    if name_or_path == TITLES:
        return from_text(f'extends = "current"\n{_packaged(TITLES)}', TITLES, current)
    path = Path(name_or_path)
    if not path.is_file():
        raise BadFile(f"{printable(path)} is neither a file nor a shipped rule book ({', '.join(SHIPPED)}).")
    filename = printable(path.name)
    faults = Faults()
    text = decode(read_bytes(path, limits.MAX_RULEBOOK_BYTES), filename, None, faults, only_utf8=True)
    limits.check(filename, max(line.count(".") for line in text.split("\n")), _MOST_DOTS, "dots on a line")
    for fault in faults.warnings:
        warn(Message(f"{filename}, ", fault))
    return from_text(text, filename, current)


def from_text(text: str, filename: str, current: RuleBook | None = None) -> RuleBook:
    """`extends` prefers the ledger's `current` book to a shipped one, so that an upgrade cannot change past rules."""

    def book_named(name: str) -> RuleBook:
        if current and name in ("current", current.name):
            return current
        if name in SHIPPED:
            return shipped(name)
        raise NeedsLedger(
            f"{filename}: extends = {excerpt(name)!r} names no rule book at hand. "
            f"Give {', '.join(map(repr, SHIPPED))} or, for an existing ledger's own book, 'current'."
        )

    tables = parse_toml(_packaged("tables"), "tables.toml")
    return read_book(text, filename, Shipped(tables, {name: partial(shipped, name) for name in SHIPPED}), book_named)


def _packaged(name: str) -> str:
    return (files("ledger.rules") / "books" / f"{name}.toml").read_text(encoding="utf-8")
