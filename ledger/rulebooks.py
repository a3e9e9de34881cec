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


@cache
def shipped(name: str) -> RuleBook:
    if name not in SHIPPED:
        raise BadFile(f"There is no rule book {name!r}. The program ships {' and '.join(SHIPPED)}.")
    return from_text(_packaged(name), f"{name}.toml")


def load(name_or_path: str | Path, current: RuleBook | None = None) -> RuleBook:
    """A shipped book by its name, or a TOML file."""
    from ledger.formats.decoding import decode
    from ledger.formats.faults import Faults

    if name_or_path in SHIPPED:
        return shipped(str(name_or_path))
    path = Path(name_or_path)
    if not path.is_file():
        raise BadFile(f"{path} is neither a file nor a shipped rule book ({', '.join(SHIPPED)}).")
    if path.stat().st_size > MAX_BYTES:
        raise BadFile(f"{path} is too large for a rule book: the limit is {MAX_BYTES:,} bytes.")
    return from_text(decode(path.read_bytes(), path.name, None, Faults()), path.name, current)


def from_text(text: str, filename: str, current: RuleBook | None = None) -> RuleBook:
    """`extends` finds a ledger's `current` book first, so that a newer program's copy cannot move its past."""

    def book_named(name: str) -> RuleBook:
        return current if current and name in ("current", current.name) else shipped(name)

    return read_book(text, filename, parse_toml(_packaged("tables"), "tables.toml"), book_named)


def _packaged(name: str) -> str:
    return (files("ledger.rules") / "books" / f"{name}.toml").read_text(encoding="utf-8")
