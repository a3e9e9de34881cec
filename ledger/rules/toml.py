"""Rule books as TOML, where each edition states only what changed."""

import json
import tomllib
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ledger.errors import BadFile
from ledger.rules.editions import ONE_OFF_KEYS, POOLS, Edition, PlayingEdition, RuleBook, SolvingEdition, parameters

Keys = dict[str, Any]


def parse_toml(text: str, filename: str) -> Keys:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{filename} is not valid TOML: {error}.") from error


def read_book(text: str, filename: str, default_tables: Keys, book_named: Callable[[str], RuleBook]) -> RuleBook:
    """Spell out every edition in full. With `extends`, the file's editions follow those of another book."""
    written = parse_toml(text, filename)
    base = book_named(str(written.pop("extends"))) if "extends" in written else None
    book = {"name": base.name} | written if base else dict(written)
    for pool in POOLS:
        editions = [edition.model_dump() for edition in base.editions(pool)] if base else []
        amendments = written.get(pool, [])
        if not isinstance(amendments, list) or not all(isinstance(keys, dict) for keys in amendments):
            raise BadFile(f"{filename}: begin each edition of the {pool} pool with the line [[{pool}]].")
        for keys in amendments:
            earlier = _based_on(book, keys, filename) if "based_on" in keys else editions[-1] if editions else {}
            editions.append(_amended(earlier, keys, {} if pool == "solving" else default_tables))
        book[pool] = editions
    try:
        checked = RuleBook.model_validate_json(json.dumps(book, default=str))
    except ValidationError as error:
        faults = dict.fromkeys(_fault(book, details) for details in _first_occurrences(error))
        raise BadFile("\n  ".join([f"{filename} is not a usable rule book:", *faults])) from error
    if not any(checked.editions(pool) for pool in POOLS):
        raise BadFile(f"{filename} holds no edition. `rules export` writes a rule book to start from.")
    return checked


def write_book(book: RuleBook) -> str:
    """TOML that `read_book` turns back into the same book, with nothing taken from this program's own files."""
    import tomli_w

    sections = [tomli_w.dumps({"name": book.name})]
    for pool in POOLS:
        for earlier, edition in zip((None, *book.editions(pool)), book.editions(pool), strict=False):
            sections.append(f"[[{pool}]]\n" + "".join(_line(*item) for item in _stated(earlier, edition).items()))
    return "\n".join(sections)


def changes(earlier: Edition | None, edition: Edition) -> Keys:
    """The keys that an edition has to state."""
    inherited = parameters(earlier) | dict.fromkeys(ONE_OFF_KEYS, 0) if earlier else {}
    return {key: value for key, value in parameters(edition).items() if inherited.get(key) != value}


def _stated(earlier: Edition | None, edition: Edition) -> Keys:
    # A value that is stated again without the mark counts as confirmed.
    confirmed = set(earlier.unconfirmed if earlier else ()) - {*edition.unconfirmed, *ONE_OFF_KEYS}
    keys = changes(earlier, edition) | {key: value for key, value in parameters(edition).items() if key in confirmed}
    tables = {f"tables.{key}": value for key, value in keys.pop("tables", ())}
    heading = {"effective": edition.effective, "source": edition.source, "unconfirmed": edition.unconfirmed}
    return {key: value for key, value in heading.items() if value} | keys | tables


def _line(key: str, value: Any) -> str:
    import tomli_w

    if isinstance(value, tuple | list):  # on one line, where the library would take one for each number
        return f"{key} = {json.dumps(value)}\n"
    if isinstance(value, Decimal):
        return f"{key} = {value:f}\n"
    return tomli_w.dumps({key: value})


def _amended(earlier: Keys, keys: Keys, default_tables: Keys) -> Keys:
    about_itself = ("effective", "source", "unconfirmed", "based_on", *ONE_OFF_KEYS)
    edition = {key: value for key, value in earlier.items() if key not in about_itself} | keys
    edition.pop("based_on", None)
    stated = keys.get("unconfirmed", [])
    if isinstance(stated, list):
        inherited = [key for key in earlier.get("unconfirmed", ()) if key not in keys and key not in about_itself]
        edition["unconfirmed"] = sorted({*inherited, *map(str, stated)})
    if default_tables and isinstance(keys.get("tables", {}), dict):
        edition["tables"] = default_tables | _table_keys(earlier) | keys.get("tables", {})
    return edition


def _table_keys(edition: Keys) -> Keys:
    tables = edition.get("tables")
    return tables if isinstance(tables, dict) else {}


def _based_on(book: Keys, keys: Keys, filename: str) -> Keys:
    """The edition that another pool has in force when this one begins."""
    pool, day = keys["based_on"], str(keys.get("effective", date.min))
    begun = [e for e in book.get(pool, []) if str(e.get("effective") or date.min) <= day] if pool in POOLS else []
    if not begun:
        raise BadFile(f"{filename}: based_on = {pool!r} names no pool with an edition in force on {day}.")
    edition: Keys = begun[-1]
    return edition


def _first_occurrences(error: ValidationError) -> list[ErrorDetails]:
    """Later editions inherit a fault; it is reported where it was written."""
    first: dict[object, ErrorDetails] = {}
    for details in error.errors():
        first.setdefault((details["loc"][2:] or details["loc"][:1], details["msg"]), details)
    return list(first.values())


def _fault(book: Keys, details: ErrorDetails) -> str:
    place, reason = list(details["loc"]), details["msg"].removeprefix("Value error, ")
    if details["type"] == "missing":
        reason = "this key is missing"
    elif details["type"] == "extra_forbidden":
        known = [*RuleBook.model_fields, *PlayingEdition.model_fields, *SolvingEdition.model_fields]
        near = get_close_matches(str(place[-1]), [key for key in known if key != place[-1]], n=1)
        reason = "unknown key" + (f"; did you mean {near[0]}?" if near else "")
    if len(place) > 1 and isinstance(place[1], int):
        effective = book[str(place[0])][place[1]].get("effective")
        place[:2] = [f"[[{place[0]}]] of {effective}" if effective else f"[[{place[0]}]] number {place[1] + 1}"]
    where = ", ".join(filter(None, [str(place[0]), ".".join(map(str, place[1:]))]))
    return f"{where}: {reason}"
