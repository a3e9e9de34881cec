"""Generates the tables in docs/editions.md from the book `fide` and the keys of an edition."""

import json
import re
from decimal import Decimal
from pathlib import Path

from ledger.formats.rulebooks import shipped
from ledger.rules.amendments import changes
from ledger.rules.editions import CommonRules, PlayingEdition, SolvingEdition

PAGE = Path(__file__).parents[2] / "docs" / "editions.md"
COMMAND = ".venv/bin/python -m tests.rules.manual"


def regenerated(page):
    for name, rows in tables().items():
        page, found = re.subn(
            rf"(<!-- generated: {name} -->\n).*?(<!-- end -->)",
            lambda marks, rows=rows: marks[1] + "".join(f"| {' | '.join(row)} |\n" for row in rows) + marks[2],
            page,
            flags=re.DOTALL,
        )
        if not found:
            raise LookupError(f"{PAGE.name} has lost the mark <!-- generated: {name} -->")
    return page


def tables():
    book = shipped("fide")
    standard_then = book.in_force("standard", book.rapid[0].effective)
    return {
        "standard": editions(book.standard, None),
        "rapid": editions(book.rapid, standard_then),
        "blitz": editions(book.blitz, standard_then),
        "common keys": keys(CommonRules, ()),
        "playing keys": keys(PlayingEdition, CommonRules.model_fields),
        "solving keys": keys(SolvingEdition, CommonRules.model_fields),
    }


def editions(pool, before_the_first):
    rows = [("From", "What changes", "Source"), ("---",) * 3]
    for earlier, edition in zip((before_the_first, *pool), pool, strict=False):
        fields = type(edition).model_fields
        stated = [
            f"`{key} = {written(value)}`" + "†" * (key in edition.unconfirmed)
            for key, value in changes(earlier, edition).items()
            if key != "tables" and (earlier or value != fields[key].default)
        ]
        day = f"{edition.effective or 'The beginning'}" + "†" * ("effective" in edition.unconfirmed)
        rows.append((day, ", ".join(stated), edition.source))
    return rows


def keys(model, already_shown):
    rows = [("Key", "Meaning", "Default"), ("---",) * 3]
    for key, field in model.model_fields.items():
        if field.description and key not in already_shown:
            choices = [f"`{choice}`" for choice in getattr(field.annotation, "__args__", ()) if isinstance(choice, str)]
            meaning = ": ".join(filter(None, [field.description, " or ".join(choices)]))
            rows.append((f"`{key}`", meaning, "required" if field.is_required() else f"`{written(field.default)}`"))
    return rows


def written(value):
    return str(value) if isinstance(value, Decimal) else json.dumps(value)


if __name__ == "__main__":
    PAGE.write_text(regenerated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
