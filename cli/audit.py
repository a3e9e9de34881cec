"""`audit`."""

from pathlib import Path

import click

from cli.connect import open_ledger
from cli.options import FILE, format_option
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


@command.command()
@format_option
def verify(output_format: str) -> None:
    """Check the chain, personal text, guards, lists and cached tables. Exits 1 on any problem.

    \b
    Example:
      rating-ledger audit verify
    """
    from ledger.audit import verify
    from ledger.text import counted

    with progress("Events verified") as report:
        found = verify.verify(open_ledger().database, progress=report)
    verdict = f"Verified {counted(found.events, 'event')}: no problem found."
    show(
        output_format, found, *map(str, found.problems), verdict * found.ok, rows=Table(found.problems, "event message")
    )
    if not found.ok:
        raise click.ClickException(f"Verification found {counted(len(found.problems), 'problem')}.")


@command.command()
@click.option("--key", type=FILE, envvar="RATING_LEDGER_SIGNING_KEY")
def checkpoint(key: Path | None) -> None:
    """Print a few lines that pin the history so far.

    \b
    Example:
      rating-ledger audit checkpoint
    """
    from ledger.audit.checkpoint import checkpoint_text

    click.echo(checkpoint_text(open_ledger().database, None, key), nl=False)
