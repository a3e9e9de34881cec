"""The templates, and what they may call."""

from collections.abc import Mapping
from dataclasses import fields
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger import publication
from ledger.analysis import GAMES_TO_RANK
from ledger.common import text
from ledger.rules import POOLS
from web import charts, wording
from web.pages.lists import PartQuery
from web.results import result_rows
from web.rules_in_words import sentences

FOLDER = Path(__file__).parent
AGES = (20, 18, 16, 14, 12, 10, 8)  # the lists' shortcuts
FILTERS = (
    wording.day,
    wording.short_day,
    wording.figure,
    wording.signed,
    wording.score,
    wording.sentence,
    wording.prose,
    wording.expectation,
    wording.ranges,
    wording.because,
    wording.breakable,
    text.counted,
    text.listed,
    text.in_words,
)


def environment(federation: str) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update({function.__name__: function for function in (*FILTERS, list_filters)})
    templates.globals.update(federation=federation, link=link, span=wording.span, charts=charts, ONE_DAY=timedelta(1))
    templates.globals.update(
        POOLS=POOLS, KINDS=publication.KINDS, SYSTEMS=wording.SYSTEMS, sentences=sentences, AGES=AGES
    )
    templates.globals.update(result_rows=result_rows, GAMES_TO_RANK=GAMES_TO_RANK)
    templates.globals.update(PROSPECTS=wording.PROSPECTS, UNRATED_PROSPECTS=wording.UNRATED_PROSPECTS)
    return templates


def link(*path: object, **query: object) -> str:
    """An address on this site. Each part of the path is quoted whole, since a series' name may hold a slash."""
    given = {key: value for key, value in query.items() if value}
    return "/" + "/".join(quote(str(part), safe="") for part in path) + (f"?{urlencode(given)}" if given else "")


def list_filters(asked: Mapping[str, str]) -> dict[str, str]:
    """Those of an address's parameters that choose a part of a list, to hand on to other lists and to downloads."""
    given = {field.name: asked[field.name] for field in fields(PartQuery) if field.name in asked}
    return {key: value for key, value in given.items() if value.lower() not in ("0", "false", "f", "no", "n", "off")}


def fingerprint() -> str:
    """Of the site's own files, so that an upgrade changes every ETag."""
    files = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".py", ".html", ".css", ".svg", ".toml"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
