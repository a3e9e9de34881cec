"""What every request and response passes through: security headers, ETags, HEAD, and forms' empty fields."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECURITY = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A cache must ask each time, so that a name that is made private goes at once.
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, etag: Callable[[], str | None]) -> None:
        self._app, self._etag = app, etag

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        reads = scope["method"] in ("GET", "HEAD")
        # Taken before the page is read, so a tag may be older than its page but never newer.
        # Static files have tags of their own.
        tag = await run_in_threadpool(self._etag) if reads and not scope["path"].startswith("/static/") else None

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SECURITY)
                if tag and message["status"] in (200, 304):
                    headers["ETag"] = f"W/{tag}"
            await send(message)

        held = [part.strip().removeprefix("W/") for part in Headers(scope=scope).get("if-none-match", "").split(",")]
        app = Response(status_code=304) if tag in held else self._app
        # The server itself leaves the body out of its answer to HEAD.
        plain = {"method": "GET" if reads else scope["method"], "query_string": _filled(scope["query_string"])}
        return await app({**scope, **plain}, receive, send_with_headers)


def _filled(query: bytes) -> bytes:
    """A form sends its empty fields too, and they mean nothing."""
    return b"&".join(pair for pair in query.split(b"&") if pair.partition(b"=")[2])
