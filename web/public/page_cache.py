"""The cache of finished pages, and the ETags with which a browser keeps its own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from web.public import errors, health
from web.public.reader import Reader, Version
from web.public.routes import is_file

CACHE_BYTES = 64 * 2**20
BYTES_BESIDE_THE_BODY = 2000  # an allowance for a page's headers and bookkeeping
# Other visitors wait their turn. Files have a queue of their own, because they take the most time and memory.
PAGES_AT_ONCE, FILES_AT_ONCE = 8, 1


class FinishedPage(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    size: int


class PageCache:
    """Keeps the pages of one version of the ledger. Every request first asks which version that is now."""

    def __init__(
        self, app: ASGIApp, reader: Reader, release: str, error_page: Callable[[Request, Exception], Response]
    ) -> None:
        self._app, self._reader, self._release, self._error_page = app, reader, release, error_page
        self._version: Version | None = None
        self._pages = LRUCache[tuple[object, ...], FinishedPage](CACHE_BYTES, getsizeof=lambda page: page.size)
        self._page_turns, self._file_turns = asyncio.Semaphore(PAGES_AT_ONCE), asyncio.Semaphore(FILES_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Static files have ETags of their own, and health depends on more than the ledger's version.
        if scope.get("method") != "GET" or scope["path"].startswith("/static/") or scope["path"] == health.PATH:
            return await self._app(scope, receive, send)
        try:
            version = await self._reader.version()
        except errors.HANDLED as error:
            return await self._error_page(Request(scope), error)(scope, receive, send)
        if version != self._version:
            self._version = version
            self._pages.clear()
        status, headers, body, _ = await self._page(version, scope, receive)
        if status == 200:
            tag = f'"{sha256(f"{version} {self._release}".encode()).hexdigest()[:20]}"'
            if _is_held(tag, scope):
                status, headers, body = 304, [], b""
            headers = [*headers, (b"etag", f"W/{tag}".encode())]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body})

    async def _page(self, version: Version, scope: Scope, receive: Receive) -> FinishedPage:
        asked = Headers(scope=scope)
        address = scope["scheme"], asked.get("host"), scope["raw_path"], scope["query_string"]
        key = version, address, "gzip" in asked.get("accept-encoding", "")
        if page := self._pages.get(key):
            return page
        async with self._file_turns if is_file(scope["path"]) else self._page_turns:
            # A visitor ahead in the queue may have asked for the same page.
            page = self._pages.get(key) or await self._finished(scope, receive, len(str(address)))
        if page.status == 200 and version == self._version:
            with suppress(ValueError):  # the page is larger than the whole cache
                self._pages[key] = page
        return page

    async def _finished(self, scope: Scope, receive: Receive, address_bytes: int) -> FinishedPage:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        start, body = messages[0], b"".join(message.get("body", b"") for message in messages)
        return FinishedPage(start["status"], start["headers"], body, len(body) + address_bytes + BYTES_BESIDE_THE_BODY)


def _is_held(tag: str, scope: Scope) -> bool:
    held = {part.strip().removeprefix("W/") for part in Headers(scope=scope).get("if-none-match", "").split(",")}
    return not held.isdisjoint({tag, "*"})
