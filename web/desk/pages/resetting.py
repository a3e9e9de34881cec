"""A new password by mail, where the service has a mail server."""

from ledger import accounts, notices
from ledger.errors import NotFound
from web.desk.fields import Email, Form
from web.desk.forms import refusals_beside
from web.desk.pages.signing_in import NewPassword
from web.desk.routing import ANYONE, ROOT, page
from web.desk.throttles import TOO_MANY_RESETS, TOO_MANY_TRIES, visitor_of
from web.desk.visit import Answer, Visit


class WhoseAccount(Form):
    email = Email("Email address", "The one that you sign in with.", render_kw={"autocomplete": "username"})


@page("/reset", ANYONE)
def ask_for_link(visit: Visit) -> Answer:
    """The answer is the same whether or not the address is known."""
    if not (mail_link := visit.desk.service.mail_link):
        raise NotFound("This desk sends no mail. For a new password, ask the rating officer for an invitation.")
    form, status = visit.form(WhoseAccount), 200
    if visit.filled(form):
        email, reset = accounts.email_key(form.email.data), accounts.Reset(visit.now)
        if visit.desk.throttles.may_ask_for_reset(visitor_of(visit.request), email):
            if visit.desk.resets.ask(visit.view, email, reset):
                mail_link(notices.reset_letter(reset, email))
            return visit.done(
                ROOT,
                f"If {email} belongs to an account in use, a link is on its way there. If none arrives, look in the "
                "spam folder, and then ask the rating officer for an invitation.",
            )
        form.form_errors.append(TOO_MANY_RESETS)
        status = 429
    return visit.show(
        "form.html",
        status,
        form=form,
        title="Ask for a new password",
        intro="You get a link by mail, with which you choose one.",
        button="Send the link",
        back=ROOT,
    )


@page("/reset/{token}", ANYONE)
def choose_password(visit: Visit, token: str) -> Answer:
    """Opening the link uses nothing up, because mail programs open links to check them."""
    visitor = visitor_of(visit.request)
    if not visit.desk.throttles.may_open_a_link(visitor):
        return visit.show("problem.html", 429, title="Please wait", said=TOO_MANY_TRIES, again=False)
    holder, form = visit.desk.resets.holder(visit.view, token, visit.now), visit.form(NewPassword)
    if visit.filled(form):
        with refusals_beside(form):
            visit.desk.resets.set_password(visit.ledger, token, form.new_password.data)
            visit.desk.throttles.succeeded(visitor, holder.email or "")
            return visit.done(ROOT, "Your password is set. Sign in with it.")
    return visit.show("reset.html", form=form, invited=holder, title="Choose a new password", button="Save it")
