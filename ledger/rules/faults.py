"""What is wrong with a rule book, in the words of the file: the edition, the key and the reason."""

from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ledger.common.printable import excerpt
from ledger.messages import Message
from ledger.rules.editions import PLAYING_METHODS, RuleBook, SolvingEdition, Tables, TitleEdition

_BOOK_KEYS = ("extends", *RuleBook.model_fields)
# By the method of an edition for games, and otherwise by its section.
_EDITION_KEYS: dict[int | str, tuple[str, ...]] = {
    **{name: ("based_on", *model.model_fields) for name, model in PLAYING_METHODS.items()},
    "solving": ("based_on", *SolvingEdition.model_fields),
    "titles": tuple(TitleEdition.model_fields),
}
# By the beginning of Pydantic's name for the fault.
_REASONS = {
    "missing": "this key is missing",
    "union_tag": f"give the key `method` as one of {', '.join(map(repr, PLAYING_METHODS))}",
    "int_": "give a whole number, without quotes",
    "decimal_max": "give at most two decimal places",
    "decimal_": "give a number such as 12.5",
    "bool_": "give true or false, without quotes",
    "date_": "give a date such as 2027-01-01",
    "tuple_": "give a list in square brackets",
    "string_pattern": "give up to 60 letters, digits, dots, hyphens or underscores",
    "json_": "its lists are nested too deeply",
    "model_": "state `tables.expectation` or `tables.difference`",
}


def describe(book: dict[str, Any], error: ValidationError) -> list[str]:
    """Later editions inherit a fault; it is reported where it was written."""
    first: dict[object, ErrorDetails] = {}
    for details in error.errors():
        first.setdefault((details["loc"][2:] or details["loc"][:1], details["msg"]), details)
    return [Message(", ".join(_place(book, details["loc"])), ": ", _reason(details)) for details in first.values()]


def _place(book: dict[str, Any], place: tuple[int | str, ...]) -> list[str]:
    if len(place) < 2:
        return [*map(excerpt, place)] or ["the file"]
    pool, index, *inside = place
    inside = inside[1:] if inside and inside[0] in PLAYING_METHODS else inside
    effective = book[str(pool)][index].get("effective")
    edition = f"[[{pool}]] of {excerpt(effective)}" if effective else f"[[{pool}]] number {int(index) + 1}"
    key = ".".join(excerpt(part) for part in inside if isinstance(part, str))
    return [edition, *filter(None, [key]), *(f"item {part + 1}" for part in inside if isinstance(part, int))]


def _reason(details: ErrorDetails) -> str:
    kind, place = details["type"], details["loc"]
    if kind == "extra_forbidden":
        return _unknown_key(place)
    if kind == "missing" and isinstance(place[-1], int):
        return "a band has three numbers: from, to and the expectation" if "tables" in place else "give a pair"
    if kind == "string_pattern_mismatch" and place[0] == "titles":
        return 'give two to five capitals, as in [["NM", 2200]]'
    if kind in ("too_short", "too_long"):
        limits = details["ctx"]
        return f"give {limits.get('min_length') or limits['max_length']} numbers, not {limits['actual_length']}"
    if kind == "value_error":
        return str(details["ctx"]["error"])
    plain = details["msg"].replace("Input should be", "it must be")
    return next((reason for start, reason in _REASONS.items() if kind.startswith(start)), plain)


def _unknown_key(place: tuple[int | str, ...]) -> str:
    key = str(place[-1])
    if len(place) == 1 and any(key in keys for keys in _EDITION_KEYS.values()):
        return "this key belongs to an edition, below a line such as [[standard]]"
    if len(place) > 1 and key in ("name", "extends"):
        return "this key belongs at the top of the file, above the first edition"
    in_edition = _EDITION_KEYS.get(place[2] if len(place) > 3 and place[2] in PLAYING_METHODS else place[0], ())
    if len(place) == 4 and place[2] in PLAYING_METHODS and any(key in _EDITION_KEYS[name] for name in PLAYING_METHODS):
        return f"the method {place[2]!r} has no such key"
    known = _BOOK_KEYS if len(place) == 1 else tuple(Tables.model_fields) if "tables" in place else in_edition
    near = get_close_matches(key.lower(), known, n=1)
    return "unknown key" + (f"; did you mean {near[0]}?" if near else "")
