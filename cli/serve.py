"""`serve`."""

import logging
import socket
from contextlib import closing, suppress
from pathlib import Path

import click

from cli.lists.export import key_option
from cli.support.connect import open_ledger, target
from cli.support.folder import FromSettings
from cli.support.options import address_option, childrens_clubs_option
from cli.support.output import say, warn
from ledger.common.text import clean


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0 takes any free one.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
@click.option(
    "--name",
    metavar="TEXT",
    envvar="RATING_LEDGER_NAME",
    default="Chess ratings",
    cls=FromSettings,
    setting=lambda settings: settings.name,
    help="The federation's name, shown on every page. Default: $RATING_LEDGER_NAME, else Chess ratings.",
)
@click.option("--access-log", is_flag=True, help="Print a line for each request, with the visitor's address.")
@click.option("--desk", is_flag=True, help="Also serve the desk, under /desk, where people sign in and make entries.")
@address_option("this server's own")
@childrens_clubs_option
@key_option
def command(
    port: int,
    host: str,
    name: str,
    access_log: bool,
    desk: bool,
    address: str | None,
    childrens_clubs: bool,
    key: Path | None,
) -> None:
    """Serve the public, read-only site until Ctrl-C. It shows new entries without a restart.

    \b
    Example:
      rating-ledger serve --port 8080 --name "Invented Chess Union"
    """
    import uvicorn
    from starlette.types import ASGIApp

    from web.desk.guard import hide_secrets, is_this_machine
    from web.public.app import create_app
    from web.public.reader import Reader

    name, ledger = clean(name, "name given with --name"), open_ledger()
    # A missing or outdated ledger is refused now, in the usual words, and not at the first visit.
    with ledger.brief_reading():
        reader = Reader(target(), ledger.clock, childrens_clubs)
    with closing(reader), _listening(host, port) as listener, suppress(KeyboardInterrupt):
        app: ASGIApp = create_app(reader, name, key, has_desk=desk)
        own, address = _address(listener), address or _address(listener).rstrip("/")
        if desk:
            from web.desk.app import with_desk

            app = with_desk(app, ledger, name, address)
            if not is_this_machine(host):
                warn("The desk refuses plain HTTP from other machines. Put a proxy with HTTPS on this machine.")
        config = uvicorn.Config(app, access_log=access_log, server_header=False, lifespan="off")
        logging.getLogger("uvicorn.access").addFilter(hide_secrets)
        say(
            f"Serving {ledger.database.name} at {own} until Ctrl-C.", f"The desk is at {address}/desk" if desk else None
        )
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    # To the socket library an empty host means every network.
    if not host.strip():
        raise click.BadParameter("It is empty. Give an address such as 127.0.0.1.", param_hint="--host")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {cause}. See --host and --port.") from error
    # Connections inherit this. Without it, a page's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
