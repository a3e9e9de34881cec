"""Reads a rule book from TOML, where each edition states only what changed."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from anyascii import anyascii
from pydantic import ValidationError

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.messages import joined
from ledger.rules import faults
from ledger.rules.calendar import lost_compression
from ledger.rules.editions import ONE_OFF_KEYS, POOLS, SECTIONS, AnyEdition, RuleBook, Section

Keys = dict[str, Any]

# Each edition inherits all that went before, so a short file can spell out to a very long book.
_MOST_EDITIONS = 100  # of a pool, in one file
_MOST_CHARACTERS = 1_000_000


def parse_toml(text: str, filename: str) -> Keys:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
        raise BadFile(f"{filename} is not valid TOML: {error}. The line reads {line[:80]!r}.") from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise _out_of_bounds(filename) from error


def read_book(text: str, filename: str, default_tables: Keys, book_named: Callable[[str], RuleBook]) -> RuleBook:
    """Spell out every edition in full. With `extends`, the file's editions follow those of another book."""
    written = parse_toml(text, filename)
    for pool in SECTIONS:
        if not isinstance(stated := written.get(pool, []), list) or not all(isinstance(k, dict) for k in stated):
            raise BadFile(f"{filename}: begin each edition of the {pool} rules with the line [[{pool}]].")
        if len(stated) > _MOST_EDITIONS:
            raise BadFile(f"{filename} is over the limit of {_MOST_EDITIONS} editions for a pool.")
    own_name = _name_from(filename)
    if "extends" not in written:
        return _book({"name": own_name} | written, {}, default_tables, filename)
    extends = str(written.pop("extends"))
    base = book_named(extends)
    # A ledger's own book keeps its name through amendments. One that departs from FIDE's must not pass for it.
    departs = extends.startswith("fide") and any(written.get(pool) for pool in POOLS)
    written = {"name": own_name if departs else base.name} | written
    # An amendment that the base already ends with is no overlap, so that adopting a file twice changes nothing.
    without_it = {pool: base.section(pool)[: -len(written.get(pool, [])) or None] for pool in SECTIONS}
    with suppress(BadFile):
        if _book(written, without_it, default_tables, filename) == base:
            return base
    return _book(written, {pool: base.section(pool) for pool in SECTIONS}, default_tables, filename)


def _name_from(filename: str) -> str:
    """In the letters that a book's name may have."""
    return "-".join(words(anyascii(filename.removesuffix(".toml"))))[:60] or "own"


def _book(
    written: Keys, earlier: dict[Section, tuple[AnyEdition, ...]], default_tables: Keys, filename: str
) -> RuleBook:
    pools: dict[str, list[Keys]] = {}
    for pool in SECTIONS:
        editions = [edition.model_dump() for edition in earlier.get(pool, ())]
        for keys in written.get(pool, []):
            before = _based_on(pools, keys, filename) if "based_on" in keys else editions[-1] if editions else {}
            editions.append(_amended(before, keys, {} if pool == "solving" else default_tables))
        pools[pool] = editions
    book = _validated(written | pools, filename)
    if not any(book.editions(pool) for pool in POOLS):
        raise BadFile(f"{filename} holds no edition.", cause="no-edition")
    for pool in POOLS:
        if day := lost_compression(book, pool):
            raise BadFile(
                f"{filename}: [[{pool}]] of {day}, compression_below: the next edition begins before this one has a "
                "list. State a compression, or a lift_to_standard, in the edition that is in force on the list."
            )
    return book


def _validated(book: Keys, filename: str) -> RuleBook:
    try:
        if len(spelt_out := json.dumps(book, default=str)) > _MOST_CHARACTERS:
            raise BadFile(f"{filename} is over the limit of {_MOST_CHARACTERS:,} characters once it is spelt out.")
        return RuleBook.model_validate_json(spelt_out)
    except ValidationError as error:
        found = dict.fromkeys(faults.describe(book, error))
        raise BadFile(joined("\n  ", [f"{filename} is not a usable rule book:", *found])) from error
    except (ValueError, RecursionError) as error:
        raise _out_of_bounds(filename) from error


def _out_of_bounds(filename: str) -> BadFile:
    return BadFile(f"{filename} holds a number that is too large, or lists that are nested too deeply.")


def _amended(earlier: Keys, keys: Keys, default_tables: Keys) -> Keys:
    about_itself = ("effective", "source", "unconfirmed", "based_on", *ONE_OFF_KEYS)
    edition = {key: value for key, value in earlier.items() if key not in about_itself} | keys
    edition.pop("based_on", None)
    stated = keys.get("unconfirmed", [])
    if isinstance(stated, list):
        marked = earlier["unconfirmed"] if isinstance(earlier.get("unconfirmed"), list | tuple) else ()
        inherited = [key for key in marked if key not in keys and key not in about_itself]
        edition["unconfirmed"] = sorted({*inherited, *map(str, stated)})
    if default_tables and isinstance(keys.get("tables", {}), dict):
        edition["tables"] = default_tables | _table_keys(earlier) | keys.get("tables", {})
    return edition


def _table_keys(edition: Keys) -> Keys:
    tables = edition.get("tables")
    return tables if isinstance(tables, dict) else {}


def _based_on(pools: dict[str, list[Keys]], keys: Keys, filename: str) -> Keys:
    """The edition that a pool further up (standard, rapid, blitz) has in force when this one begins."""
    pool, day = str(keys["based_on"]), str(keys.get("effective", date.min))
    begun = [e for e in pools.get(pool, []) if str(e.get("effective") or date.min) <= day]
    if not begun:
        raise BadFile(f"{filename}: based_on = {pool!r} names no earlier pool with an edition in force on {day}.")
    return begun[-1]
