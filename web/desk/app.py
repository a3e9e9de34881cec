"""The desk as an ASGI application, beside the public site."""

from functools import partial
from pathlib import Path

from anyio import CapacityLimiter
from jinja2 import Environment
from starlette.applications import Starlette
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger import overview, titles
from ledger.overview import Ledger
from web import rendering
from web.desk import problems
from web.desk.answering import respond
from web.desk.guard import Guard
from web.desk.remedies import worded
from web.desk.reviews import Reviews
from web.desk.routing import ANYONE, ROOT, Page, all_pages, desk
from web.desk.service import Service
from web.desk.visit import Desk

# The desk has threads of its own, so that the public site keeps answering while the desk waits for the database.
THREADS = 12
THREADS_FOR_UPLOADS = 2


def with_desk(site: Starlette, ledger: Ledger, federation: str, address: str, service: Service) -> ASGIApp:
    """`address` is where people reach the site, such as https://ratings.example.org."""
    reading = site.state.reader.reading
    reviews, norms = Reviews(reading, overview.review), Reviews(reading, titles.recent_uncertified)
    answer = partial(respond, Desk(ledger, federation, address, service, environment(federation), reviews, norms))
    threads, for_uploads = CapacityLimiter(THREADS), CapacityLimiter(THREADS_FOR_UPLOADS)
    pages = [*all_pages(), Page(ROOT + "/{rest:path}", ANYONE, None, lambda visit, rest: problems.no_such_page(visit))]
    routes = [
        Route(page.path, partial(answer, for_uploads if page.reads_uploads else threads, page), methods=["GET", "POST"])
        for page in pages
    ]
    guarded = Guard(Router(routes, redirect_slashes=False))

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and f"{scope['path']}/".startswith(f"{ROOT}/"):
            await guarded({**scope, "path": scope["path"].rstrip("/")}, receive, send)
        else:
            await site(scope, receive, send)

    return either


def environment(federation: str) -> Environment:
    templates = rendering.environment(federation, Path(__file__).parent / "templates")
    templates.filters.update(worded=worded)
    templates.globals.update(desk=desk, vars=vars)
    return templates
