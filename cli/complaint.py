"""`complaint`."""

from datetime import date
from pathlib import Path

import click

from cli.appeal import evidence_option, is_upheld, outcome_options
from cli.support.connect import Act, brief_reading, writes
from cli.support.options import (
    PLAYER,
    IdKind,
    Pool,
    format_option,
    ids_option,
    list_date_option,
    pool_option,
    reason_option,
)
from cli.support.output import Table, show
from ledger import disputes, lists, office, projections


@click.group("complaint")
def command() -> None:
    """Keep players' complaints about a result or a rating on record.

    \b
    Example:
      rating-ledger complaint list --open
    """


@command.command()
@click.argument("player", type=PLAYER)
@reason_option
@click.option("--tournament", "code", metavar="CODE", help="Where the result is. Without it, a rating is meant.")
@list_date_option
@pool_option
@evidence_option
@ids_option
@writes
def lodge(
    player: int | str,
    reason: str,
    code: str | None,
    day: date | None,
    pool: Pool,
    evidence: tuple[Path, ...],
    ids: IdKind | None,
    act: Act,
) -> None:
    """Record a complaint about a result in a tournament, or about a rating on a list.

    \b
    Example:
      rating-ledger complaint lodge 1002 --tournament OPEN09 --reason "I won in round 7" --evidence scoresheet.jpg
    """
    if code and day:
        raise click.UsageError("Give --tournament for a result or --date for a rating, and not both.")
    with brief_reading() as view:
        id = projections.survivor(view.state, player, ids).id
        about = code or (pool, lists.find_list(view.state, pool, day).date)
    exhibits = office.exhibits(evidence)
    act.do(lambda action: disputes.lodge_complaint(action, id, reason, about, exhibits))


@command.command()
@click.argument("number", type=click.IntRange(1, 10**9))
@outcome_options
@writes
def decide(number: int, uphold: bool, dismiss: bool, reason: str, evidence: tuple[Path, ...], act: Act) -> None:
    """Record the outcome. Any correction is an entry of its own, such as `results correct`.

    \b
    Example:
      rating-ledger complaint decide 1 --uphold --reason "Both scoresheets say 1-0"
    """
    upheld, exhibits = is_upheld(uphold, dismiss), office.exhibits(evidence)
    act.do(lambda action: disputes.decide_complaint(action, number, upheld, reason, exhibits))


@command.command("list")
@click.option("--open", "only_open", is_flag=True, help="Only those not yet decided.")
@format_option
def list_(only_open: bool, output_format: str) -> None:
    """List the complaints, their outcomes and the corrections that followed.

    \b
    Example:
      rating-ledger complaint list --open
    """
    with brief_reading() as view:
        found = disputes.complaints(view, include_closed=not only_open)
    rows = [vars(complaint) | {"corrections": list(map(str, complaint.corrections))} for complaint in found]
    columns = "number player name about lodged grounds outcome decided decided_by reason corrections"
    empty = "No complaint is open." if only_open else "There are no complaints."
    show(output_format, {"complaints": found}, Table(rows, columns, empty=empty))
