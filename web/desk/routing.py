"""The desk's pages, and who may open each. A page cannot be made without naming what it needs."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from starlette.routing import compile_path

from ledger import office
from web import rendering

if TYPE_CHECKING:
    from web.desk.visit import Answer, Visit

ROOT = "/desk"
# In the place of an act, for the few pages that come before signing in.
ANYONE = "anyone"


@dataclass(frozen=True)
class Page:
    path: str
    act: str
    event: Callable[..., str | None] | None
    answer: Callable[..., "Answer"]
    reads_uploads: bool = False

    def allows(self, visit: "Visit", parameters: dict[str, Any]) -> bool:
        if self.act == ANYONE:
            return True
        if not self.event:
            return visit.may(self.act)
        code = self.event(visit, **parameters)
        return (code is not None or visit.is_staff) and visit.may(self.act, code)


def page(
    path: str, act: str, event: Callable[..., str | None] | None = None, *, reads_uploads: bool = False
) -> Callable[[Callable[..., "Answer"]], Page]:
    """Makes a function the page at /desk`path`, for GET and POST. It gets the visit and the path's parameters.

    `act` is a line of the powers table. An organiser must also own the event, which is the path's `{code}`. With other
    parameters, `event(visit, **parameters)` gives the code of the event that they lead to, or None if there is none.
    Pages with `reads_uploads` take turns, because a large file needs much memory.
    """
    if act != ANYONE and act not in office.WHO_MAY:
        raise TypeError(f"{path}: {act!r} is not in the powers table.")
    parameters = compile_path(path)[2]
    if event is None and "code" in parameters:
        event = _code_in_the_path
    if event is None and parameters and act != ANYONE and "organiser" in office.WHO_MAY[act]:
        raise TypeError(f"{path} is open to organisers, so it must say which event it is about.")
    return lambda answer: Page(ROOT + path, act, event, answer, reads_uploads)


@cache
def all_pages() -> list[Page]:
    """Every page in the package `pages`. A fixed part of a path, as in /events/new, comes before a parameter."""
    package = import_module("web.desk.pages")
    modules = [import_module(found.name) for found in pkgutil.walk_packages(package.__path__, "web.desk.pages.")]
    pages = {value for module in modules for value in vars(module).values() if isinstance(value, Page)}
    if len({page.path for page in pages}) < len(pages):
        raise TypeError("Two pages have the same path.")
    return sorted(pages, key=lambda page: ([part.startswith("{") for part in page.path.split("/")], page.path))


def desk(*path: object, **query: object) -> str:
    """An address on the desk, such as desk("events", code, "cancel")."""
    return rendering.link("desk", *path, **query)


def _code_in_the_path(visit: "Visit", code: str, **others: object) -> str:
    return code
