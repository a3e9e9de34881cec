"""Reads a rule book from TOML, where each edition states only what changed."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from anyascii import anyascii
from pydantic import ValidationError

from ledger.common.printable import excerpt
from ledger.common.text import itemised, words
from ledger.errors import BadFile
from ledger.rules import faults
from ledger.rules.calendar import lost_compression
from ledger.rules.editions import ONE_OFF_KEYS, PLAYING_METHODS, POOLS, SECTIONS, AnyEdition, RuleBook, Section

Keys = dict[str, Any]


class Shipped(NamedTuple):
    """What comes with the program."""

    tables: Keys
    books: Mapping[str, Callable[[], RuleBook]]


# Each edition inherits all that went before, so a short file can spell out to a very long book.
_MOST_EDITIONS = 100  # of a pool, in one file
_MOST_CHARACTERS = 1_000_000


def parse_toml(text: str, filename: str) -> Keys:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
        reason, bracket, place = str(error).rpartition(" (")
        fault = excerpt(reason) + bracket + place
        raise BadFile(f"{filename} is not valid TOML: {fault}. The line reads {line[:80]!r}.") from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise _out_of_bounds(filename) from error


def read_book(text: str, filename: str, shipped: Shipped, book_named: Callable[[str], RuleBook]) -> RuleBook:
    """Spell out every edition in full. With `extends`, the file's editions follow those of another book."""
    written = parse_toml(text, filename)
    for pool in SECTIONS:
        if not isinstance(stated := written.get(pool, []), list) or not all(isinstance(k, dict) for k in stated):
            raise BadFile(f"{filename}: begin each edition of the {pool} rules with the line [[{pool}]].")
        if len(stated) > _MOST_EDITIONS:
            raise BadFile(f"{filename} is over the limit of {_MOST_EDITIONS} editions for a pool.")
    own_name = _name_from(filename)
    if "extends" not in written:
        return _book({"name": own_name} | written, {}, shipped, filename)
    extends = str(written.pop("extends"))
    base = book_named(extends)
    # A ledger's own book keeps its name through amendments. One that departs from a federation's must not pass for it.
    departs = extends.startswith(("fide", "us-chess", "irish")) and any(written.get(pool) for pool in POOLS)
    written = {"name": own_name if departs else base.name} | written
    # An amendment that the base already ends with is no overlap, so that adopting a file twice changes nothing.
    without_it = {pool: base.section(pool)[: -len(written.get(pool, [])) or None] for pool in SECTIONS}
    with suppress(BadFile):
        if _book(written, without_it, shipped, filename) == base:
            return base
    return _book(written, {pool: base.section(pool) for pool in SECTIONS}, shipped, filename)


def _name_from(filename: str) -> str:
    """In the letters that a book's name may have."""
    return "-".join(words(anyascii(filename.removesuffix(".toml"))))[:60] or "own"


def _book(written: Keys, earlier: dict[Section, tuple[AnyEdition, ...]], shipped: Shipped, filename: str) -> RuleBook:
    pools: dict[str, list[Keys]] = {}
    for pool in SECTIONS:
        editions = [edition.model_dump() for edition in earlier.get(pool, ())]
        for keys in written.get(pool, []):
            before = editions[-1] if editions else {}
            if "based_on" in keys:
                before = _based_on(pools, pool, keys, shipped, filename)
            if pool in ("standard", "rapid", "blitz") and before:
                before = _for_its_method(before, pool, keys, filename)
            has_tables = pool == "titles" or (pool != "solving" and (before | keys).get("method") == "elo")
            editions.append(_amended(before, keys, shipped.tables if has_tables else {}))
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
        found = list(dict.fromkeys(faults.describe(book, error)))
        raise BadFile(itemised(f"{filename} is not a usable rule book:", found)) from error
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


def _based_on(pools: dict[str, list[Keys]], section: Section, keys: Keys, shipped: Shipped, filename: str) -> Keys:
    """The edition in force when this one begins, in a pool further up (standard, rapid, blitz) or in a shipped book."""
    name, day = str(keys["based_on"]), str(keys.get("effective", date.min))
    editions = pools.get(name, [])
    if name in shipped.books:
        editions = [edition.model_dump() for edition in shipped.books[name]().section(section)]
    begun = [e for e in editions if str(e.get("effective") or date.min) <= day]
    if begun and name in shipped.books:
        keys.setdefault("source", begun[-1]["source"])
    if begun:
        return begun[-1]
    if name in shipped.books:
        raise BadFile(f"{filename}: based_on = {name!r} names a book that has no {section} rules for {excerpt(day)}.")
    raise BadFile(
        f"{filename}: based_on = {excerpt(name)!r} names no earlier pool with an edition in force on {excerpt(day)}, "
        f"and no shipped book ({', '.join(shipped.books)})."
    )


def _for_its_method(before: Keys, pool: str, keys: Keys, filename: str) -> Keys:
    """What an edition inherits. With another method that is nothing, so it must state its calendar too."""
    method = keys.get("method", before.get("method"))
    if method == before.get("method") or method not in tuple(PLAYING_METHODS):
        return before
    if "list_months" not in keys:
        raise BadFile(
            f"{filename}: an edition of [[{pool}]] changes the method to {method!r}, so it inherits no keys. "
            f'In place of `method`, write based_on = "{"fide" if method == "elo" else method}", or state every key.'
        )
    return {}
