"""One's own password and authenticator app."""

from typing import ClassVar

import segno
from markupsafe import Markup
from starlette.responses import RedirectResponse

from ledger import accounts
from web.desk.fields import Form, Password, Text
from web.desk.forms import refusals_beside
from web.desk.pages.signing_in import ONE_TIME_CODE, NewPassword
from web.desk.routing import desk, page
from web.desk.throttles import TOO_MANY_TRIES, visitor_of
from web.desk.visit import Answer, Visit

PRESENT = {"autocomplete": "current-password"}


class ChangePassword(NewPassword):
    causes: ClassVar = {"wrong-password": "password", "password-length": "new_password"}
    password = Password("Present password", render_kw=PRESENT)


class Authenticator(Form):
    causes: ClassVar = {"wrong-password": "password", "wrong-code": "one_time_code"}
    one_time_code = Text("Code that the app shows", render_kw=ONE_TIME_CODE)
    password = Password("Your password", render_kw=PRESENT)


@page("/account", "use the desk")
def account(visit: Visit) -> Answer:
    return visit.show("account.html", title="My account")


@page("/account/password", "use the desk")
def change_password(visit: Visit) -> Answer:
    form = visit.form(ChangePassword)
    if visit.filled(form) and _may_try(visit, form):
        with refusals_beside(form):
            session = accounts.change_password(visit.ledger, visit.me.id, form.password.data, form.new_password.data)
            return _done(visit, "Your password is changed, and you are signed out everywhere else.", session.token)
    values = {"title": "Change your password", "button": "Change it", "back": desk("account")}
    return visit.show("password.html", form=form, **values)


@page("/account/authenticator", "use the desk")
def add_authenticator(visit: Visit) -> Answer:
    if visit.me.has_authenticator:
        return RedirectResponse(desk("account"), 303)
    form = visit.form(Authenticator)
    # Only a form that is known to be ours may bring its secret back.
    secret = accounts.new_authenticator_secret(visit.typed.get("secret", "") if visit.sent else "")
    if visit.filled(form) and _may_try(visit, form):
        with refusals_beside(form):
            session = accounts.add_authenticator(
                visit.ledger, visit.me.id, form.password.data, secret, form.one_time_code.data
            )
            return _done(visit, "From now on, signing in needs a code from your app.", session.token)
    address = accounts.authenticator_address(secret, visit.me.email or visit.me.name, visit.desk.federation)
    return visit.show(
        "authenticator.html",
        form=form,
        title="Add an authenticator app",
        button="Add it",
        back=desk("account"),
        carried={"secret": secret},
        qr=Markup(segno.make_qr(address).svg_inline(scale=4, light="#fff")),
    )


@page("/account/authenticator/remove", "use the desk")
def remove_authenticator(visit: Visit) -> Answer:
    if not visit.me.has_authenticator:
        return RedirectResponse(desk("account"), 303)
    form = visit.form(Authenticator)
    if visit.filled(form) and _may_try(visit, form):
        with refusals_beside(form):
            accounts.remove_authenticator(visit.ledger, visit.me.id, form.password.data, form.one_time_code.data)
            return _done(visit, "From now on, your password alone signs you in.")
    values = {"title": "Remove your authenticator app", "button": "Remove it", "back": desk("account")}
    return visit.show("form.html", form=form, **values)


def _may_try(visit: Visit, form: Form) -> bool:
    """Someone at a computer that was left signed in must not be able to guess the password here."""
    if not (allowed := visit.desk.throttles.may_try(visitor_of(visit.request), visit.me.id)):
        form.form_errors.append(TOO_MANY_TRIES)
    return allowed


def _done(visit: Visit, note: str, cookie: str | None = None) -> Answer:
    visit.desk.throttles.succeeded(visitor_of(visit.request), visit.me.id)
    return visit.done(desk("account"), note, cookie=cookie)
