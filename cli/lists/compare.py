"""`list compare`."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.lists.views import KINDS
from cli.support.connect import reading
from cli.support.options import (
    FILE,
    Pool,
    corrected_option,
    format_option,
    list_date_option,
    list_file_options,
    pool_option,
)
from cli.support.output import Table, say_headings, show, warn, working
from ledger import lists
from ledger.common.text import counted


@click.command()
@click.argument("file", type=FILE)
@list_date_option
@pool_option
@corrected_option
@click.option(
    "--tolerance", type=click.IntRange(0), default=0, metavar="N", help="Pass over up to N points' difference."
)
@click.option("--active", is_flag=True, help="Pass over our inactive players whom the file lacks.")
@list_file_options
@format_option
def compare(
    file: Path,
    day: date | None,
    pool: Pool,
    corrected: bool,
    tolerance: int,
    active: bool,
    output_format: str,
    **file_options: Any,
) -> None:
    """Show, player by player, where our ratings differ from another program's list. It exits 1 if any do.

    It reads the same files as `list import`, and writes nothing. The next list can be compared before it is published.

    \b
    Example:
      rating-ledger list compare old-system.csv --date 2009-09-01
    """
    with working(f"Comparing {file.name}"):
        other = lists.opening_list(file, pool, **file_options)
        say_headings(other.file.headings)
        with reading() as view:
            found = lists.compare(view, other, pool, day, corrected=corrected, tolerance=tolerance, active=active)
    warn(*found.cautions)
    table = Table(
        found.differences,
        "id name ours theirs difference games change note",
        formats={"difference": "+", "change": "+"},
        headings={"games": "Our games", "change": "Our change"},
    )
    show(output_format, found, table, _verdict(found, tolerance))
    if found.differences:
        click.get_current_context().exit(1)


def _verdict(found: "lists.Comparison", tolerance: int) -> str:
    within = f" within {counted(tolerance, 'point')}" if tolerance else ""
    agree = f"The file agrees{within} with the {found.pool} list of {found.date}, {KINDS[found.kind]},"
    if not found.differences:
        return f"{agree} for all {counted(found.same, 'player')}."
    return (
        f"\n{agree} for {counted(found.same, 'player')}, and differs for {len(found.differences):,}.\n"
        f"To see how we came to a rating, run `player explain ID --date {found.date} --pool {found.pool}`."
    )
