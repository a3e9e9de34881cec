"""What every request and response passes through: common headers, CORS, HEAD, the scheme, and forms' empty fields."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COMMON = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A cache must ask each time, so that a name that is made private goes at once.
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}
# Any site's script may read the JSON, which is the same for everyone. No page and no part of the desk has these.
CROSS_ORIGIN = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}
# A browser asks first, before a script's request with a header of its own, such as If-None-Match.
PREFLIGHT = {"Access-Control-Allow-Methods": "GET, HEAD", "Access-Control-Allow-Headers": "*"}
_JSON = re.compile(r"/api(/.*)?|/lists/[^/]+/download\.json", re.DOTALL)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        is_json = bool(_JSON.fullmatch(scope["path"]))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(COMMON | CROSS_ORIGIN if is_json else COMMON)
            await send(message)

        if is_json and scope["method"] == "OPTIONS":
            return await Response(status_code=204, headers=PREFLIGHT)(scope, receive, send_with_headers)

        plain = {
            # The server itself leaves the body out of its answer to HEAD.
            "method": "GET" if scope["method"] == "HEAD" else scope["method"],
            "scheme": _scheme(scope),
            "query_string": _filled(scope["query_string"]),
        }
        return await self._app({**scope, **plain}, receive, send_with_headers)


def _scheme(scope: Scope) -> str:
    """Any proxy is believed. Like `Host`, its header changes only the addresses in the sender's own answer."""
    forwarded = Headers(scope=scope).get("x-forwarded-proto", "").partition(",")[0].strip().lower()
    return "https" if forwarded == "https" else str(scope["scheme"])


def _filled(query: bytes) -> bytes:
    """A form sends its empty fields too, and they mean nothing."""
    return b"&".join(pair for pair in query.split(b"&") if pair.partition(b"=")[2])
