"""`audit`: the commands that read the history out."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from pathlib import Path

import click

from cli.support.connect import brief_reading, open_ledger
from cli.support.options import DATE, NEW_FILE, PLAYER, format_option
from cli.support.output import Table, progress, say, show, warn
from ledger import audit, projections
from ledger.common.text import counted, itemised

MOST_CHANGES = 30  # of one event, in a table


@click.command()
@click.option("--tournament", metavar="CODE", help="Its entries, and the lists that rated it.")
@click.option("--player", type=PLAYER, help="The entries that hold this id, or one merged with it.")
@click.option("--person", "--by", metavar="NAME", help="Who acted, or their account.")
@click.option("--type", "types", metavar="TYPE", multiple=True, help="Such as list.published, or just list.")
@click.option("--since", "--from", type=DATE, help="Dated on or after.")
@click.option("--until", "--to", type=DATE, help="Dated on or before.")
@click.option("--recorded-since", type=DATE, help="Typed in on or after.")
@click.option("--recorded-until", type=DATE, help="Typed in on or before.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N.")
@format_option
def log(
    tournament: str | None,
    player: int | str | None,
    person: str | None,
    types: tuple[str, ...],
    since: date | None,
    until: date | None,
    recorded_since: date | None,
    recorded_until: date | None,
    last: int | None,
    output_format: str,
) -> None:
    """List the entries in order: what was done, when, by whom and why. An entry must meet every filter given.

    An amendment shows each detail before and after, and a correction the games that it changed.

    \b
    Example:
      rating-ledger audit log --tournament HARBOUR09
    """
    if isinstance(player, str):
        with brief_reading() as view:
            player = projections.registered(view.state, player).id
    wanted = audit.Filter(
        tournament, player, person, types, audit.Span(since, until), audit.Span(recorded_since, recorded_until)
    )
    with progress("Entries read") as report:
        lines = audit.read_log(open_ledger().database, wanted, report, last)
    whole = [{**vars(line), "changes": list(map(str, line.changes))} for line in lines]
    brief = [
        {**vars(line), "by": author(line), "recorded_utc": line.recorded_at[:16].replace("T", " ")} for line in lines
    ]
    changed = [{"seq": line.seq, "changed": change} for line in lines for change in _first(line.changes)]
    show(
        output_format,
        {"events": lines},
        Table(brief, "seq on recorded_utc by type summary reason", empty="No entry matches."),
        Table(changed, "seq changed", "Before → after"),
        rows=Table(whole, "seq on recorded_at by account type summary reason hash changes signed_in"),
    )


@click.command()
@click.argument("file", type=NEW_FILE)
@click.option(
    "--with-personal-text/--without-personal-text",
    "personal_text",
    default=True,
    help="Names, organisers and reasons. Default: with. Every hash and list can be checked without them.",
)
def export(file: Path, personal_text: bool) -> None:
    """Write the log as JSON Lines, for a verifier of your own or for `db restore`.

    \b
    Example:
      rating-ledger audit export ledger.jsonl --without-personal-text
    """
    with progress("Entries exported") as report:
        header = audit.export(open_ledger().database, file, personal_text, report)
    say(f"Exported {counted(header.events, 'entry')} to {file}. The last has the hash {header.hash}.")
    if personal_text:
        warn("The file holds names and reasons, which a later erasure will not reach.")


def _first(changes: Sequence[object]) -> list[str]:
    more = [f"and {len(changes) - MOST_CHANGES:,} more, which --format json gives"] if changes[MOST_CHANGES:] else []
    return [*map(str, changes[:MOST_CHANGES]), *more]


def author(line: "audit.LogLine | audit.BoardReportLine") -> str:
    return f"{line.by} (signed in)" if line.signed_in else line.by


def known_faults(faults: Sequence["audit.KnownFault"]) -> list[str]:
    lines = []
    for _seq, together in groupby(faults, lambda fault: fault.acknowledged_in):
        covered = list(together)
        first = covered[0]
        heading = f"Known at entry {first.event}, and acknowledged by {first.by} on {first.on} ({first.reason}):"
        lines.append(itemised(heading, [fault.message for fault in covered]))
    return lines


@click.command()
@click.argument("file", type=NEW_FILE)
@click.option("--checker", type=NEW_FILE, metavar="FILE.pyz", help="Also write the program that checks it.")
def history(file: Path, checker: Path | None) -> None:
    """Write the public history, from which anyone can work out every list. It holds no name, reason or officer.

    \b
    Example:
      rating-ledger audit history history.jsonl --checker checker.pyz
    """
    if checker and checker.suffix != ".pyz":
        raise click.UsageError("The name for --checker must end in .pyz, as in checker.pyz.")
    with progress("Entries read") as report:
        audit.write_history(open_ledger().database, file, report)
    say(f"Wrote the public history to {file}.")
    if checker:
        audit.write_checker(checker)
        say(f"Wrote the checker to {checker}. Anyone with Python 3.11 or later can run: python {checker} {file}")


COMMANDS = [log, export, history]
