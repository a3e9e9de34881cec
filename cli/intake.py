"""`results intake`."""

from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, brief_reading, open_ledger, writes
from cli.support.options import format_option
from cli.support.output import Table, progress, show, warn
from cli.support.reports import ReportReader, reading_options
from ledger import formats, players, reports
from ledger.common.text import counted, itemised
from ledger.messages import Message

LEFT_OVER = ("waiting", "faulty")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="PATH...")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="For the replies and the map, players.csv. Default: replies, beside the reports.",
)
@reading_options
@format_option
@writes
def intake(paths: tuple[Path, ...], out: Path | None, output_format: str, act: Act, **options: Any) -> None:
    """File a folder of reports, each under its own registration. It exits 1 if any is left over.

    For those it writes a reply to each arbiter, and one map of all players in doubt. Fill in the map's ids with a
    ledger id, a member code, `new` or `guest`, and run it again: what is recorded stays as it is.

    \b
    Example:
      rating-ledger results intake inbox
    """
    ledger, reader, folder = open_ledger(), ReportReader(**options), out or reports.replies_folder(paths[0])
    map_file = folder / reports.MAP
    choices = (reports.player_map(map_file) if map_file.exists() else {}) | dict(reader.matching.map)
    files = reports.reports_in(paths, [path for path in (map_file, reader.map_file, ledger.database.path) if path])

    def read(path: Path, start: date, end: date) -> "reports.Submission":
        return replace(reader.read(path, start, end), matching=replace(reader.matching, map=choices))

    with brief_reading() as view:
        on = act.on or view.today
    with progress("Reports") as step:
        filed = reports.Intake(ledger, act.write, read, on).run(files, step)
    for one in filed:
        name = formats.name_of(one.path)
        for warning in one.warnings:
            warn(Message(f"{name}: ", warning))
        if doubts := [player for player in one.unsettled if not player.is_unknown]:
            warn(itemised(f"{name}: These players are in doubt:", doubts, len(doubts) if reader.verbose else 10))
    rows = [
        {
            "file": formats.name_of(one.path),
            "outcome": one.outcome,
            "code": one.code,
            "why": one.why,
            "unsettled": [_as_data(player) for player in one.unsettled],
        }
        for one in filed
    ]
    outcomes = Counter(one.outcome for one in filed)
    show(
        output_format,
        {"files": rows},
        "Dry run: nothing was written. This is what would happen to each file alone." if act.dry_run else None,
        Table(sorted(rows, key=lambda row: row["outcome"] in LEFT_OVER), "file outcome code why"),
        counted(len(filed), "file") + "".join(f", {n} {outcome}" for outcome, n in sorted(outcomes.items())) + ".",
    )
    if not act.dry_run:
        if reports.write_map(map_file, filed, choices):
            choice = "a ledger id, a member code, `new` or `guest`"
            click.echo(f"In the id column of {map_file}, give each player {choice}. Then run this again.", err=True)
        if reports.write_replies(folder, filed):
            click.echo(f"The replies to send are in {folder}.", err=True)
    if any(outcome in LEFT_OVER for outcome in outcomes):
        click.get_current_context().exit(1)


def _as_data(player: "players.Unsettled") -> dict[str, object]:
    candidates = [candidate.member.id for candidate in player.verdict.candidates]
    return {"player": player.label, "line": player.entrant.line, "why": player.note, "candidates": candidates}
