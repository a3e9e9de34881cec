"""`account`."""

from typing import Literal

import click

from cli.support.connect import Act, brief_reading, finish_erasure, open_ledger, writes
from cli.support.folder import settings
from cli.support.options import LOCAL_ADDRESS, address_option, format_option
from cli.support.output import Table, show, warn, working
from ledger import accounts, notices, office
from ledger.errors import Refusal
from ledger.messages import Message


@click.group("account")
def command() -> None:
    """Let organisers, officers and the chairman sign in to the desk, which `serve --desk` starts.

    \b
    Example:
      rating-ledger account list
    """


@command.command()
@click.argument("email")
@click.option("--name", metavar="TEXT", required=True, help="The person's name. For an officer, as in `officer list`.")
@click.option(
    "--role",
    type=click.Choice(["organiser", "officer", "chairman"]),
    required=True,
    help="Staff who do not hold the role yet are appointed to it.",
)
@address_option(LOCAL_ADDRESS)
@format_option
@writes
def invite(
    email: str,
    name: str,
    role: Literal["organiser", "officer", "chairman"],
    address: str | None,
    output_format: str,
    act: Act,
) -> None:
    """Print a link with which someone chooses a password: their first, or a new one. It works once.

    If the folder's settings have a mail server, the link is mailed too.

    \b
    Example:
      rating-ledger account invite chair@example.org --name Chair --role chairman
    """
    invitation = accounts.Invitation(open_ledger().clock())
    receipt = act.write(lambda action: accounts.invite(action, invitation, email, name, role))
    link = None if act.dry_run else invitation.link(address or LOCAL_ADDRESS)
    data = {"email": accounts.email_key(email), "role": role, "link": link}
    if output_format not in ("json", "csv"):
        act.report(receipt)
    show(output_format, data, link, rows=Table([data], "email role link"))
    if link:
        _mail(invitation, accounts.email_key(email))


def _mail(invitation: "accounts.Invitation", email: str) -> None:
    if not ((found := settings()) and found.mail):
        return
    from scheduler.mail import send_at_once

    try:
        with working("Sending"):
            send_at_once(found, notices.invitation_letter(invitation, email))
    except Refusal as error:
        warn(Message("The link was not mailed, so pass it on yourself. ", error))
    else:
        click.echo(f"Mailed the link to {email}.", err=True)


@command.command("list")
@format_option
def list_(output_format: str) -> None:
    """List the accounts, without those that were erased.

    \b
    Example:
      rating-ledger account list --format json
    """
    with brief_reading() as view:
        people = accounts.people(view)
    table = Table(people, "name email role status trusted id", empty="There is no account. `account invite` opens one.")
    show(output_format, {"accounts": people}, table)


@command.command()
@click.argument("email")
@writes
def disable(email: str, act: Act) -> None:
    """Sign someone out, and keep them out until they are invited again. An officer stays one.

    \b
    Example:
      rating-ledger account disable organiser@example.org --by Chair
    """
    act.do(lambda action: accounts.disable(action, accounts.with_email(action, email)[0].id))


@command.command()
@click.argument("email")
@writes
def erase(email: str, act: Act) -> None:
    """Erase an account's address and an organiser's name. It cannot be undone. Staff keep their names in the log.

    \b
    Example:
      rating-ledger account erase organiser@example.org --by Chair
    """

    def erase_all(action: "office.Action") -> "office.Decision":
        for person in accounts.with_email(action, email):
            yield from accounts.erase(action, person.id)

    act.do(erase_all)
    finish_erasure(act)
