"""`results intake`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, brief_reading, open_ledger, writes
from cli.support.options import FOLDER, format_option
from cli.support.output import Table, progress, show, warn
from cli.support.reports import ReportReader, answer_option, reading_options
from ledger import formats, players, reports
from ledger.common.text import counted, itemised, some
from ledger.messages import Message

LEFT_OVER = ("waiting", "faulty")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="PATH...")
@click.option(
    "--out",
    type=FOLDER,
    metavar="FOLDER",
    help="For the replies, players.csv and files.csv. Default: replies, beside the reports.",
)
@answer_option
@reading_options
@format_option
@writes
def intake(
    paths: tuple[Path, ...], out: Path | None, answers: dict[str, str], output_format: str, act: Act, **options: Any
) -> None:
    """File a folder of reports, each under its own registration. It exits 1 if any is left over.

    It opens saved mail (.eml), ZIP files, workbooks and subfolders. For what is left over it writes a reply to each
    sender, a map of the players in doubt, and a table of the files in doubt. Fill these in, and run it again: what is
    recorded stays as it is.

    \b
    Example:
      rating-ledger results intake inbox
    """
    ledger, reader, folder = open_ledger(), ReportReader(**options), out or reports.replies_folder(paths[0])
    map_file, answers_file = folder / reports.MAP, folder / reports.ANSWERS
    choices = (reports.player_map(map_file) if map_file.exists() else {}) | dict(reader.matching.map)
    ours = [path for path in (folder, map_file, answers_file, reader.map_file, ledger.database.path) if path]
    sources, kept = reports.reports_in(paths, ours), reports.answers_in(answers_file)
    said = kept | {label: formats.FileAnswer(answer) for label, answer in answers.items()}

    def read(upload: "formats.Upload", start: date, end: date) -> "reports.Submission":
        return replace(reader.read(upload, start, end), matching=replace(reader.matching, map=choices))

    with brief_reading() as view:
        on = act.on or view.today
    with progress("Reports") as step:
        deliveries = reports.Intake(ledger, act.write, read, on, said).run(sources, step)
    filed = [file for one in deliveries for file in one.files]
    _warn(deliveries, reader.verbose)
    _show(deliveries, output_format, act.dry_run)
    if not act.dry_run:
        if reports.write_map(map_file, filed, choices):
            choice = "a ledger id, a member code, `new` or `guest`"
            click.echo(f"In the id column of {map_file}, give each player {choice}. Then run this again.", err=True)
        if reports.write_questions(answers_file, filed, kept):
            choice = "`skip`, `round`, `whole` or a section's name as its answer, or its event's code"
            click.echo(f"In {answers_file}, give a file {choice}. Then run this again.", err=True)
        if reports.write_replies(folder, deliveries, is_whole_inbox=paths[0].is_dir() and not out):
            click.echo(f"The replies to send are in {folder}.", err=True)
    if any(file.result.is_left_over for file in filed):
        click.get_current_context().exit(1)


def _warn(deliveries: "Sequence[reports.FiledDelivery]", verbose: bool) -> None:
    for one in deliveries:
        warn(*one.delivery.warnings)
        for file in one.files:
            for warning in file.result.warnings:
                warn(Message(f"{file.report}: ", warning))
            if doubts := [player for player in file.result.unsettled if not player.is_unknown]:
                warn(itemised(f"{file.report}: These players are in doubt:", doubts, len(doubts) if verbose else 10))


def _show(deliveries: "Sequence[reports.FiledDelivery]", output_format: str, dry_run: bool) -> None:
    rows = [
        {
            "file": file.name,
            "outcome": file.result.outcome,
            "code": file.result.code,
            "section": file.result.section,
            "why": file.result.why,
            "unsettled": [_as_data(player) for player in file.result.unsettled],
        }
        for one in deliveries
        for file in one.files
    ]
    passed_over = [name for one in deliveries for name in (*one.delivery.passed_over, *one.skipped)]
    # A logo in a mail is not worth naming, but a picture that came alone may be someone's report.
    named = [one.delivery.name for one in deliveries if one.delivery.why_passed_over]
    named += [name for one in deliveries for name in one.skipped]
    outcomes = Counter(str(row["outcome"]) for row in rows)
    columns = "file outcome code section why" if any(row["section"] for row in rows) else "file outcome code why"
    show(
        output_format,
        {"files": rows, "passed_over": passed_over},
        "Dry run: nothing was written. This is what would happen to each report alone." if dry_run else None,
        Table(sorted(rows, key=lambda row: row["outcome"] in LEFT_OVER), columns),
        f"Passed over: {some(named, 10, ', ')}." if named else None,
        counted(len(rows), "file") + "".join(f", {n} {outcome}" for outcome, n in sorted(outcomes.items())) + ".",
    )


def _as_data(player: "players.Unsettled") -> dict[str, object]:
    candidates = [candidate.member.id for candidate in player.verdict.candidates]
    return {"player": player.label, "line": player.entrant.line, "why": player.note, "candidates": candidates}
