"""`serve`."""

import socket
from contextlib import closing, suppress
from pathlib import Path

import click

from cli.lists.export import key_option
from cli.support.connect import open_ledger, target
from cli.support.options import childrens_clubs_option
from cli.support.output import say
from ledger.common.text import clean


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0 takes any free one.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
@click.option(
    "--name",
    metavar="TEXT",
    envvar="RATING_LEDGER_NAME",
    default="Chess ratings",
    help="The federation's name, shown on every page. Default: $RATING_LEDGER_NAME, else Chess ratings.",
)
@click.option("--access-log", is_flag=True, help="Print a line for each request, with the visitor's address.")
@childrens_clubs_option
@key_option
def command(port: int, host: str, name: str, access_log: bool, childrens_clubs: bool, key: Path | None) -> None:
    """Serve the public, read-only site until Ctrl-C. It shows new entries without a restart.

    \b
    Example:
      rating-ledger serve --port 8080 --name "Invented Chess Union"
    """
    import uvicorn

    from web.public.app import create_app
    from web.public.reader import Reader

    name, ledger = clean(name, "name given with --name"), open_ledger()
    # A missing or outdated ledger is refused now, in the usual words, and not at the first visit.
    with ledger.brief_reading():
        reader = Reader(target(), ledger.clock, childrens_clubs)
    with closing(reader), _listening(host, port) as listener, suppress(KeyboardInterrupt):
        config = uvicorn.Config(
            create_app(reader, name, key), access_log=access_log, server_header=False, lifespan="off"
        )
        say(f"Serving {ledger.database.name} at {_address(listener)} until Ctrl-C.")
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
