"""`list review`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from cli.support.connect import reading
from cli.support.options import POOLS, Pool, format_option
from cli.support.output import Table, progress, show
from ledger import overview
from ledger.common.text import counted, itemised
from ledger.messages import Message

SHOWN = 3  # of each kind, so that a usual month fits on a screen
HEADINGS: dict["overview.Kind", str] = {
    "screening flag": "Screening flags, for `tournament screen`",
    "deceased": "Deceased players in a report",
    "missing birth year": "Merged players without their birth year",
    "waiting report": "Reports that wait on the desk",
    "open appeal": "Open appeals, for `appeal show`",
    "waiver request": "Requests for a waiver, for `waiver grant` or `waiver refuse`",
    "open complaint": "Open complaints, for `complaint decide`",
    "missing report": "Missing reports",
    "likely duplicate": "Likely duplicates, for `player merge`",
    "matched by name": "Matched by name alone",
    "gain from guests": "Gains from guests",
    "abroad": "Registered as games abroad, which need no notice",
    "pending correction": "Pending corrections, for `list diff`",
    "lapsed": "Lapsed members in a report",
    "mover": "The biggest movers",
    "first rating": "First ratings",
}


@click.command()
@click.option("--pool", type=click.Choice(POOLS), help="Default: every pool in use.")
@click.option("--all", "in_full", is_flag=True, help=f"Every item, and not just the first {SHOWN} of each kind.")
@format_option
def review(pool: Pool | None, in_full: bool, output_format: str) -> None:
    """Show what to look at before the next lists are published, worst first. JSON and CSV have every item.

    \b
    Example:
      rating-ledger list review
    """
    with progress("Screening") as step, reading() as view:
        found = overview.review(view, pool, step)
    lists = [f"{each.pool} of {each.date}, with {counted(len(each.tournaments), 'tournament')}" for each in found.lists]
    show(
        output_format,
        found,
        f"Next: {'; '.join(lists)}." if lists else "No pool is in use. Import an opening list with `list import`.",
        *_by_kind(found.items, len(found.items) if in_full else SHOWN),
        None if found.items else "There is nothing to look at.",
        rows=Table(found.items, "kind pool code player text"),
    )


def _by_kind(items: Sequence["overview.Item"], most: int) -> Iterator[str]:
    for kind, group in groupby(items, lambda item: item.kind):
        lines = [Message(f"{item.code}: ", item.text) if item.code else item.text for item in group]
        count = f" ({most} of {len(lines):,}; --all has the rest)" if len(lines) > most else ""
        yield itemised(HEADINGS[kind] + count, lines[:most], most)
