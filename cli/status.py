"""`status`."""

import click

from cli.support.connect import open_ledger
from cli.support.options import format_option
from cli.support.output import Table, show, working
from ledger import lists, overview
from ledger.common.text import counted
from ledger.errors import LedgerError
from ledger.messages import Message, joined


@click.command("status")
@click.option(
    "--check",
    is_flag=True,
    help="For monitoring: exit 1 if a list is overdue or unproved, an erasure is unfinished, or the clock is in doubt.",
)
@format_option
def command(check: bool, output_format: str) -> None:
    """Show the next lists and closing dates, overdue lists, holds, missing reports, and what awaits a decision.

    A list is overdue from the day after its date, also while it is on hold. --check also works out each pool's
    next list, to prove what it would be built on. If that fails, the JSON has only `proof_faults`.

    \b
    Example:
      rating-ledger status --check
    """
    ledger = open_ledger()
    with working("Proving the next lists"):
        unproven = overview.proof_faults(ledger) if check else []
    if unproven:  # the rest would come from the same doubtful cache
        if output_format == "json":
            show(output_format, {"proof_faults": unproven})
        raise LedgerError(joined("\n", unproven))
    with ledger.brief_reading() as view:
        found, holds = overview.status(view), lists.open_holds(view)
    clock, erasure = overview.clock_faults(ledger), overview.erasure_faults(ledger)
    late = [pool for pool in found.pools if pool.overdue]
    columns = "pool latest_list next_list closing_date official_closing_date reports corrections"
    of_a_request = "code name sections start end pool players requested file"
    automatic = "on" if found.scheduler_enabled else "off"
    faults = {"clock_faults": clock, "erasure_faults": erasure, "proof_faults": [] if check else None}
    show(
        output_format,
        vars(found) | {"holds": holds} | faults,
        f"{found.today} ({found.timezone}). Rule book {found.rulebook}. The log ends at entry {found.events:,}.",
        f"Automatic publication is {automatic}.",
        Table(found.pools, columns, "Lists", "No pool is in use. Import an opening list with `list import`."),
        *clock,
        *erasure,
        *(f"{p.pool.title()}: {counted(len(p.overdue), 'list')} overdue, from that of {p.overdue[0]}." for p in late),
        *(Message(f"The {pool.pool} list of {pool.next_list} ", pool.waits, ".") for pool in found.pools if pool.waits),
        Table(holds, "pool list since by reason", "Holds"),
        Table(found.waiting_reports, "code name received sender correction", "Reports that wait on the desk"),
        Table(found.missing_reports, "code name pool official end", "Missing reports"),
        Table(found.parts_owed, "code name pool reported_through end", "Long events that owe a part"),
        Table(found.open_appeals, "code against decided_by lodged grounds", "Open appeals"),
        Table(found.open_complaints, "number player name about lodged grounds", "Open complaints"),
        Table(found.waiver_requests, of_a_request, "Requests for a waiver"),
        "A chairman answers with `waiver grant CODE` or `waiver refuse CODE`." if found.waiver_requests else None,
        rows=Table(found.pools, f"{columns} held_since overdue"),
    )
    if check and (clock or erasure or late):
        raise LedgerError(joined(" ", [*clock, *erasure, *overview.overdue_faults(ledger)]))
