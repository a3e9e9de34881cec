"""`officer`."""

from typing import Literal

import click

from cli.support.connect import Act, brief_reading, writes
from cli.support.options import format_option
from cli.support.output import Table, show
from ledger import office


@click.group("officer")
def command() -> None:
    """Appoint and dismiss those who may decide. Until the first appointment, anyone may act.

    \b
    Example:
      rating-ledger officer list
    """


@command.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["chairman", "officer"]),
    required=True,
    help="Only a chairman appoints, dismisses and waives notice.",
)
@writes
def appoint(name: str, role: Literal["chairman", "officer"], act: Act) -> None:
    """Appoint an officer, or change one's role. The first must be a chairman.

    \b
    Example:
      rating-ledger officer appoint "Rating Officer" --role officer --by Chair
    """
    act.do(lambda action: office.appoint(action, name, role))


@command.command()
@click.argument("name")
@writes
def dismiss(name: str, act: Act) -> None:
    """Dismiss an officer. The last chairman stays.

    \b
    Example:
      rating-ledger officer dismiss "Rating Officer" --by Chair
    """
    act.do(lambda action: office.dismiss(action, name))


@command.command("list")
@format_option
def list_(output_format: str) -> None:
    """List the serving officers.

    \b
    Example:
      rating-ledger officer list --format json
    """
    with brief_reading() as view:
        officers = view.state.officers.all()
    table = Table(officers, "name role appointed appointed_by", empty="No officer is appointed, so anyone may act.")
    show(output_format, {"officers": officers}, table)
