import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from ledger.events.codec import MODELS
from ledger.rules.editions import RuleBook
from ledger.store.chain import StoredEvent, event_hash, text_digest

FORMAT = (Path(__file__).parents[2] / "docs" / "event-format.md").read_text(encoding="utf-8")


def models_in(annotation):
    """The rule book's keys have a page of their own."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel) and annotation is not RuleBook:
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)


def row_of(name):
    row = re.search(rf"^\| `?{re.escape(name)}`? \|.*", FORMAT, re.MULTILINE)
    assert row, f"docs/event-format.md has no row for {name}"
    return row[0]


def undocumented(name, model):
    yield from (f"{name}.{field}" for field in model.model_fields if f"`{field}`" not in row_of(name))
    for field in model.model_fields.values():
        for nested in models_in(field.annotation):
            yield from undocumented(nested.__name__, nested)


@pytest.mark.parametrize("model", MODELS.values(), ids=lambda model: model.TYPE)
def test_the_format_names_every_type_and_field(model):
    assert list(undocumented(model.TYPE, model)) == []


def test_the_formats_worked_examples_are_right():
    about = "scheduler.enabled", 1, "2009-07-01", "2009-07-01T09:30:00.000000Z", "Síle", "office"
    assert event_hash("0" * 64, StoredEvent(1, 1, *about, "", "{}")) in FORMAT
    assert text_digest("0" * 32, "Example, Ida") in FORMAT
