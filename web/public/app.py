"""The site as an ASGI application."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment

from ledger import __version__
from web import rendering
from web.public import errors, health, templating
from web.public.contact import Contact
from web.public.headers import Guard
from web.public.page_cache import PageCache
from web.public.pages import verify
from web.public.pages.data import data
from web.public.reader import Reader
from web.public.routes import add_routes, html


def create_app(
    reader: Reader,
    federation: str,
    signing_key: Path | None = None,
    has_desk: bool = False,
    address: str | None = None,
    contact: str | None = None,
    alerts: Callable[[], list[str]] = list,
) -> FastAPI:
    """Without an `address`, links take theirs from each request. While there are `alerts`, /health fails."""
    templates = templating.environment(federation)
    # FastAPI's own documentation pages load scripts from another host, so /data stands in for them.
    app = FastAPI(
        title=f"{federation}: ratings",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.reader, app.state.signing_key, app.state.has_desk = reader, signing_key, has_desk
    app.state.address, app.state.contact = address, Contact(contact) if contact else None
    app.add_api_route(health.PATH, health.Health(reader.ledger, alerts).answer, include_in_schema=False)
    add_routes(app, templates, federation)
    error_page = partial(_error_page, templates)
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, error_page)

    @app.get("/data", include_in_schema=False)
    def data_page(request: Request) -> Response:
        with reader.visit() as visit:
            page = data(visit, app.openapi())
        return HTMLResponse(html(templates, "data.html", request, page))

    app.mount("/static", StaticFiles(directory=rendering.FOLDER / "static"))
    app.add_middleware(GZipMiddleware, compresslevel=3)
    settings = f"{federation} {reader.childrens_clubs} {verify.fingerprint(signing_key)} {has_desk} {address} {contact}"
    release = f"{app.version} {rendering.fingerprint()} {settings}"
    app.add_middleware(PageCache, reader=reader, release=release, error_page=error_page)
    app.add_middleware(Guard)
    return app


def _error_page(templates: Environment, request: Request, error: Exception) -> Response:
    problem, headers = errors.problem_of(error), {}
    if problem.status == 405:
        headers["Allow"] = "GET, HEAD"
    if request.scope["path"].split("/")[1:2] == ["api"]:
        return JSONResponse(asdict(problem), problem.status, headers)
    return HTMLResponse(html(templates, "problem.html", request, problem), problem.status, headers)
