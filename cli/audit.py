"""`audit`."""

import click

from cli.connect import open_ledger
from cli.options import format_option
from cli.output import Table, progress, show


@click.group("audit")
def command() -> None:
    """Verify, replay and read the history. Nothing here writes to the ledger.

    \b
    Example:
      rating-ledger audit replay
    """


@command.command()
@format_option
def replay(output_format: str) -> None:
    """Work out every published list again from the events before it, and compare. Exits 1 if any differs.

    \b
    Example:
      rating-ledger audit replay
    """
    from ledger.audit import replay
    from ledger.text import counted

    with progress("Events replayed") as report:
        found = replay.replay(open_ledger().database, report)
    computed = sum(not listed.imported for listed in found.lists)
    verdict = f"Replayed {counted(found.events, 'event')}: {counted(computed, 'published list')} came out the same."
    show(
        output_format,
        found,
        Table(found.lists, "pool date revision imported players ok digest"),
        *map(str, found.problems),
        verdict * found.ok,
    )
    if not found.ok:
        raise click.ClickException(f"Replay found {counted(len(found.problems), 'problem')}.")
