"""The token in each form, which shows that the form came from a page that this browser was given."""

from typing import Any

import wtforms
from wtforms.csrf.session import SessionCSRF

from web.desk.bodies import Typed


class _Token(wtforms.Form):
    csrf_token: Any

    class Meta:
        csrf = True
        csrf_class = SessionCSRF
        csrf_time_limit = None  # It ends with the cookie from which it is made.


def csrf_token(cookie: str) -> str:
    return str(_form(cookie, None).csrf_token.current_token)


def has_csrf_token(cookie: str, typed: Typed) -> bool:
    return _form(cookie, typed).validate()


def _form(cookie: str, typed: Any) -> _Token:
    return _Token(typed, meta={"csrf_secret": cookie.encode(), "csrf_context": {"csrf": "desk"}})
