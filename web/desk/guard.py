"""What every request to the desk passes through: a safe connection, no changes from other sites, and common headers."""

import logging
import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from web.public.headers import COMMON

HEADERS = COMMON | {
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    # An invitation's path must not be passed on, even to our own static files.
    "Referrer-Policy": "strict-origin",
}
ONLY_HTTPS = {"Strict-Transport-Security": "max-age=31536000"}
_NOT_HTTPS = "The desk needs a secure connection. Open it with an address that begins with https://."
_FROM_ANOTHER_SITE = "This form came from another site, so nothing was done. Open the desk, and fill in the form there."
_SECRET_IN_PATH = re.compile(r"(?i)(invitation\W|reset\W|/desk[^?]*\?).+")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (HEADERS | (ONLY_HTTPS if is_secure(request) else {})).items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if not is_secure(request) and not _stays_on_this_machine(request):
            app = PlainTextResponse(_NOT_HTTPS, 403)
        elif request.method not in ("GET", "HEAD") and _is_from_another_site(request):
            app = PlainTextResponse(_FROM_ANOTHER_SITE, 403)
        await app(scope, receive, send_with_headers)


def is_secure(request: Request) -> bool:
    """Uvicorn takes the scheme and the visitor's address from a proxy only if the proxy is on this machine."""
    return bool(request.scope["scheme"] == "https")


def is_this_machine(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def hide_secrets(record: logging.LogRecord) -> bool:
    """A filter for the access log. A secret link is in a path, and a search of the desk may hold a name."""
    if isinstance(record.args, tuple):
        record.args = tuple(_SECRET_IN_PATH.sub(r"\1...", arg) if isinstance(arg, str) else arg for arg in record.args)
    return True


def _stays_on_this_machine(request: Request) -> bool:
    try:
        host = urlsplit("//" + request.headers.get("host", "")).hostname
    except ValueError:
        return False
    return is_this_machine(host) and is_this_machine(request.client and request.client.host)


def _is_from_another_site(request: Request) -> bool:
    """A browser that sends neither header is still stopped by the token in each form."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
