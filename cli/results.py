"""`results`."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.intake import intake
from cli.results_check import check
from cli.results_export import export
from cli.support.connect import Act, writes
from cli.support.options import DATE, POOLS, SYSTEMS, Pool, given, history_option, reason_option
from cli.support.reports import ReportReader, accept_option, answer_option, files_argument, reading_options
from cli.support.sections import section_option, tournament_argument
from ledger import reports


@click.group("results", commands=[check, intake, export])
def command() -> None:
    """Check, submit and correct reports: TRF, spreadsheets or PGN.

    \b
    Example:
      rating-ledger results check open.trf
    """


@command.command()
@click.argument("code")
@files_argument
@click.option("--through", type=DATE, help="For a long event: take the new rounds played by this day, as one part.")
@section_option
@click.option(
    "--system", type=click.Choice(SYSTEMS), help="Of a new section. Default: the report's, or the congress's."
)
@click.option("--pool", type=click.Choice(POOLS), help="Of a new section. Default: by its rate of play.")
@history_option
@answer_option
@reading_options
@writes
def submit(
    code: str,
    files: tuple[Path, ...],
    answers: dict[str, str],
    through: date | None,
    section: str | None,
    system: str | None,
    pool: Pool | None,
    history_only: bool | None,
    act: Act,
    **options: Any,
) -> None:
    """File a tournament's report. --on is the day on which it was received.

    A congress has a report for each section. A section that it does not have yet is added. Several files, or a
    saved mail, ZIP or workbook, may hold the event's sections, rounds or match cards. All are recorded, or none.

    \b
    Example:
      rating-ledger results submit OPEN09 open.trf --add-players --on 2009-08-10
    """
    if (details := given(system=system, pool=pool)) and section is None:
        raise click.UsageError("--system and --pool go with --section. `tournament amend` changes a registration.")
    sent = ReportReader(**options).receive(code, files)
    act.do(
        lambda action: reports.submit_files(
            action, code, sent, answers, section=section, details=details, through=through, history_only=history_only
        )
    )


@command.command()
@tournament_argument
@files_argument
@reason_option
@accept_option("removals", "The file is meant to remove most of the games.")
@answer_option
@reading_options
@writes
def correct(code: str, files: tuple[Path, ...], answers: dict[str, str], reason: str, act: Act, **options: Any) -> None:
    """Replace a report. Published lists stay as they are; the next one carries the difference.

    It lists the games that it adds, changes and removes. Players stay who they were, unless --map says otherwise. Of a
    long event, each part that has rounds in the file is replaced. It takes several files as `results submit` does.

    \b
    Example:
      rating-ledger results correct OPEN09 open-mended.trf --reason "Board 3 of round 2 was reversed" --dry-run
    """
    sent = ReportReader(**options).receive(code, files)
    act.do(lambda action: reports.correct_files(action, code, sent, reason, answers))


@command.command()
@tournament_argument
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
