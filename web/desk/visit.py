"""One request to the desk, as a page sees it: who is signed in, what they sent, and the ways to answer."""

import re
import secrets
from base64 import b64encode
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from jinja2 import Environment
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ledger import office
from ledger.accounts import Person, Resets
from ledger.office import Action, Decision, Receipt
from ledger.overview import Ledger, Review
from ledger.projections import View
from ledger.titles import FoundNorm
from web.desk.bodies import MEGABYTE, Fault, FilesByField, Typed
from web.desk.csrf import csrf_token
from web.desk.fields import Files, Form
from web.desk.long_work import LongWork
from web.desk.memory import Memory
from web.desk.reviews import Reviews
from web.desk.service import Service
from web.desk.throttles import Throttles
from web.public.headers import COMMON

F = TypeVar("F", bound=Form)
KEPT_FILE_BYTES = 100 * MEGABYTE
_NOT_GIVEN_BACK = ("password", "one_time_code", "secret", "kept_files", "drop_files")


@dataclass(frozen=True)
class Notice:
    kind: Literal["done", "warning", "stop", "calm", "link"]
    text: str


@dataclass(frozen=True)
class Done:
    """The answer to a form that did its work. The browser goes on to `address`, which shows the notices."""

    address: str
    notices: tuple[Notice, ...] = ()
    cookie: str | None = None  # that replaces the browser's


Answer = Response | Done


def _bytes_of(files: FilesByField) -> int:
    return sum(len(upload.data) + 1000 for uploads in files.values() for upload in uploads)


@dataclass(frozen=True)
class Desk:
    """What all visits share."""

    ledger: Ledger
    federation: str
    address: str  # of the site, as configured. Links that leave the desk begin with it.
    service: Service
    templates: Environment
    reviews: Reviews[Review]
    norms: Reviews[list[FoundNorm]]
    throttles: Throttles = field(default_factory=Throttles)
    resets: Resets = field(default_factory=Resets)
    notices: Memory[tuple[Notice, ...]] = field(default_factory=lambda: Memory(2000))  # for a cookie's next page
    done: Memory[Done] = field(default_factory=lambda: Memory(2000))  # by all that the form sent
    unsent: Memory[Typed] = field(default_factory=lambda: Memory(50))  # by cookie and path, after signing in again
    files: Memory[FilesByField] = field(default_factory=lambda: Memory(KEPT_FILE_BYTES, _bytes_of))
    board_reports: Memory[LongWork[Any]] = field(default_factory=lambda: Memory(10))  # by their id


@dataclass
class Visit:
    desk: Desk
    request: Request
    cookie: str
    person: Person | None = None
    sent: bool = False  # whether a form came that may be acted on
    typed: Typed = field(default_factory=Typed)
    files: FilesByField = field(default_factory=dict)
    files_key: str = ""  # under which the desk keeps them for the form's next step
    fault: Fault | None = None  # why a form that came is only shown again
    notices: list[Notice] = field(default_factory=list)
    menu: list[tuple[str, str, bool]] = field(default_factory=list)
    _reading: ExitStack = field(default_factory=ExitStack)
    _view: View | None = None

    @property
    def path(self) -> str:
        return str(self.request.scope["path"])

    @property
    def here(self) -> str:
        """This page's address, with its query."""
        query = self.request.scope["query_string"].decode("ascii", "ignore")
        return quote(self.path) + (f"?{query}" if query else "")

    @property
    def now(self) -> datetime:
        return self.desk.ledger.clock()

    @property
    def me(self) -> Person:
        """The person, on a page that needs someone to be signed in."""
        if self.person is None:
            raise TypeError("Nobody is signed in.")
        return self.person

    @property
    def is_staff(self) -> bool:
        return self.person is not None and self.person.is_staff

    @property
    def view(self) -> View:
        """The ledger, for a short query. A write ends it, so ask for it again afterwards."""
        if self._view is None:
            self._view = self._reading.enter_context(self.desk.ledger.brief_reading())
        return self._view

    def snapshot(self) -> View:
        """The ledger, for a query that may take more than a second. It keeps no writer waiting, and becomes `view`."""
        self.stop_reading()
        self._view = self._reading.enter_context(self.desk.ledger.reading())
        return self._view

    @property
    def ledger(self) -> Ledger:
        """For a function that begins transactions of its own. It ends `view`, for which SQLite's writers would wait."""
        self.stop_reading()
        return self.desk.ledger

    def stop_reading(self) -> None:
        self._view = None
        self._reading.close()

    def may(self, act: str, code: str | None = None) -> bool:
        """Whether the powers table allows it. With a code, an organiser must own that event."""
        return self.person is not None and office.may(self.view.state, self.person.id, act, code)

    def asked(self, name: str) -> str:
        """A parameter of the address, or an empty text."""
        return self.request.query_params.get(name, "").replace("\0", "").strip()

    def write(self, decide: Callable[[Action], Decision], *, dry_run: bool = False) -> Receipt:
        """As the person who is signed in, and with today's date."""
        if not (self.sent or dry_run):
            raise TypeError("Only a form that was sent may change the ledger.")
        if dry_run and self.is_staff:
            # Their previews can take long, as that of a whole membership sheet does.
            with self.ledger.database.snapshot() as snapshot:
                return Ledger(snapshot, self.ledger.clock).write(decide, signed_in=self.me.id, dry_run=True)
        return self.ledger.write(decide, signed_in=self.me.id, dry_run=dry_run)

    def form(self, kind: type[F], /, **first_values: Any) -> F:
        """With what was typed or, when it is first shown, with the values given."""
        typed: Any = self.typed or None
        form = kind(typed, data=first_values)
        for each in form:
            if isinstance(each, Files):
                each.data = self.files.get(each.name, [])
        return form

    def filled(self, form: Form) -> bool:
        """Whether the form was sent, and each field is in order."""
        return self.sent and form.validate()

    def show(self, template: str, status: int = 200, /, **values: Any) -> Response:
        if self.fault and status == 200:
            status = self.fault.status
        elif status == 200 and any(isinstance(value, Form) and value.errors for value in values.values()):
            status = 422
        self.notices[:0] = self.desk.notices.take(self.cookie) or ()
        html = self.desk.templates.get_template(template).render(visit=self, path=self.path, **values)
        return HTMLResponse(html, status)

    def done(self, address: str, *notes: str, warnings: Iterable[str] = (), cookie: str | None = None) -> Done:
        notices = (*(Notice("done", note) for note in notes), *(Notice("warning", text) for text in warnings))
        return Done(address, notices, cookie)

    def to_send_again(self) -> list[tuple[str, str]]:
        """What the form sent, for a page that stands in its place. Secrets are left out."""
        typed = [(name, value) for name, value in self.typed.multi_items() if not name.endswith(_NOT_GIVEN_BACK)]
        return [*typed, ("kept_files", self.files_key)] if self.files else typed

    def hidden(self) -> dict[str, str]:
        """The hidden fields of every form. `form_id` tells a form that is sent twice from one that is opened again."""
        account = self.person.id if self.person else ""
        return {"csrf_token": csrf_token(self.cookie), "form_id": secrets.token_hex(8), "form_of": account}


def download(name: str, data: bytes) -> Response:
    """A file that the browser saves and never shows, whatever it holds."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


def printable(paper: bytes) -> Response:
    """One of the ledger's papers, shown so that the browser can print it. Only its own stylesheet is allowed."""
    style = re.findall(b"<style>(.*?)</style>", paper, re.DOTALL)[0]
    allowed = f"style-src 'sha256-{b64encode(sha256(style).digest()).decode()}'"
    policy = COMMON["Content-Security-Policy"].replace("style-src 'self'", allowed)
    return HTMLResponse(paper, headers={"Content-Security-Policy": policy})
