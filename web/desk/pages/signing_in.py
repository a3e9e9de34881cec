"""Signing in and out, and accepting an invitation."""

from typing import ClassVar
from urllib.parse import unquote, urlencode

from starlette.responses import RedirectResponse, Response
from wtforms.validators import EqualTo

from ledger import accounts
from web.desk import bodies
from web.desk.fields import Email, Form, Password, Text
from web.desk.forms import refusals_beside
from web.desk.routing import ANYONE, ROOT, desk, page
from web.desk.throttles import TOO_MANY_TRIES, visitor_of
from web.desk.visit import Answer, Done, Notice, Visit

NOT_YET_SENT = Notice("warning", "Your form has not been recorded yet. Check it, choose any files again, and send it.")
ONE_TIME_CODE = {"autocomplete": "one-time-code", "inputmode": "numeric"}


class SignIn(Form):
    email = Email("Email address", render_kw={"autocomplete": "username"})
    password = Password("Password", render_kw={"autocomplete": "current-password"})
    one_time_code = Text(
        "Code from your authenticator app", "Only if you have added one.", optional=True, render_kw=ONE_TIME_CODE
    )


class NewPassword(Form):
    causes: ClassVar = {"password-length": "new_password"}
    new_password = Password(
        "New password",
        f"At least {accounts.SHORTEST_PASSWORD} characters, of any kind.",
        render_kw={"autocomplete": "new-password"},
    )
    repeated_password = Password(
        "New password again",
        validators=[EqualTo("new_password", "The two passwords differ. Type both again.")],
        render_kw={"autocomplete": "new-password"},
    )


def ask_to_sign_in(visit: Visit, status: int = 401) -> Response:
    """In the place of the page that was asked for. A form that was sent to it goes along, in a hidden field."""
    unsent = urlencode(visit.to_send_again()) if visit.typed.get("form_of") else ""
    return _sign_in_page(visit, SignIn(), status, visit.here, unsent)


@page("/sign-in", ANYONE)
def sign_in(visit: Visit) -> Answer:
    form, then, unsent = visit.form(SignIn), _on_the_desk(visit.typed.get("then", "")), visit.typed.get("unsent", "")
    if visit.person and not visit.typed:
        return RedirectResponse(ROOT, 303)
    if visit.filled(form):
        visitor, email = visitor_of(visit.request), accounts.email_key(form.email.data)
        if not visit.desk.throttles.may_try(visitor, email):
            form.form_errors.append(TOO_MANY_TRIES)
            return _sign_in_page(visit, form, 429, then, unsent)
        with refusals_beside(form):
            session = accounts.sign_in(visit.ledger, email, form.password.data, form.one_time_code.data, visit.cookie)
            visit.desk.throttles.succeeded(visitor, email)
            typed = bodies.decoded(unsent)
            # On a shared computer, the next to sign in may be someone else.
            if typed.get("form_of") != session.account:
                return Done(then, cookie=session.token)
            visit.desk.unsent.put((session.token, unquote(then.partition("?")[0])), typed)
            return Done(then, (NOT_YET_SENT,), session.token)
    return _sign_in_page(visit, form, 200, then, unsent)


@page("/sign-out", ANYONE)
def sign_out(visit: Visit) -> Answer:
    form = visit.form(Form)
    if visit.filled(form):
        accounts.sign_out(visit.ledger, visit.cookie)
        return visit.done(ROOT, "You are signed out.", cookie=accounts.new_token())
    return visit.show("form.html", form=form, title="Sign out", button="Sign out")


@page("/invitation/{token}", ANYONE)
def accept_invitation(visit: Visit, token: str) -> Answer:
    """Opening the link uses nothing up, because mail programs open links to check them."""
    if not visit.desk.throttles.may_open_a_link(visitor_of(visit.request)):
        return visit.show("problem.html", 429, title="Please wait", said=TOO_MANY_TRIES, again=False)
    invited, form = accounts.invited(visit.view, token, visit.now), visit.form(NewPassword)
    if visit.filled(form):
        with refusals_beside(form):
            session = accounts.accept(visit.ledger, token, form.new_password.data, visit.cookie)
            welcome = f"Your password is set. Next time, sign in with it and {invited.email}."
            return visit.done(ROOT, welcome, cookie=session.token)
    values = {"title": "Choose your password", "button": "Save it and sign in"}
    return visit.show("invitation.html", form=form, invited=invited, **values)


def _sign_in_page(visit: Visit, form: SignIn, status: int, then: str, unsent: str) -> Response:
    form.one_time_code.data = None
    return visit.show(
        "sign_in.html",
        status,
        form=form,
        title="Sign in to the desk",
        button="Sign in",
        action=desk("sign-in"),
        carried={"then": then, "unsent": unsent},
    )


def _on_the_desk(address: str) -> str:
    """Signing in never leads to another site."""
    return address if address.startswith(f"{ROOT}/") and address.isascii() and address.isprintable() else ROOT
