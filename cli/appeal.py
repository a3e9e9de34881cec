"""`appeal`."""

import click

from cli.support.connect import Act, reading, writes
from cli.support.options import format_option, optional_reason_option, reason_option
from cli.support.output import Table, show


@click.group("appeal")
def command() -> None:
    """Lodge and decide appeals against a rejection or a refusal to rate.

    \b
    Example:
      rating-ledger appeal list --open
    """


@command.command()
@click.argument("code")
@reason_option
@writes
def lodge(code: str, reason: str, act: Act) -> None:
    """Record an organiser's appeal. The decision stands while it is open.

    \b
    Example:
      rating-ledger appeal lodge OPEN09 --reason "The venue has confirmed the booking"
    """
    from ledger.decisions import appeals

    act.do(lambda desk: appeals.lodge(desk, code, reason))


@command.command()
@click.argument("code")
@click.option("--uphold", is_flag=True, help="Reverse the decision.")
@click.option("--dismiss", is_flag=True, help="Let it stand, for good.")
@reason_option
@writes
def decide(code: str, uphold: bool, dismiss: bool, reason: str, act: Act) -> None:
    """Decide the open appeal. Nobody decides one against their own decision while another officer could.

    \b
    Example:
      rating-ledger appeal decide OPEN09 --uphold --reason "The booking is genuine"
    """
    from ledger.decisions import appeals

    if uphold == dismiss:
        raise click.UsageError("Give one of --uphold and --dismiss.")
    act.do(lambda desk: appeals.decide(desk, code, uphold, reason))


@command.command()
@click.argument("code")
@optional_reason_option
@writes
def withdraw(code: str, reason: str | None, act: Act) -> None:
    """Record that the open appeal is withdrawn. Another may be lodged later.

    \b
    Example:
      rating-ledger appeal withdraw OPEN09
    """
    from ledger.decisions import appeals

    act.do(lambda desk: appeals.withdraw(desk, code, reason))


@command.command("list")
@click.option("--open", "only_open", is_flag=True, help="Only those not yet decided.")
@format_option
def list_(only_open: bool, output_format: str) -> None:
    """List the appeals and their outcomes.

    \b
    Example:
      rating-ledger appeal list --open
    """
    from ledger.queries.tournaments import appeals

    with reading() as view:
        found = appeals(view, include_closed=not only_open)
    columns = "code against decided_by lodged grounds outcome closed closed_by reason"
    show(output_format, {"appeals": found}, Table(found, columns, empty="There are no appeals."))
