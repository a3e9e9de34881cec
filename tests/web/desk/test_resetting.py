"""A new password by mail. The letters are caught here, and the service's tests send them through a real server."""

from contextlib import ExitStack
from datetime import timedelta

import pyotp
import pytest

from ledger import accounts
from tests.web.desk.browsing import checked
from tests.web.desk.support import PASSWORD, OpenDesk
from web.desk.service import Service

NEW = "another invented password"


@pytest.fixture
def letters():
    return []


@pytest.fixture
def mailing(desk, letters):
    with ExitStack() as stack:
        yield OpenDesk(desk.office, stack, Service(mail_link=letters.append))


def ask(desk, who, address="203.0.113.1"):
    return desk.client(address=address).open("/desk").follow("Ask for a new password").send(email=f"{who}@Example.org")


def choose(client, letter, password=NEW):
    return client.send(letter.link, new_password=password, repeated_password=password)


def test_a_link_sets_the_password_once_and_ends_every_session(mailing, letters):
    earlier, client = mailing.client("organiser"), mailing.client()
    for _ in range(5):
        client.sign_in("organiser", "a forgotten password")
    ask(mailing, "organiser")
    [letter] = letters
    assert letter.address == "organiser@example.org" and earlier.is_signed_in
    assert list(choose(client, letter, "short").errors) == ["new_password"]
    assert "Sign in with it" in choose(client, letter).notices
    assert not (earlier.is_signed_in or client.sign_in("organiser").client.is_signed_in)
    assert client.sign_in("organiser", NEW).client.is_signed_in
    assert "does not work" in mailing.client().open(letter.link, 404).text


def test_the_answer_does_not_tell_whether_an_address_is_known(mailing, letters):
    mailing.write("officer", lambda action: accounts.disable(action, mailing.id("other")))
    mailing.client("officer").send("/desk/people/invite", name="New Invented", email="new@example.org")
    letters.clear()
    answers = set()
    for number, who in enumerate(("organiser", "nobody", "other", "new")):
        pages = [ask(mailing, who, f"203.0.113.{number}") for _ in range(4)]
        answers.add(tuple((page.status, page.text.replace(f"{who}@", "")) for page in pages))
    assert [[status for status, _ in answer] for answer in answers] == [[200, 200, 200, 429]]
    assert [letter.address for letter in letters] == 3 * ["organiser@example.org"]


def test_one_visitor_cannot_ask_for_many_addresses(mailing):
    assert [ask(mailing, f"someone{number}").status for number in range(11)] == [*10 * [200], 429]


ENDINGS = {
    "an hour": lambda desk: setattr(desk.office, "now", desk.office.now + timedelta(hours=1)),
    "a newer link": lambda desk: ask(desk, "officer"),
    "a new password": lambda desk: accounts.change_password(desk.ledger, desk.id("officer"), PASSWORD, NEW),
    "a new address": lambda desk: desk.client("chairman").send(
        f"/desk/people/{desk.id('officer')}/invite", email="new@example.org"
    ),
    "dismissal": lambda desk: desk.client("chairman").send("/desk/people/dismiss", name="Invented Officer"),
    "erasure": lambda desk: desk.office.run("account", "erase", "officer@example.org", "--by", "Invented Chair"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_ends(mailing, letters, ending):
    ask(mailing, "officer")
    form = mailing.client().open(letters[0].link)
    ENDINGS[ending](mailing)
    assert form.send(new_password=NEW, repeated_password=NEW).status == 404


def test_a_mailbox_alone_does_not_get_past_the_authenticator_app(mailing, letters):
    app, client = pyotp.TOTP(pyotp.random_base32()), mailing.client()
    accounts.add_authenticator(mailing.ledger, mailing.id("officer"), PASSWORD, app.secret, app.at(mailing.office.now))
    ask(mailing, "officer")
    choose(client, letters[0])
    assert not client.is_signed_in and not client.sign_in("officer", NEW).client.is_signed_in
    mailing.office.now += timedelta(minutes=1)
    assert client.sign_in("officer", NEW, one_time_code=app.at(mailing.office.now)).client.is_signed_in


def test_without_a_mail_server_the_officer_is_asked(desk):
    assert "Ask for a new password" not in desk.client().open("/desk").text
    assert "ask the rating officer" in desk.client().open("/desk/reset", 404).text


def test_in_a_browser(mailing, letters, browse):
    tab = browse(mailing)
    tab.goto("/desk")
    tab.get_by_role("link", name="Ask for a new password").click()
    checked(tab)
    tab.get_by_label("Email address").fill("organiser@example.org")
    tab.get_by_role("button", name="Send the link").click()
    assert "a link is on its way" in checked(tab)
    tab.goto(letters[0].link)
    assert "signs you out everywhere" in checked(tab)
