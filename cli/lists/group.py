"""`list`: opening lists, holds and revisions. The rest is in `publish`, `export`, `compare` and `views`."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.lists import compare, export, publish, review, views
from cli.support.connect import Act, back_up_before, brief_reading, writes
from cli.support.options import (
    DATE,
    FILE,
    Pool,
    history_option,
    list_file_options,
    optional_reason_option,
    pool_option,
    reason_option,
    together,
)
from cli.support.output import say_headings, working
from ledger import lists

next_list_options = together(
    pool_option,
    click.option("--date", "day", type=DATE, help="The list's date, as a check. It is always the next list."),
    reason_option,
)


@click.group(
    "list", commands=[*views.COMMANDS, review.review, publish.publish, publish.annul, export.export, compare.compare]
)
def command() -> None:
    """Import, publish, show, compare and export rating lists.

    \b
    Example:
      rating-ledger list show --top 10
    """


@command.command("import")
@click.argument("file", type=FILE, required=False)
@click.option("--empty", is_flag=True, help="In place of FILE: start the pool with nobody rated.")
@click.option("--date", "day", type=DATE, required=True, help="The list's date.")
@pool_option
@list_file_options
@click.option("--replace", is_flag=True, help="Replace the opening list of that date, as a correction. Needs --reason.")
@optional_reason_option
@history_option
@click.option("--accept-names", is_flag=True, help="The ids are right, though the names suggest other people.")
@click.option("--accept-removals", is_flag=True, help="Those missing from the file are meant to become unrated.")
@writes
def import_(
    file: Path | None,
    empty: bool,
    day: date,
    pool: Pool,
    replace: bool,
    reason: str | None,
    history_only: bool | None,
    accept_names: bool,
    accept_removals: bool,
    act: Act,
    **file_options: Any,
) -> None:
    """Import an opening list, and register its players: a spreadsheet, or FIDE's TXT, XML or ZIP.

    Import the latest list, and before it any earlier ones under which tournaments began.

    \b
    Example:
      rating-ledger list import april.csv --date 2009-04-01
      rating-ledger list import --empty --pool rapid --date 2026-01-01
    """
    if empty == (file is not None):
        raise click.UsageError("Give a FILE, or --empty to start with nobody rated.")
    source = file or lists.NOBODY_RATED
    if replace != (reason is not None):
        raise click.UsageError("--replace and --reason go together.")
    answers: dict[lists.ListQuestion, bool] = {"names": accept_names, "removals": accept_removals}
    accept = [question for question, accepted in answers.items() if accepted]
    with working(f"Importing {source.name}"):
        opening = lists.opening_list(source, pool, **file_options)
        say_headings(opening.file.headings if file else {})
        receipt = act.write(lambda action: lists.import_list(action, pool, day, opening, reason, history_only, accept))
    act.report(receipt)


@command.command()
@click.option("--date", "day", type=DATE, required=True, help="The opening list's date.")
@pool_option
@reason_option
@writes
def withdraw(day: date, pool: Pool, reason: str, act: Act) -> None:
    """Take back the latest opening list, before any list has been computed from it.

    \b
    Example:
      rating-ledger list withdraw --date 2009-05-01 --reason "Imported under the wrong date"
    """
    act.do(lambda action: lists.withdraw(action, pool, day, reason))


@command.command()
@next_list_options
@writes
def hold(pool: Pool, day: date | None, reason: str, act: Act) -> None:
    """Stop the next list from being published. What is mended during the hold goes into it.

    \b
    Example:
      rating-ledger list hold --reason "The report of OPEN09 is known to be wrong"
    """
    act.do(lambda action: lists.hold(action, pool, reason, day))


@command.command()
@next_list_options
@writes
def release(pool: Pool, day: date | None, reason: str, act: Act) -> None:
    """Let a held list be published.

    \b
    Example:
      rating-ledger list release --reason "The report is corrected"
    """
    act.do(lambda action: lists.release(action, pool, reason, day))


@command.command()
@pool_option
@click.option(
    "--include",
    metavar="CODE",
    multiple=True,
    help="A forgotten tournament that met the closing date. May be repeated.",
)
@reason_option
@writes
def reissue(pool: Pool, include: tuple[str, ...], reason: str, act: Act) -> None:
    """Publish a numbered revision of the latest list, from the corrected history. Earlier revisions stay readable.

    \b
    Example:
      rating-ledger list reissue --include OPEN09 --reason "Its report was mislaid"
    """
    with brief_reading() as view:
        published = view.state.lists(pool)
    if published:
        back_up_before(act, "reissue", published[-1].date)
    act.do(lambda action: lists.reissue(action, pool, reason, include))
