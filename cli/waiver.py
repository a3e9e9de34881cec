"""`waiver`."""

import click

from cli.support.connect import Act, writes
from cli.support.options import POOLS, Pool, reason_option
from ledger import reports


@click.group("waiver")
def command() -> None:
    """Answer the requests for a waiver, which come from the desk or from `results intake`. `status` lists them.

    \b
    Example:
      rating-ledger waiver grant HARBOUR-OPEN --reason "The organiser is new"
    """


@command.command()
@click.argument("code")
@reason_option
@click.option("--pool", type=click.Choice(POOLS), help="Default: the one in the request.")
@writes
def grant(code: str, reason: str, pool: Pool | None, act: Act) -> None:
    """Waive the notice, and register the event and any sections as the request describes them. Only a chairman may.

    \b
    Example:
      rating-ledger waiver grant HARBOUR-OPEN --reason "The organiser is new"
    """
    act.do(lambda action: reports.grant(action, code, reason, pool))


@command.command()
@click.argument("code")
@reason_option
@writes
def refuse(code: str, reason: str, act: Act) -> None:
    """Leave the event unregistered. Only a chairman may.

    \b
    Example:
      rating-ledger waiver refuse HARBOUR-OPEN --reason "Nobody knew of it beforehand"
    """
    act.do(lambda action: reports.refuse(action, code, reason))
