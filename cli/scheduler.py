"""`scheduler`."""

from datetime import time

import click

from cli.lists.export import writes_files
from cli.support.connect import Act, open_ledger, writes
from cli.support.folder import checked_by, settings_option
from cli.support.output import working
from ledger import lists, publication
from scheduler.values import time_of_day

every_option = click.option(
    "--every",
    metavar="SECONDS",
    type=click.IntRange(1, 86_400),
    default=60,
    help="How often to look for work, and to retry. Default: 60.",
)


@click.group("scheduler")
def command() -> None:
    """Publish the lists unattended, each on its date and exactly once.

    \b
    Example:
      rating-ledger scheduler enable
      rating-ledger scheduler run --out lists
    """


@command.command()
@writes
def enable(act: Act) -> None:
    """Allow automatic publication. Enter the past first: the scheduler catches up with whatever is on file.

    \b
    Example:
      rating-ledger scheduler enable --by Officer
    """
    act.do(lists.enable)


@command.command()
@writes
def disable(act: Act) -> None:
    """Stop automatic publication in every pool. To stop one list, use `list hold`.

    \b
    Example:
      rating-ledger scheduler disable --by Officer
    """
    act.do(lists.disable)


@command.command()
@click.option("--once", is_flag=True, help="Do what is due and exit, for cron. Exits 1 if it is not enabled, or fails.")
@settings_option(
    "--at",
    metavar="HH[:MM]",
    default="00:00",
    callback=checked_by(time_of_day),
    setting="publish_at",
    help="When a list is due on its date, in the ledger's time zone. Default: midnight.",
)
@every_option
@writes_files
def run(once: bool, at: time, every: int, folder: "publication.Folder | None") -> None:
    """Publish every list that is due, then each on its date until SIGTERM or Ctrl-C. The log goes to standard error.

    \b
    Example:
      rating-ledger scheduler run --at 06:00 --out lists
    """
    from scheduler import service

    if not once:
        service.run_until_stopped(open_ledger(), at, folder, every)
        return
    with working("Working"):
        succeeded = service.run_once(open_ledger(), at, folder)
    if not succeeded:
        click.get_current_context().exit(1)
