"""The site as an ASGI application."""

from dataclasses import asdict
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment

from web import errors, rendering
from web.headers import Guard
from web.pages import verify
from web.reader import Reader, Rereading
from web.routes import add_routes, html


def create_app(reader: Reader, federation: str, signing_key: Path | None = None) -> FastAPI:
    templates = rendering.environment(federation)
    # FastAPI's own documentation pages load scripts from another host, so /data stands in for them.
    app = FastAPI(
        title=f"{federation}: ratings",
        version=version("rating-ledger"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.reader, app.state.signing_key = reader, signing_key
    app.router.route_class = Rereading
    add_routes(app, templates, federation)
    _add_error_pages(app, templates)

    @app.get("/data", include_in_schema=False)
    def data(request: Request) -> Response:
        return HTMLResponse(html(templates, "data.html", request, app.openapi()))

    app.mount("/static", StaticFiles(directory=rendering.FOLDER / "static"))
    app.add_middleware(GZipMiddleware, compresslevel=3)
    release = f"{app.version} {rendering.fingerprint()} {federation} {verify.fingerprint(signing_key)}"
    app.add_middleware(Guard, etag=lambda: _etag(reader, release))
    return app


def _etag(reader: Reader, release: str) -> str | None:
    """A page changes with the ledger's head, with the day, and with the site itself."""
    try:
        head = reader.head()
        today = reader.today(head)
    except errors.HANDLED:
        return None  # The page will meet the same fault, and report it.
    return f'"{head[0]}-{sha256(f"{head} {today} {release} {reader.childrens_clubs}".encode()).hexdigest()[:20]}"'


def _add_error_pages(app: FastAPI, templates: Environment) -> None:
    def respond(request: Request, error: Exception) -> Response:
        problem, headers = errors.problem_of(error), {}
        if problem.status == 405:
            headers["Allow"] = "GET, HEAD"
        if request.scope["path"].split("/")[1:2] == ["api"]:
            return JSONResponse(asdict(problem), problem.status, headers)
        return HTMLResponse(html(templates, "problem.html", request, problem), problem.status, headers)

    for kind in errors.HANDLED:
        app.add_exception_handler(kind, respond)
