"""Writes a rule book as TOML that reads back as the same book, with nothing left to this program's own files."""

import json
from decimal import Decimal
from typing import Any

import tomli_w

from ledger.rules.amendments import changes
from ledger.rules.editions import ONE_OFF_KEYS, SECTIONS, AnyEdition, RuleBook, parameters


def write_book(book: RuleBook) -> str:
    sections = ["# Each edition states only what changed.\n" + tomli_w.dumps({"name": book.name})]
    for name in SECTIONS:
        for earlier, edition in zip((None, *book.section(name)), book.section(name), strict=False):
            lines = (_line(key, value) + _meaning(edition, key) for key, value in _stated(earlier, edition).items())
            sections.append("\n".join([f"[[{name}]]", *lines, ""]))
    return "\n".join(sections)


def _stated(earlier: AnyEdition | None, edition: AnyEdition) -> dict[str, Any]:
    # A value that is stated again without the mark counts as confirmed.
    confirmed = set(earlier.unconfirmed if earlier else ()) - {*edition.unconfirmed, *ONE_OFF_KEYS}
    keys = changes(earlier, edition) | {key: value for key, value in parameters(edition).items() if key in confirmed}
    tables = {f"tables.{key}": value for key, value in keys.pop("tables", ())}
    heading = {"effective": edition.effective, "source": edition.source, "unconfirmed": edition.unconfirmed}
    return {key: value for key, value in heading.items() if value} | keys | tables


def _line(key: str, value: Any) -> str:
    if isinstance(value, tuple):  # on one line, where the library would take one for each number
        return f"{key} = {json.dumps(value)}"
    if isinstance(value, Decimal):
        return f"{key} = {value:f}"
    return tomli_w.dumps({key: value}).rstrip()


def _meaning(edition: AnyEdition, key: str) -> str:
    field = type(edition).model_fields.get(key)
    return f"  # {field.description}" if field and field.description else ""
