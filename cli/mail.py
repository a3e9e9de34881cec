"""`mail`."""

import click

from cli.support.connect import command_clock
from cli.support.folder import checked_by, settings
from cli.support.output import say, working


@click.group("mail")
def command() -> None:
    """Check the mail server in a federation's settings.

    \b
    Example:
      rating-ledger --folder federation mail test you@example.org
    """


def _address(text: str) -> str:
    from scheduler.settings import email_address

    return email_address(text)


@command.command()
@click.argument("address", callback=checked_by(_address))
def test(address: str) -> None:
    """Send a test message at once. If the server does not take it, say why.

    \b
    Example:
      rating-ledger --folder federation mail test you@example.org
    """
    from scheduler import mail

    if not (found := settings()):
        raise click.UsageError("Name the federation's folder: rating-ledger --folder FOLDER mail test ADDRESS.")
    clock = command_clock()
    with working("Sending"):
        mail.send_test(found, address, clock())
    say(f"The mail server took a message for {address}. If it does not arrive, look in the spam folder.")
