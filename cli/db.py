"""`db`."""

import click

from cli.connect import open_ledger
from cli.output import progress, say


@click.group("db")
def command() -> None:
    """Look after the database. None of these changes an event.

    \b
    Example:
      rating-ledger db upgrade
    """


@command.command()
def upgrade() -> None:
    """Bring a ledger from an older release up to this one.

    \b
    Example:
      rating-ledger db upgrade
    """
    from ledger.store import maintenance

    with progress("Events applied") as report:
        upgraded = maintenance.upgrade(open_ledger().database, report)
    say("Upgraded the ledger." if upgraded else "The ledger is already up to date.")


@command.command()
def rebuild() -> None:
    """Throw away the cached tables and make them again from the events.

    \b
    Example:
      rating-ledger db rebuild
    """
    from ledger.store import maintenance

    with progress("Events applied") as report:
        events = maintenance.rebuild(open_ledger().database, report)
    say(f"Rebuilt the cached tables from {events:,} events.")
