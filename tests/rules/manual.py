"""Generates the tables in the manual from the book `fide` and the keys of an edition."""

import json
import re
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from ledger.formats.rulebooks import shipped
from ledger.lists.rule_books import rules_of
from ledger.rules.editions import PLAYING_METHODS, CommonRules, FideEdition, PlayingRules, SolvingEdition
from web.public.rules_in_words import changed_sentences, sentences

PAGE = Path(__file__).parents[2] / "docs" / "editions.md"
PAGES = PAGE, PAGE.with_name("us-chess.md"), PAGE.with_name("irish.md")
COMMAND = ".venv/bin/python -m tests.rules.manual"


def regenerated(path):
    page = path.read_text(encoding="utf-8")
    for name, rows in tables(path.stem).items():
        page, found = re.subn(
            rf"(<!-- generated: {name} -->\n).*?(<!-- end -->)",
            lambda marks, rows=rows: marks[1] + "\n" + "\n".join(rows) + "\n\n" + marks[2],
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
    first, standard_then = book.standard[0], book.in_force("standard", book.rapid[0].effective)
    return {
        "first": table(["About", "Rule"], once_each((one.topic, said(one)) for one in in_words(first))),
        "standard": table(["From", "What changed"], once_each(editions(book.standard[1:], first))),
        "rapid": table(["From", "What changed"], once_each(editions(book.rapid, standard_then))),
        "blitz": table(["From", "Where blitz differs"], once_each(blitz(book))),
        "sources": table(["Edition", "Source"], sources(book)),
        "common keys": keys(CommonRules, ()),
        "playing keys": keys(FideEdition, CommonRules.model_fields),
        "solving keys": keys(SolvingEdition, CommonRules.model_fields),
    }


def table(headings, rows):
    lines = ["| " + " | ".join(row) + " |" for row in [headings, *rows]]
    return [lines[0], "|" + "---|" * len(headings), *lines[1:]]


def once_each(rows):
    """A label stands only in the first of its rows."""
    for label, own in groupby(rows, key=lambda row: row[0]):
        yield from (("" if number else f"**{label}**", text) for number, (_, text) in enumerate(own))


def in_words(edition):
    """The sentences of the site's page on the rules."""
    return sentences([vars(rule) for rule in rules_of(edition)])


def said(sentence):
    return sentence.text + " †" * sentence.unconfirmed


def news(earlier, edition):
    for old, new in changed_sentences(in_words(earlier), in_words(edition)):
        if new:
            yield said(new)
        elif not old.text.startswith("Once,") and "round_robin" not in old.keys:
            yield f"No longer: {old.text[0].lower()}{old.text[1:]}" + " †" * bool(old.keys & {*edition.unconfirmed})


def editions(pool, before_the_first):
    for earlier, edition in zip((before_the_first, *pool), pool, strict=False):
        yield from ((begins(edition), text) for text in news(earlier, edition))


def blitz(book):
    """All that sets it apart from rapid, whenever that changes."""
    shown = None
    for edition in book.blitz:
        rapid = {sentence.text for sentence in in_words(book.in_force("rapid", edition.effective))}
        differing = [said(sentence) for sentence in in_words(edition) if sentence.text not in rapid]
        if differing != shown:
            yield from ((begins(edition), text) for text in differing)
        shown = differing


def sources(book):
    for pool in ("standard", "rapid"):
        yield from ((f"{pool.capitalize()}, {day(edition)}", edition.source) for edition in book.editions(pool))


def day(edition):
    return f"{edition.effective.day} {edition.effective:%B %Y}" if edition.effective else "the first"


def begins(edition):
    return day(edition) + " †" * ("effective" in edition.unconfirmed)


def keys(model, already_shown):
    rows = []
    for key, field in model.model_fields.items():
        if field.description and key not in already_shown:
            choices = [f"`{choice}`" for choice in getattr(field.annotation, "__args__", ()) if isinstance(choice, str)]
            default = "" if field.is_required() else f"`{written(field.default)}`"
            rows.append((f"`{key}`", ": ".join(filter(None, [field.description, ", ".join(choices)])), default))
    if any(default for _, _, default in rows):
        return table(["Key", "Meaning", "Default"], rows)
    return table(["Key", "Meaning"], [row[:2] for row in rows])


def written(value):
    return str(value) if isinstance(value, Decimal) else json.dumps(value, separators=(",", ":"))


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(regenerated(path), encoding="utf-8")
