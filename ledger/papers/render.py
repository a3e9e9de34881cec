"""Fills in a paper's template, which extends `base.html`."""

import re
from datetime import date
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.audit import Checkpoint
from ledger.common.text import counted


def paper(template: str, checkpoint: Checkpoint, **values: object) -> bytes:
    """The checkpoint is that of the last event which the paper rests on. It is printed at the foot."""
    return _templates().get_template(template).render(checkpoint=checkpoint, **values).encode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("ledger.papers"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(day=_day, days_in_words=_days_in_words, thousands="{:,}".format, counted=counted)
    return templates


def _days_in_words(text: str) -> str:
    return re.sub("[0-9]{4}-[0-9]{2}-[0-9]{2}", lambda found: _day(date.fromisoformat(found[0])), text)


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
