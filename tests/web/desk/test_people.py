"""Inviting, disabling and erasing, organisers' events, and appointing officers."""

import re
import signal
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest

from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT
from tests.web.desk.browsing import checked
from tests.web.desk.support import PASSWORD, Client, OpenDesk

CHAIR, OFFICER = ("--by", "Invented Chair"), ("--by", "Invented Officer")
TWICE = {"new_password": PASSWORD, "repeated_password": PASSWORD}


def accounts_of(office):
    return {(one["email"], one["role"]): one["status"] for one in office.read("account", "list")["accounts"]}


def link_in(page):
    return page.html.select_one("#invitation").text


def test_an_officer_invites_an_organiser_and_looks_after_their_events(desk):
    officer = desk.client("officer")
    made = officer.send("/desk/people/invite", name="Nia <i>Invented", email="new@example.org", code="OPEN")
    assert "Nia <i>Invented new@example.org Invited 1" in made.text
    newcomer = desk.client().send(link_in(made), **TWICE).client
    page = made.follow("Nia <i>Invented").follow("Give an event").send(code="OTHER")
    page = page.follow("Take one away").send(code="OPEN")
    assert [row.a.text for row in page.html.select("tbody tr")] == ["Event OTHER"]
    assert "are recorded at once" in page.send("Mark as trusted").notices and newcomer.is_signed_in
    page.follow("Disable").send()
    assert not newcomer.is_signed_in and accounts_of(desk.office)["new@example.org", "organiser"] == "disabled"
    again = officer.open(page.path).follow("New invitation").send(email="moved@example.org")
    desk.client().send(link_in(again), **TWICE)
    assert desk.client().sign_in("moved").client.is_signed_in and "Event OTHER" in again.text


@pytest.mark.parametrize("email", ["nia", "a b@example.org", "a@example.org, b@example.org", "Chairman@example.org"])
def test_a_bad_or_taken_address_is_refused_beside_its_field(desk, email):
    refused = desk.client("officer").send("/desk/people/invite", name="Invented Chair", email=email)
    assert (list(refused.errors), refused.values()["email"]) == (["email"], email)


@pytest.mark.parametrize(("who", "name"), [("chairman", "Invented Chair"), ("officer", "Invented Officer")])
def test_an_officer_cannot_take_or_close_the_account_of_staff(desk, who, name):
    client, id, head = desk.client("officer"), desk.id(who), desk.office.head()
    values = client.open("/desk/sign-out").values() | {"email": "mine@example.org"}
    for step in ("invite", "disable"):
        assert client.http.post(f"/desk/people/{id}/{step}", data=values).status_code == 403
    assert desk.office.head() == head
    for words in (["invite", "--name", name, "--role", who], ["disable"], ["erase"]):
        assert "not-a-chairman" in desk.office.refusal("account", *words, f"{who}@example.org", *OFFICER)


def test_a_chairman_appoints_promotes_and_dismisses(desk):
    chairman = desk.client("chairman")
    made = chairman.send("/desk/people/appoint", name="Invented Deputy", email="deputy@example.org")
    deputy = desk.client().send(link_in(made), **TWICE).client
    deputy.open("/desk/people/appoint", 403)
    assert "last chairman" in chairman.send("/desk/people/dismiss", name="Invented Chair").notices
    chairman.send("/desk/people/role", name="Invented Deputy", role="chairman")
    deputy.send("/desk/people/dismiss", name="Invented Chair")
    assert not chairman.is_signed_in and desk.office.read("audit", "verify")["ok"]


def test_an_officer_without_an_account_can_be_invited(desk):
    desk.office.run("officer", "appoint", "Invented Deputy", "--role", "chairman", *CHAIR)
    form = desk.client("chairman").open("/desk/people").follow("Invite")
    form.send(email="deputy@example.org")
    assert accounts_of(desk.office)["deputy@example.org", "chairman"] == "invited"


def test_an_organiser_becomes_an_officer_and_is_erased(desk):
    office, words = desk.office, ("account", "invite", "organiser@example.org", "--name", "O. Invented", *CHAIR)
    assert "email-taken" in office.refusal(*words, "--role", "officer")
    office.run("account", "disable", "organiser@example.org", *OFFICER)
    desk.client().send(
        office.read(*words, "--role", "officer", "--address", "https://ratings.example")["link"], **TWICE
    )
    desk.client().sign_in("organiser").client.open("/desk/people")
    office.run("account", "erase", "organiser@example.org", *CHAIR)
    assert not re.search(b"Orla|organiser@", Path(office.db).read_bytes())
    assert "unknown-email" in office.refusal("account", "disable", "organiser@example.org", *CHAIR)


def test_a_dry_run_gives_no_link(desk):
    before, words = accounts_of(desk.office), ("account", "invite", "new@example.org", "--name", "Nia", *CHAIR)
    assert desk.office.read(*words, "--role", "organiser", "--dry-run")["link"] is None
    desk.office.refused(*words, "--role", "organiser", "--address", "http://ratings.example", status=2)
    assert accounts_of(desk.office) == before


def test_after_restoring_an_export_people_get_their_accounts_back(desk, tmp_path):
    desk.office.run("audit", "export", tmp_path / "log.jsonl")
    restored = Office(tmp_path / "restored")
    restored.run("db", "restore", tmp_path / "log.jsonl")
    for name, role in [("Invented Chair", "chairman"), ("Orla Invented", "organiser")]:
        restored.run("account", "invite", f"{role}@example.org", "--name", name, "--role", role, *CHAIR)
    found = {one["email"]: one["id"] for one in restored.read("account", "list")["accounts"] if one["email"]}
    assert found == {f"{who}@example.org": desk.id(who) for who in ("chairman", "organiser")}


def test_after_restoring_a_backup_everyone_signs_in_as_before(desk, tmp_path, new_target):
    desk.office.run("db", "rebuild")
    desk.office.run("db", "backup", tmp_path / "backup.db")
    restored = Office(tmp_path / "restored", new_target())
    restored.run("db", "restore", tmp_path / "backup.db")
    with ExitStack() as stack:
        assert OpenDesk(restored, stack).client().sign_in("organiser").client.is_signed_in


def test_the_real_command_serves_the_desk_and_logs_no_secret(office):
    office.now = datetime.now(UTC)
    link = office.read("account", "invite", "chair@example.org", "--name", "Chair", "--role", "chairman")["link"]
    command = [*COMMAND, "--db", office.db, "serve", "--desk", "--port", "0", "--access-log"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, follow_redirects=True, timeout=None, trust_env=False) as http:
                assert Client(http).send(httpx.URL(link).path, **TWICE).client.is_signed_in
                secrets = [link.rpartition("/")[2], http.cookies["desk"], PASSWORD, "chair@"]
                proxied = {"Host": "ratings.example", "X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}
                assert "Secure" in http.get("/desk", headers=proxied).headers["set-cookie"]
                assert http.get("/desk", headers=proxied | {"X-Forwarded-Proto": "http"}).status_code == 403
        finally:
            server.send_signal(signal.SIGINT)
            log = server.communicate()[0]
    assert "POST /desk/invitation/..." in log and "203.0.113.9" in log and not any(each in log for each in secrets)


def test_from_the_invitation_to_signing_out_in_a_browser(desk, browse):
    tab = browse(desk)
    tab.goto("/desk/people")
    checked(tab)
    tab.get_by_label("Email address").fill("chairman@example.org")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.get_by_role("link", name="Orla Invented").click()
    assert "Event OPEN" in checked(tab)
    tab.goto("/desk/people/appoint")
    tab.get_by_label("Name").fill("Invented Deputy")
    tab.get_by_label("Email address").fill("deputy")
    tab.get_by_role("button", name="Make the link").click()
    assert "not an email address" in checked(tab)
    tab.get_by_label("Email address").fill("a.deputy.with.a.long.address@ratings.example.org")
    tab.get_by_role("button", name="Make the link").click()
    assert "Appointed Invented Deputy" in checked(tab)
    tab.goto(httpx.URL(tab.get_by_label("The invitation's link").input_value()).path)
    checked(tab)
    for label in ("New password", "New password again"):
        tab.get_by_label(label, exact=True).fill(PASSWORD)
    tab.get_by_role("button", name="Save it and sign in").click()
    tab.get_by_role("link", name="My account").click()
    assert "a.deputy" in checked(tab)
    tab.get_by_role("link", name="Add an app").click()
    checked(tab)
    tab.get_by_role("button", name="Sign out").click()
    tab.get_by_text("You are signed out.").wait_for()
