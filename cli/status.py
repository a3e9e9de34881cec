"""`status`."""

import click

from cli.support.connect import reading
from cli.support.options import format_option
from cli.support.output import Table, show


@click.command("status")
@click.option("--check", is_flag=True, help="Exit 1 if a list is overdue, for monitoring.")
@format_option
def command(check: bool, output_format: str) -> None:
    """Show the next lists and closing dates, overdue lists, holds, missing reports and open appeals.

    A list is overdue from the day after its date, also while it is on hold.

    \b
    Example:
      rating-ledger status --check
    """
    from ledger.common.text import counted
    from ledger.queries.holds import open_holds
    from ledger.queries.status import status

    with reading() as view:
        found, holds = status(view), open_holds(view)
    overdue = [
        f"Overdue: {counted(len(pool.overdue), f'{pool.pool} list')}, from that of {pool.overdue[0]}."
        for pool in found.pools
        if pool.overdue
    ]
    columns = "pool latest_list next_list closing_date official_closing_date reports corrections"
    automatic = "on" if found.scheduler_enabled else "off"
    show(
        output_format,
        vars(found) | {"holds": holds},
        f"{found.today} ({found.timezone}). Rule book {found.rulebook}, {found.events:,} events.",
        f"Automatic publication is {automatic}.",
        Table(found.pools, columns, "Lists", "No pool is in use. Import an opening list with `list import`."),
        *overdue,
        *(f"The {pool.pool} list of {pool.next_list} {pool.waits}." for pool in found.pools if pool.waits),
        Table(holds, "pool list since by reason", "Holds"),
        Table(found.missing_reports, "code name pool official end", "Missing reports"),
        Table(found.parts_owed, "code name pool reported_through end", "Long events that owe a part"),
        Table(found.open_appeals, "code against decided_by lodged grounds", "Open appeals"),
        rows=Table(found.pools, f"{columns} held_since overdue"),
    )
    if check and overdue:
        raise click.ClickException(" ".join(overdue))
