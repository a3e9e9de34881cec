"""Invitations, passwords, sessions, cookies and connections."""

import logging
from datetime import timedelta
from pathlib import Path

import pyotp
import pytest

from ledger import accounts
from ledger.accounts import passwords
from ledger.errors import NotFound
from tests.web.desk.support import PASSWORD, SITE, Page
from web.desk.guard import hide_secrets

CHAIR = ("--by", "Invented Chair")
REAL_HASHER = passwords.HASHER
NEW = "another invented password"
TWICE = {"new_password": NEW, "repeated_password": NEW}


def invite(desk, who="new", name="Nia Invented", role="organiser"):
    return desk.office.read(
        "account", "invite", f"{who}@example.org", "--name", name, "--role", role, "--address", SITE, *CHAIR
    )["link"]


def add_authenticator(desk, client):
    page = client.open("/desk/account/authenticator")
    app = pyotp.TOTP(page.values()["secret"])
    assert "needs a code" in page.send(one_time_code=app.at(desk.office.now), password=PASSWORD).notices
    desk.office.now += timedelta(seconds=30)
    return app


def test_the_first_invitation_lets_the_first_chairman_in(either, desk_of):
    assert either.read("account", "list")["accounts"] == []
    link = either.read("account", "invite", "First@Example.org", "--name", "Invented Chair", "--role", "chairman")
    assert link["link"].startswith("http://127.0.0.1:8000/desk/invitation/")
    assert [one["role"] for one in either.read("officer", "list")["officers"]] == ["chairman"]
    either.run("account", "disable", "first@example.org", *CHAIR)
    desk = desk_of(either)
    client = desk.client()
    assert "Your password is set" in client.send(invite(desk), **TWICE).notices
    client.send("/desk", "Sign out")
    assert not client.is_signed_in
    client.sign_in("new", NEW)
    assert client.is_signed_in
    assert either.read("audit", "verify")["ok"]


def test_a_link_works_once_and_opening_it_uses_nothing_up(desk):
    link, late = invite(desk), desk.client()
    opened = late.open(link)
    desk.client().send(link, **TWICE)
    assert opened.send(new_password=PASSWORD, repeated_password=PASSWORD).status == 404
    assert "does not work" in late.open(link, 404).text and not late.is_signed_in


def test_a_link_lasts_a_week_and_a_new_one_replaces_it(desk):
    first, second = invite(desk), invite(desk)
    desk.client().open(first, 404)
    desk.office.now += timedelta(days=7, seconds=-1)
    desk.client().open(second)
    desk.office.now += timedelta(seconds=1)
    desk.client().open(second, 404)


def test_a_link_ends_with_the_power_of_whoever_made_it(desk):
    made = desk.client("officer").send("/desk/people/invite", name="Nia Invented", email="new@example.org")
    link = made.html.select_one("#invitation").text
    desk.client().open(link)
    desk.office.run("officer", "dismiss", "Invented Officer", *CHAIR)
    desk.client().open(link, 404)


def test_a_link_has_the_configured_address_and_is_shown_once(desk):
    client = desk.client("officer", site="https://another.example")
    made = client.send("/desk/people/invite", name="Nia Invented", email="new@example.org")
    assert made.html.select_one("#invitation").text.startswith(f"{SITE}/desk/invitation/")
    assert not client.open(made.path).html.select("#invitation")


def test_only_hashes_are_stored_and_no_export_holds_them(desk, tmp_path):
    secrets = [invite(desk).rpartition("/")[2], desk.session("officer"), PASSWORD]
    stored = Path(desk.office.db).read_bytes()
    assert b"$argon2id$" in stored and not any(secret.encode() in stored for secret in secrets)
    desk.office.run("audit", "export", tmp_path / "log.jsonl")
    exported = (tmp_path / "log.jsonl").read_text()
    assert "argon2" not in exported and "@example.org" not in exported
    assert (REAL_HASHER.memory_cost, REAL_HASHER.time_cost) >= (19 * 1024, 2)


@pytest.mark.parametrize("path", ["/desk/invitation/f00d", "//Desk/Invitation/f00d", "/desk/players?q=f00d"])
def test_the_access_log_has_no_link(path):
    record = logging.makeLogRecord({"msg": "%s %s %d", "args": ("GET", path, 200)})
    assert hide_secrets(record) and record.getMessage() == f"GET {path.removesuffix('f00d').removesuffix('q=')}... 200"


def test_a_password_needs_length_and_nothing_else(desk):
    link, client = invite(desk), desk.client()
    assert "has 11" in client.send(link, new_password="a" * 11, repeated_password="a" * 11).errors["new_password"]
    differing = client.send(link, new_password=NEW, repeated_password=PASSWORD)
    assert list(differing.errors) == ["repeated_password"] and NEW not in differing.response.text
    client.send(link, new_password="é" * 12, repeated_password="é" * 12)
    assert desk.client().sign_in("new", "e\u0301" * 12).client.is_signed_in


def test_a_failure_does_not_tell_whether_the_address_is_known(desk, monkeypatch):
    invite(desk)
    desk.office.run("account", "disable", "other@example.org", *CHAIR)
    add_authenticator(desk, desk.client("chairman"))
    checks, real = [], type(passwords.HASHER).verify
    monkeypatch.setattr(type(passwords.HASHER), "verify", lambda *given: checks.append(1) or real(*given))
    tries = [("officer", NEW), ("nobody", NEW), ("new", NEW), ("other", PASSWORD), ("chairman", PASSWORD)]
    pages = [desk.client().sign_in(*each) for each in tries]
    assert len({(page.status, page.text) for page in pages}) == 1 and pages[0].status == 422
    assert len(checks) == len(tries)


@pytest.mark.parametrize("who", ["officer", "nobody"])
def test_guessing_is_stopped_without_locking_the_owner_out(desk, who):
    guesser = desk.client()
    assert [guesser.sign_in(who, f"guess {n}").status for n in range(6)] == [422] * 5 + [429]
    assert guesser.sign_in(who.upper()).status == 429
    assert desk.client(address="203.0.113.2").sign_in("officer").client.is_signed_in


def test_guessing_is_stopped_from_many_addresses_and_at_many_accounts(desk):
    statuses = [desk.client(address=f"203.0.113.{n}").sign_in("officer", NEW).status for n in range(26)]
    assert statuses == [422] * 25 + [429]
    statuses = [desk.client(address=f"2001:db8::{n}").sign_in(f"guess{n}").status for n in range(51)]
    assert statuses == [422] * 50 + [429]


def test_guessing_links_and_the_present_password_is_stopped(desk):
    client = desk.client("officer")
    assert [client.open(f"/desk/invitation/{n}", None).status for n in range(51)] == [404] * 50 + [429]
    for _ in range(5):
        assert list(client.send("/desk/account/password", password=NEW, **TWICE).errors) == ["password"]
    assert "too many tries" in client.send("/desk/account/password", password=PASSWORD, **TWICE).notices


def test_a_code_is_needed_and_works_once(desk):
    elsewhere, client = desk.client("officer"), desk.client("officer")
    first = client.open("/desk/account/authenticator")
    refused = first.send(one_time_code="12345", password=PASSWORD)
    assert list(refused.errors) == ["one_time_code"] and refused.values()["secret"] == first.values()["secret"]
    app = add_authenticator(desk, client)
    assert (client.is_signed_in, elsewhere.is_signed_in) == (True, False)
    code, old = app.at(desk.office.now), app.at(desk.office.now - timedelta(minutes=2))
    tries = ["", old, f"{code[:3]} {code[3:]}", code]
    signed_in = [desk.client().sign_in("officer", one_time_code=each).client.is_signed_in for each in tries]
    assert signed_in == [False, False, True, False]
    assert client.send("/desk/account/authenticator/remove", one_time_code=old, password=PASSWORD).errors
    client.send("/desk/account/authenticator/remove", one_time_code=code, password=PASSWORD)
    assert desk.client().sign_in("officer").client.is_signed_in


def test_a_new_invitation_is_the_way_back_in_without_the_phone(desk):
    client = desk.client("officer")
    add_authenticator(desk, client)
    page = desk.client().open(invite(desk, "officer", "Invented Officer", "officer"))
    assert "removes your authenticator" in page.notices and client.is_signed_in
    page.send(**TWICE)
    assert not client.is_signed_in
    assert [desk.client().sign_in("officer", each).client.is_signed_in for each in (PASSWORD, NEW)] == [False, True]


def test_a_session_ends_after_twelve_hours(desk):
    client = desk.client("organiser")
    desk.office.now += timedelta(hours=12, seconds=-1)
    assert client.is_signed_in
    desk.office.now += timedelta(seconds=1)
    assert not client.is_signed_in


@pytest.mark.parametrize("end", ["sign-out", "password", "dismissal", "disabling", "erasure"])
def test_a_session_ends_on_the_server_and_never_comes_back(desk, end):
    client, copy = desk.client("officer"), desk.client()
    copy.http.cookies.update(client.http.cookies)
    assert copy.is_signed_in
    match end:
        case "sign-out":
            client.send("/desk", "Sign out")
        case "password":
            assert client.send("/desk/account/password", password=PASSWORD, **TWICE).client.is_signed_in
        case "dismissal":
            desk.office.run("officer", "dismiss", "Invented Officer", *CHAIR)
            assert not copy.is_signed_in
            desk.office.run("officer", "appoint", "Invented Officer", "--role", "officer", *CHAIR)
        case _:
            desk.office.run("account", "erase" if end == "erasure" else "disable", "officer@example.org", *CHAIR)
    assert not copy.is_signed_in
    invite(desk, "officer", "Invented Officer", "officer")
    assert not copy.is_signed_in
    assert desk.client().sign_in("officer").client.is_signed_in == (end == "sign-out")


def test_signing_in_gives_a_new_cookie_with_every_protection(desk):
    client = desk.client()
    before = client.open("/desk").response.cookies["__Host-desk"]
    answer = client.sign_in("officer").response.history[0]
    value, *attributes = answer.headers["set-cookie"].split("; ")
    assert before not in value and set(attributes) == {"HttpOnly", "Path=/", "SameSite=lax", "Secure"}
    assert "max-age" in answer.headers["strict-transport-security"]
    with desk.ledger.brief_reading() as view:
        assert accounts.signed_in(view, before, desk.office.now) is None
        with pytest.raises(NotFound):
            accounts.invited(view, value.partition("=")[2], desk.office.now)


@pytest.mark.parametrize(
    ("site", "visitor", "status"),
    [
        ("http://localhost:8000", "127.0.0.1", 200),
        ("http://127.0.0.1", "::1", 200),
        ("http://ratings.example", "203.0.113.1", 403),
        ("http://ratings.example", "127.0.0.1", 403),
        ("http://localhost", "203.0.113.1", 403),
    ],
)
def test_plain_http_is_for_this_machine_only(desk, site, visitor, status):
    http = desk.client(site=site, address=visitor).http
    answer = http.get("/desk", headers={"X-Forwarded-Proto": "https"})
    assert (answer.status_code, "set-cookie" in answer.headers) == (status, status == 200)
    assert http.get("/rules").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://a.example"},
        {"Origin": "null"},
    ],
)
def test_a_form_from_another_site_does_nothing(desk, headers):
    client = desk.client("officer")
    values = client.open("/desk/sign-out").values()
    assert client.http.post("/desk/sign-out", data=values, headers=headers).status_code == 403
    assert client.is_signed_in
    client.http.post("/desk/sign-out", data=values, headers={"Origin": SITE})
    assert not client.is_signed_in


def test_signing_in_needs_the_forms_token_and_stays_on_the_desk(desk):
    client = desk.client()
    bare = client.http.post("/desk/sign-in", data={"email": "officer@example.org", "password": PASSWORD})
    assert (bare.status_code, client.is_signed_in) == (403, False)
    assert client.sign_in("officer", then="//a.example/desk/").response.url == f"{SITE}/desk"
    assert desk.client().open("/desk/people", 401).send(email="officer@example.org", password=PASSWORD).path == (
        "/desk/people"
    )


def test_the_public_site_sets_no_cookie_and_takes_no_form(desk, site_of):
    http = desk.client("chairman").http
    assert not any("set-cookie" in http.get(path).headers for path in ("/", "/lists", "/static/desk.css", "/desks"))
    assert http.post("/players").status_code == 405
    alone = site_of(desk.office).get("/desk")
    assert (alone.status_code, 'href="/desk"' in alone.text, 'href="/desk"' in http.get("/").text) == (404, False, True)


@pytest.mark.parametrize("path", ["/desk/nothing", "/desk/people/%00", "/desk/people/%ff", "/desk/people/%0a1"])
def test_a_strange_address_is_no_page(desk, path):
    client = desk.client("officer")
    assert Page(client, client.http.get(path)).status == 404
