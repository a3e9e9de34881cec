"""`results`."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.intake import intake
from cli.results_export import export
from cli.support.connect import Act, writes
from cli.support.options import (
    DATE,
    FILE,
    POOLS,
    SYSTEMS,
    DateOrder,
    Pool,
    date_order_option,
    encoding_option,
    format_option,
    given,
    history_option,
    reason_option,
)
from cli.support.output import Table, show
from cli.support.reports import ReportReader, accept_option, reading_options
from cli.support.sections import or_section, section_option
from ledger import formats, reports
from ledger.common.printable import printable
from ledger.common.text import counted
from ledger.errors import BadFile


@click.group("results", commands=[intake, export])
def command() -> None:
    """Check, submit and correct reports: TRF, spreadsheets or PGN.

    \b
    Example:
      rating-ledger results check open.trf
    """


@command.command()
@click.argument("file", type=FILE)
@encoding_option
@date_order_option
@format_option
def check(file: Path, encoding: str | None, date_order: DateOrder | None, output_format: str) -> None:
    """Read a report and list all its faults. It needs no ledger, and exits 1 if the report cannot be rated.

    \b
    Example:
      rating-ledger results check open.trf
    """
    name = printable(file.name)
    try:
        report = formats.read_report(
            formats.read_bytes(file, formats.MAX_REPORT_BYTES), name, encoding=encoding, date_order=date_order
        )
    except BadFile as error:
        if output_format == "table":
            raise
        report = formats.ReportFile(errors=(formats.Fault(str(error)),))
    found = {"name": report.name, "start": report.start, "end": report.end, "players": len(report.entrants)}
    faults = [
        {"kind": kind, "line": fault.line, "player": fault.player, "round": fault.round, "message": fault.message}
        for kind, faults in (("error", report.errors), ("warning", report.warnings))
        for fault in faults
    ]
    dates = f", {report.start or 'unknown'} to {report.end or 'unknown'}" if report.start or report.end else ""
    size = "solving" if report.solutions else f"{counted(report.games_played, 'game')} played"
    show(
        output_format,
        found | {"games": report.games_played, "errors": report.errors, "warnings": report.warnings},
        f"{report.name or name}{dates}: {counted(len(report.entrants), 'player')}, {size}.",
        Table(faults, "kind line player round message", "Faults", "No faults."),
    )
    if report.errors:
        raise click.ClickException(f"{name} has {counted(len(report.errors), 'error')}, and cannot be rated.")


@command.command()
@click.argument("code")
@click.argument("file", type=FILE)
@click.option("--through", type=DATE, help="For a long event: take the new rounds played by this day, as one part.")
@section_option
@click.option(
    "--system", type=click.Choice(SYSTEMS), help="Of a new section. Default: the report's, or the congress's."
)
@click.option("--pool", type=click.Choice(POOLS), help="Of a new section. Default: by its rate of play.")
@history_option
@reading_options
@writes
def submit(
    code: str,
    file: Path,
    through: date | None,
    section: str | None,
    system: str | None,
    pool: Pool | None,
    history_only: bool | None,
    act: Act,
    **options: Any,
) -> None:
    """File a tournament's report. --on is the day on which it was received.

    A congress has a report for each section. A section that it does not have yet is added.

    \b
    Example:
      rating-ledger results submit OPEN09 open.trf --add-players --on 2009-08-10
    """
    if (details := given(system=system, pool=pool)) and section is None:
        raise click.UsageError("--system and --pool go with --section. `tournament amend` changes a registration.")
    submission = ReportReader(**options).read_for(code, file)
    act.do(
        lambda action: reports.submit(action, code, submission, through, history_only, section=section, details=details)
    )


@command.command()
@click.argument("code")
@click.argument("file", type=FILE)
@or_section
@reason_option
@accept_option("removals", "The file is meant to remove most of the games.")
@reading_options
@writes
def correct(code: str, file: Path, reason: str, act: Act, **options: Any) -> None:
    """Replace a report. Published lists stay as they are; the next one carries the difference.

    It lists the games that it adds, changes and removes. Players stay who they were, unless --map says otherwise. Of a
    long event, each part that has rounds in the file is replaced.

    \b
    Example:
      rating-ledger results correct OPEN09 open-mended.trf --reason "Board 3 of round 2 was reversed" --dry-run
    """
    submission = ReportReader(**options).read_for(code, file)
    act.do(lambda action: reports.correct(action, code, submission, reason))


@command.command()
@click.argument("code")
@or_section
@click.option("--through", type=DATE, help="For a long event: only the part that ends on this day, and later ones.")
@click.option("--match", metavar="CARD", help='Only one match card: its number, a team, or "Harbour v Hill".')
@click.option("--round", type=click.IntRange(1), metavar="N", help="With --match: the match of this round.")
@reason_option
@writes
def withdraw(code: str, through: date | None, match: str | None, round: int | None, reason: str, act: Act) -> None:
    """Take a report, or one match card, off the file. Another can be submitted.

    \b
    Example:
      rating-ledger results withdraw OPEN09 --reason "It was another tournament's file"
      rating-ledger results withdraw LEAGUE --match "Harbour v Hill" --round 3 --reason "The match is replayed"
    """
    if (match is None and round) or (match is not None and through):
        raise click.UsageError("--round goes with --match, and --through does not.")
    if match is None:
        act.do(lambda action: reports.withdraw(action, code, reason, through))
    else:
        act.do(lambda action: reports.withdraw_card(action, code, match, reason, round))
