"""Generates the lists in the manual from the book `fide` and the keys of an edition."""

import json
import re
from decimal import Decimal
from pathlib import Path

from ledger.formats.rulebooks import shipped
from ledger.rules.amendments import changes
from ledger.rules.editions import PLAYING_METHODS, CommonRules, FideEdition, PlayingRules, SolvingEdition, parameters

PAGE = Path(__file__).parents[2] / "docs" / "editions.md"
PAGES = PAGE, PAGE.with_name("us-chess.md"), PAGE.with_name("irish.md")
COMMAND = ".venv/bin/python -m tests.rules.manual"


def regenerated(path):
    page = path.read_text(encoding="utf-8")
    for name, rows in tables(path.stem).items():
        page, found = re.subn(
            rf"(<!-- generated: {name} -->\n).*?(<!-- end -->)",
            lambda marks, rows=rows: marks[1] + "".join(f"- {row}\n" for row in rows) + marks[2],
            page,
            flags=re.DOTALL,
        )
        if not found:
            raise LookupError(f"{path.name} has lost the mark <!-- generated: {name} -->")
    return page


def tables(page):
    if page in PLAYING_METHODS:
        return {f"{page} keys": keys(PLAYING_METHODS[page], PlayingRules.model_fields)}
    book = shipped("fide")
    standard_then = book.in_force("standard", book.rapid[0].effective)
    return {
        "standard": editions(book.standard, None),
        "rapid": editions(book.rapid, standard_then),
        "blitz": blitz(book),
        "common keys": keys(CommonRules, ()),
        "playing keys": keys(FideEdition, CommonRules.model_fields),
        "solving keys": keys(SolvingEdition, CommonRules.model_fields),
    }


def editions(pool, before_the_first):
    for earlier, edition in zip((before_the_first, *pool), pool, strict=False):
        fields = type(edition).model_fields
        changed = {
            key: value for key, value in changes(earlier, edition).items() if earlier or value != fields[key].default
        }
        yield f"{begins(edition)}: {stated(edition, changed)}. *{edition.source}.*"


def blitz(book):
    """All that sets it apart from rapid, whenever that changes."""
    shown = None
    for edition in book.blitz:
        rapid = book.in_force("rapid", edition.effective)
        differing = {key: value for key, value in parameters(edition).items() if value != getattr(rapid, key)}
        if differing != shown:
            yield f"{begins(edition)}: {stated(edition, differing)}."
        shown = differing


def begins(edition):
    return f"**{edition.effective or 'At first'}**" + "†" * ("effective" in edition.unconfirmed)


def stated(edition, values):
    marked = {key: "†" * (key in edition.unconfirmed) for key in values if key != "tables"}
    return ", ".join(f"`{key}={written(values[key])}`{mark}" for key, mark in marked.items())


def keys(model, already_shown):
    for key, field in model.model_fields.items():
        if field.description and key not in already_shown:
            choices = [f"`{choice}`" for choice in getattr(field.annotation, "__args__", ()) if isinstance(choice, str)]
            default = "" if field.is_required() else f"={written(field.default)}"
            yield f"`{key}{default}`: " + ": ".join(filter(None, [field.description, ", ".join(choices)]))


def written(value):
    return str(value) if isinstance(value, Decimal) else json.dumps(value, separators=(",", ":"))


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(regenerated(path), encoding="utf-8")
