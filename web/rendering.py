"""The templates, and what they may call."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger.common import text
from ledger.rules import POOLS
from web import wording

FOLDER = Path(__file__).parent
FILTERS = (
    wording.day,
    wording.short_day,
    wording.figure,
    wording.rating,
    wording.signed,
    wording.score,
    wording.sentence,
    wording.prose,
    wording.expectation,
    wording.results_on_file,
    wording.ranges,
    wording.because,
    wording.breakable,
    text.counted,
    text.listed,
    text.in_words,
)


def environment(federation: str, folder: Path) -> Environment:
    """The templates in the folder, which may use the shared ones."""
    templates = Environment(
        loader=FileSystemLoader([folder, FOLDER / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update({function.__name__: function for function in FILTERS})
    templates.globals.update(federation=federation, link=link, span=wording.span, ONE_DAY=timedelta(1))
    templates.globals.update(POOLS=POOLS, SYSTEMS=wording.SYSTEMS)
    templates.globals.update(PROSPECTS=wording.PROSPECTS, UNRATED_PROSPECTS=wording.UNRATED_PROSPECTS)
    return templates


def link(*path: object, **query: object) -> str:
    """An address on this site. Each part of the path is quoted whole, since a series' name may hold a slash."""
    given = {key: value for key, value in query.items() if value}
    return "/" + "/".join(quote(str(part), safe="") for part in path) + (f"?{urlencode(given)}" if given else "")


def fingerprint() -> str:
    """Of the site's own files, so that an upgrade changes every ETag."""
    files = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".py", ".html", ".css", ".svg", ".toml"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
