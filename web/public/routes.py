"""The addresses. Each page is served twice, as HTML and under /api as JSON, from one public answer."""

from collections.abc import Callable
from inspect import Signature, signature
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment
from starlette.datastructures import URL
from starlette.routing import compile_path

from ledger.common.plain import plain
from ledger.lists import find_list
from web.public import ical
from web.public.errors import ErrorAnswer
from web.public.pages import (
    calculation,
    calendar,
    clubs,
    corrections,
    games,
    home,
    lists,
    players,
    rules,
    search,
    series,
    tournaments,
    verify,
)
from web.public.parameters import ListDate, ListDateOrLatest
from web.public.privacy import public
from web.public.schema import public_type

Page = Callable[..., object]
Respond = Callable[[Request, Any], Response]

PAGES: dict[str, tuple[Page, str]] = {
    "/": (home.home, "home.html"),
    "/calendar": (calendar.calendar, "calendar.html"),
    "/lists": (lists.archive, "archive.html"),
    "/lists/{date}": (lists.rating_list, "list.html"),
    "/lists/{date}/corrections": (corrections.corrections, "corrections.html"),
    "/lists/{date}/reissue": (corrections.reissued, "reissue.html"),
    "/players": (search.search, "search.html"),
    "/players/{id}": (players.player, "player.html"),
    "/players/{id}/games": (games.games, "games.html"),
    "/players/{id}/lists/{date}": (calculation.calculation, "calculation.html"),
    "/clubs": (clubs.clubs, "clubs.html"),
    "/clubs/{name:path}": (clubs.club, "club.html"),
    "/tournaments/{code}": (tournaments.tournament, "tournament.html"),
    "/tournaments/{code}/{section}": (tournaments.section, "tournament.html"),
    "/series": (series.every_series, "all_series.html"),
    "/series/{name:path}": (series.series, "series.html"),
    "/rules": (rules.rules, "rules.html"),
    "/verify": (verify.verify, "verify.html"),
}
FILES: dict[str, Page] = {
    "/lists/{date}/download.{kind}": lists.download,
    "/lists/{date}/bulletin.txt": verify.one_bulletin,
    "/clubs/{name:path}/download.{kind}": clubs.download_club,
    "/verify/history": verify.history,
    "/verify/checker.pyz": verify.checker,
    "/verify/bulletins.txt": verify.digests,
}
_FILE_PATTERNS = [compile_path(path)[0] for path in FILES]
PROBLEMS: dict[int | str, dict[str, Any]] = {status: {"model": ErrorAnswer} for status in (404, 422, 503)}


def add_routes(app: FastAPI, templates: Environment, federation: str) -> None:
    def add(path: str, page: Page, respond: Respond, **options: Any) -> None:
        endpoint = _endpoint(page, respond)
        app.add_api_route(path, endpoint, name=page.__name__, description=page.__doc__, responses=PROBLEMS, **options)

    def as_calendar(request: Request, feed: Any) -> Response:
        return Response(ical.calendar_file(feed, federation, str(_site(request))), media_type="text/calendar")

    # The files come first, because a club's name would take in the rest of their path.
    for path, page in FILES.items():
        add(path, page, _as_file, response_class=Response)
    for path, (page, template) in PAGES.items():
        add(path, page, _as_html(templates, template), include_in_schema=False)
        add(f"/api{path}".rstrip("/"), page, _as_json, response_model=public_type(signature(page).return_annotation))
    add("/calendar.ics", calendar.feed, as_calendar, response_class=Response)
    # Only a site that signs has this one.
    add("/verify/public-key.pub", verify.public_key, _as_file, include_in_schema=False)


def is_file(path: str) -> bool:
    return any(pattern.match(path) for pattern in _FILE_PATTERNS)


def _endpoint(page: Page, respond: Respond) -> Callable[..., Response]:
    """The only way from a page to a response, and so the one place where `public` is applied."""

    # The visit is not a dependency, because FastAPI runs each dependency in a thread of its own.
    def endpoint(request: Request, **asked: Any) -> Response:
        with request.app.state.reader.visit() as visit:
            if asked.get("date") == "latest":
                asked["date"] = find_list(visit.view.state, asked["pool"]).date
            answer = public(visit, page(visit, **asked))
        return respond(request, answer)

    # FastAPI finds the address's parameters in the signature. They are the page's, after its `visit`.
    request, _ = signature(endpoint).parameters.values()
    _, *parameters = signature(page).parameters.values()
    parameters = [p.replace(annotation=ListDateOrLatest) if p.annotation == ListDate else p for p in parameters]
    endpoint.__signature__ = Signature([request, *parameters])  # type: ignore[attr-defined]
    return endpoint


def _as_html(templates: Environment, name: str) -> Respond:
    return lambda request, answer: HTMLResponse(html(templates, name, request, answer))


def html(templates: Environment, name: str, request: Request, answer: object) -> str:
    path, asked = request.scope["raw_path"].decode("latin-1"), dict(request.query_params)
    about_the_site = {
        "site": _site(request),
        "has_desk": request.app.state.has_desk,
        "contact": request.app.state.contact,
    }
    return templates.get_template(name).render(page=answer, path=path, asked=asked, **about_the_site)


def _site(request: Request) -> URL:
    return URL(f"{address}/") if (address := request.app.state.address) else request.base_url


def _as_json(request: Request, answer: Any) -> Response:
    return JSONResponse(plain(answer))


def _as_file(request: Request, file: Any) -> Response:
    # A club's name may be in any alphabet, and a header holds only ASCII (RFC 6266).
    name = f'filename="{file["name"]}"' if file["name"].isascii() else f"filename*=utf-8''{quote(file['name'])}"
    headers = {"Content-Disposition": f"attachment; {name}"}
    return Response(file["content"], media_type=file["media_type"], headers=headers)
