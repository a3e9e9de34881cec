"""`list publish`: one list by its date, or all that are due. `list annul` takes lists back."""

from collections.abc import Collection, Iterable
from datetime import date

import click

from cli.lists.export import writes_files
from cli.support.connect import Act, back_up_before, brief_reading, open_ledger, writes
from cli.support.options import DATE, POOLS, Pool, pool_option, reason_option
from cli.support.output import in_terminal, say, warn, working
from cli.support.remedies import as_failure
from ledger import lists, office, publication
from ledger.errors import LedgerError


@click.command()
@click.option("--date", "day", type=DATE, help="The list's date.")
@click.option("--due", is_flag=True, help="Every list whose date has come, as the scheduler would.")
@click.option("--pool", type=click.Choice(POOLS), help="Default: standard; with --due, every pool in use.")
@writes_files
@writes
def publish(day: date | None, due: bool, pool: Pool | None, folder: "publication.Folder | None", act: Act) -> None:
    """Publish the next list, or all that are due. Lists go out in order, once each, and never before their date.

    In a terminal, --due asks before it publishes many lists that rate no game.

    \b
    Example:
      rating-ledger list publish --date 2009-09-01
      rating-ledger list publish --due --out lists
    """
    if due == (day is not None):
        raise click.UsageError("Give either --date LIST or --due.")
    ledger, pools, succeeded = open_ledger(), [pool] if pool else POOLS, True
    if folder and not act.dry_run:
        publication.prepare(ledger, folder)
    with brief_reading() as view:
        first = lists.first_due(lists.next_lists(view.state, view.today, pools), view.today)
    if first:
        back_up_before(act, "list", first.date)
    if day:
        act.do(lambda action: lists.publish(action, pool or "standard", day))
    elif act.dry_run:
        act.do(lambda action: lists.publish_all_due(action, pools))
    else:
        if in_terminal():
            _ask_about_empty_lists(act.on, pools)
        succeeded = _report(publication.publish_by_hand(ledger, act.on, act.by, pools), "Publishing")
    if folder and not act.dry_run:
        succeeded &= _report(publication.fill(ledger, folder), "Writing the files")
    if not succeeded:
        click.get_current_context().exit(1)


@click.command()
@click.option("--from", "first", type=DATE, required=True, help="The date of the first list to take back.")
@pool_option
@reason_option
@writes_files
@writes
def annul(first: date, pool: Pool, reason: str, folder: "publication.Folder | None", act: Act) -> None:
    """Take back a list and all later ones of its pool. Only a chairman may.

    Each must be dated after today, or have rated no game. They stay in the log, and their dates become due again.
    Their files leave the output folder now with --out, or else when it is next filled.

    \b
    Example:
      rating-ledger list annul --from 2009-11-01 --reason "The server's clock was three years ahead"
    """
    ledger = open_ledger()
    if folder and not act.dry_run:
        publication.prepare(ledger, folder)
    act.do(lambda action: lists.annul(action, pool, first, reason))
    if folder and not act.dry_run and not _report(publication.fill(ledger, folder), "Writing the files"):
        click.get_current_context().exit(1)


def _ask_about_empty_lists(on: date | None, pools: Collection[Pool]) -> None:
    with brief_reading() as view:
        day = min(on or view.today, view.today)
        empty = lists.many_empty_lists(view.state, day, pools)
    if empty:
        warn(*empty)
        click.confirm(
            f"Publish every list up to {day}? If you are entering history, say no and give --on.", abort=True, err=True
        )


def _report(steps: Iterable["office.Note | office.Caution | LedgerError"], what: str) -> bool:
    """Print each step as it is done, and return whether all succeeded."""
    succeeded = True
    with working(what):
        for step in steps:
            if isinstance(step, office.Note):
                say(step)
            elif isinstance(step, office.Caution):
                warn(step)
            else:
                succeeded = False
                as_failure(step).show()
    return succeeded
