"""From a request to its answer. Here each page gets its checks, so that no page can forget one."""

import logging
import re
import secrets
from dataclasses import replace
from hashlib import sha256

from anyio import CapacityLimiter, to_thread
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response

from ledger import accounts
from ledger.errors import BadFile, NotFound, Refusal, StoreError, Unproven
from web.desk import bodies, problems
from web.desk.bodies import Body, Fault
from web.desk.csrf import has_csrf_token
from web.desk.guard import is_secure
from web.desk.navigation import menu
from web.desk.pages.signing_in import ask_to_sign_in
from web.desk.routing import ANYONE, Page
from web.desk.throttles import visitor_of
from web.desk.visit import Answer, Desk, Done, Notice, Visit

SENT_TWICE = Notice("calm", "This form was sent twice. It was carried out only once.")
STALE_FORM = Fault(
    403,
    "Nothing was done, because this page was opened before you last signed in or out, or the browser refuses cookies. "
    "Check the form, and send it again.",
)
FILES_GONE = Fault(422, "The files that you chose earlier are no longer kept. Choose them again.")
_COOKIE = re.compile("[0-9a-f]{48}")

logger = logging.getLogger("uvicorn.error")


async def respond(desk: Desk, threads: CapacityLimiter, page: Page, request: Request) -> Response:
    # With this prefix a browser takes the cookie only from this very host, over HTTPS.
    name = "__Host-desk" if is_secure(request) else "desk"
    brought = request.cookies.get(name, "")
    visit = Visit(desk, request, brought if _COOKIE.fullmatch(brought) else accounts.new_token())
    body = None
    if request.method == "POST":
        sender = await to_thread.run_sync(_sender, visit, limiter=threads) if bodies.may_have_files(request) else None
        try:
            body = await bodies.read_body(request, lambda: _why_no_files(desk, sender))
        except ClientDisconnect:
            return Response(status_code=400)
    response = await to_thread.run_sync(_response, page, visit, body, limiter=threads)
    if visit.cookie != brought:
        response.set_cookie(name, visit.cookie, secure=is_secure(request), httponly=True, samesite="lax")
    return response


def _sender(visit: Visit) -> str | None:
    """Whose allowance the files count against. While the database is away, they are held for whoever sends them."""
    try:
        person = accounts.signed_in(visit.view, visit.cookie, visit.now)
    except (StoreError, NoFreeConnection):
        return visitor_of(visit.request)
    finally:
        visit.stop_reading()
    return person.id if person else None


def _why_no_files(desk: Desk, sender: str | None) -> Fault | None:
    if sender is None:
        return bodies.NOT_SIGNED_IN
    return None if desk.throttles.may_upload(sender) else bodies.TOO_OFTEN


def _response(page: Page, visit: Visit, body: Body | None) -> Response:
    if body is None:
        visit.typed = visit.desk.unsent.take((visit.cookie, visit.path)) or visit.typed
        _restore_files(visit, {})
        answer = _answer(page, visit)
    else:
        answer = _answer_once(page, visit, body)
    if not isinstance(answer, Done):
        return answer
    visit.cookie = answer.cookie or visit.cookie
    visit.desk.notices.put(visit.cookie, answer.notices)
    return RedirectResponse(answer.address, 303)


def _answer_once(page: Page, visit: Visit, body: Body) -> Answer:
    """The same form again, as after a double click, waits for the first and gets its answer."""
    contents = [sha256(upload.data).digest() for uploads in body.files.values() for upload in uploads]
    key = sha256(repr((visit.cookie, visit.here, body.typed.multi_items(), contents)).encode()).digest()
    with visit.desk.done.turn(key):
        if done := visit.desk.done.get(key):
            return done if done.cookie else replace(done, notices=(SENT_TWICE, *done.notices))
        visit.typed, visit.fault = body.typed, body.fault
        if not visit.fault and not has_csrf_token(visit.cookie, body.typed):
            visit.fault = STALE_FORM
        _restore_files(visit, body.files)
        visit.sent = not visit.fault
        answer = _answer(page, visit)
        if isinstance(answer, Done):
            visit.desk.done.put(key, answer)
            visit.desk.files.take(visit.files_key)
        return answer


def _restore_files(visit: Visit, chosen: bodies.FilesByField) -> None:
    """A browser cannot be given files back, so the desk holds them. Those chosen now replace a field's earlier ones."""
    key = visit.typed.get("kept_files")
    earlier = visit.desk.files.get(key) if key else {}
    if earlier is None and not chosen:
        visit.fault = visit.fault or FILES_GONE
    dropped = visit.typed.getlist("drop_files")
    visit.files = {name: files for name, files in (earlier or {}).items() if name not in dropped} | chosen
    if visit.files and visit.files == earlier:
        visit.files_key = key or ""
    elif visit.files:
        visit.files_key = secrets.token_hex(16)
        visit.desk.files.take(key)
        visit.desk.files.put(visit.files_key, visit.files)


def _answer(page: Page, visit: Visit) -> Answer:
    parameters = visit.request.path_params
    try:
        visit.person = accounts.signed_in(visit.view, visit.cookie, visit.now)
        visit.menu = menu(visit)
        if not visit.path.isprintable() or any(isinstance(part, int) and part >= 2**63 for part in parameters.values()):
            return problems.no_such_page(visit)
        if not visit.person and page.act != ANYONE:
            return ask_to_sign_in(visit)
        if not page.allows(visit, parameters):
            return problems.not_allowed(visit)
        return page.answer(visit, **parameters)
    except (Refusal, BadFile, Unproven) as error:
        return problems.refused(visit, error, 404 if isinstance(error, NotFound) else 422)
    except (StoreError, NoFreeConnection) as error:
        # The cause names files and hosts, so only the operator hears it.
        logger.error("%s", error)
        return problems.database_away(visit, error)
    except Exception:
        logger.exception("The desk failed at %s.", page.path)
        return problems.failed(visit)
    finally:
        visit.stop_reading()
