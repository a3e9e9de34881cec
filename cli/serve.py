"""`serve`."""

import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from cli.lists.export import key_option
from cli.support.connect import open_ledger, target
from cli.support.folder import checked_by, settings, settings_option
from cli.support.options import address_option, childrens_clubs_option
from cli.support.output import say, warn
from ledger import notices, overview
from ledger.common.text import clean
from scheduler.values import contact_text

if TYPE_CHECKING:
    from uvicorn import Server

    from web.desk.service import Service

SECONDS_TO_FINISH = 10  # for the requests in hand, when the service stops


@dataclass(frozen=True)
class Site:
    name: str
    address: str | None
    contact: str | None
    key: Path | None
    childrens_clubs: bool
    desk: "Service | None"


@click.command("serve")
@settings_option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    setting="port",
    help="Default: 8000. 0 takes any free one.",
)
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
@settings_option(
    "--name",
    metavar="TEXT",
    envvar="RATING_LEDGER_NAME",
    default="Chess ratings",
    setting="name",
    help="The federation's name, shown on every page. Default: $RATING_LEDGER_NAME, else Chess ratings.",
)
@settings_option(
    "--contact",
    metavar="TEXT",
    callback=checked_by(contact_text),
    setting="contact",
    help="Where to report a mistake, shown on every page: an e-mail address, a web address or a line of text.",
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
    contact: str | None,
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
    from web.desk.guard import hide_secrets, is_this_machine
    from web.desk.service import Service

    ledger, name = open_ledger(), clean(name, "name given with --name")
    fees = overview.FeeRates(**dict(found.fees)) if (found := settings()) else overview.FeeRates()
    site = Site(name, address, contact, key, childrens_clubs, Service(childrens_clubs, fees) if desk else None)
    with (
        listening(host, port, "See --host and --port.") as listener,
        _server(site, ledger, listener, access_log=access_log) as server,
        suppress(KeyboardInterrupt),
    ):
        if desk and not is_this_machine(host):
            warn("The desk refuses plain HTTP from other machines. Put a proxy with HTTPS on this machine.")
        logging.getLogger("uvicorn.access").addFilter(hide_secrets)
        own = _address(listener)
        say(f"Serving {ledger.database.name} at {own}/ until Ctrl-C.")
        say(f"The desk is at {address or own}/desk" if desk else None)
        server.run([listener])


@contextmanager
def serving(site: Site, ledger: "overview.Ledger", listener: socket.socket) -> Iterator[None]:
    """In a thread, which leaves the signals and the log to the caller."""
    options = {"access_log": False, "log_config": None, "timeout_graceful_shutdown": SECONDS_TO_FINISH}
    with _server(site, ledger, listener, **options) as server:
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def _server(site: Site, ledger: "overview.Ledger", listener: socket.socket, **options: Any) -> Iterator["Server"]:
    import uvicorn
    from starlette.types import ASGIApp

    from web.public.app import create_app
    from web.public.reader import Reader

    # A missing or outdated ledger is refused now, in the usual words, and not at the first visit.
    with ledger.brief_reading():
        reader = Reader(target(), ledger.clock, site.childrens_clubs)
    with closing(reader):
        alerts = partial(_open_alerts, ledger) if site.desk else list
        public = create_app(reader, site.name, site.key, bool(site.desk), site.address, site.contact, alerts)
        app: ASGIApp = public
        if site.desk:
            from web.desk.app import with_desk

            app = with_desk(public, ledger, site.name, site.address or _address(listener), site.desk)
        yield uvicorn.Server(uvicorn.Config(app, server_header=False, lifespan="off", **options))


def _open_alerts(ledger: "overview.Ledger") -> list[str]:
    """While mail fails, or where there is none, only a monitor can bring an alert to someone who is not looking."""
    with ledger.brief_reading() as view:
        return [f"An alert has not cleared: {fault.cause}." for fault in notices.open_faults(view)]


def listening(host: str, port: int, advice: str) -> socket.socket:
    # To the socket library an empty host means every network.
    if not host.strip():
        raise click.BadParameter("It is empty. Give an address such as 127.0.0.1.", param_hint="--host")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from error
    # Connections inherit this. Without it, a page's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
