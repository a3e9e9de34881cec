"""Finds rule books: those shipped with the program, and users' files."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from ledger.errors import BadFile
from ledger.rules.editions import RuleBook
from ledger.rules.toml import parse_toml, read_book

SHIPPED = ("fide-2009", "fide")
DEFAULT = "fide-2009"
MAX_BYTES = 1_000_000


class NeedsLedger(BadFile):
    """The file extends a ledger's own book, and there is none at hand."""


@cache
def shipped(name: str) -> RuleBook:
    if name not in SHIPPED:
        raise BadFile(f"There is no rule book {name!r}. The program ships {' and '.join(SHIPPED)}.")
    return from_text(_packaged(name), f"{name}.toml")


def load(name_or_path: str | Path, current: RuleBook | None = None) -> RuleBook:
    """A shipped book by its name, or a TOML file."""
    if name_or_path in SHIPPED:
        return shipped(str(name_or_path))
    path = Path(name_or_path)
    if not path.is_file():
        raise BadFile(f"{path} is neither a file nor a shipped rule book ({', '.join(SHIPPED)}).")
    if path.stat().st_size > MAX_BYTES:
        raise BadFile(f"{path} is too large for a rule book: the limit is {MAX_BYTES:,} bytes.")
    return from_text(_text(path.read_bytes(), path.name), path.name, current)


def from_text(text: str, filename: str, current: RuleBook | None = None) -> RuleBook:
    """`extends` finds a ledger's `current` book first, so that a newer program's copy cannot move its past."""

    def book_named(name: str) -> RuleBook:
        if current and name in ("current", current.name):
            return current
        if name in SHIPPED:
            return shipped(name)
        raise NeedsLedger(
            f"{filename}: extends = {name!r} names no rule book at hand. "
            f"Give {', '.join(map(repr, SHIPPED))} or, for an existing ledger's own book, 'current'."
        )

    return read_book(text, filename, parse_toml(_packaged("tables"), "tables.toml"), book_named)


def _text(data: bytes, filename: str) -> str:
    """TOML is UTF-8. A mark of UTF-16 is honoured, but no code page is guessed: a source goes on record for good."""
    from ledger.formats.decoding import decode, evident_encoding
    from ledger.formats.faults import Faults

    try:
        data.decode(evident_encoding(data) or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{filename}, line {line}, is not UTF-8. Save the rule book as plain text in UTF-8.") from error
    return decode(data, filename, "utf-8", Faults())


def _packaged(name: str) -> str:
    return (files("ledger.rules") / "books" / f"{name}.toml").read_text(encoding="utf-8")
