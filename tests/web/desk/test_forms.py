"""What the frame does for every form, shown on a page of the test's own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import ClassVar

import pytest

from ledger import office, reports, tournaments
from ledger.errors import BadFile
from ledger.store import database
from tests.web.desk.browsing import checked
from tests.web.desk.support import PASSWORD, OpenDesk, Page
from web.desk import app, bodies
from web.desk.fields import Day, Files, Form, LongText, Number, Tick
from web.desk.forms import decision_page
from web.desk.routing import all_pages, page
from web.desk.visit import download

CANCEL, PREVIEWED = "/desk/test/OPEN", "/desk/test/OPEN?preview=1"
WHY = 'The hall <b>flooded</b> & "closed"'
LETTER = ("letter.txt", b"Invented")


class Cancel(Form):
    causes: ClassVar = {"step-not-open": "reason"}
    files = Files("Letters", optional=True)
    reason = LongText("Reason")
    day = Day("Day", optional=True)
    entries = Number("Entries", optional=True)
    told = Tick("The players know")


@page("/test/{code}", "cancel an event")
def cancel(visit, code):
    form = visit.form(Cancel)

    def decide(action):
        for upload in form.files.data:
            if not upload.data:
                raise BadFile(f"{upload.name} is empty.")
            yield office.Note(f"Read {upload.name}: {len(upload.data)} bytes.")
        yield from tournaments.cancel(action, code, form.reason.data)

    if visit.asked("file"):
        return download(visit.asked("file"), b"<html>")
    return decision_page(
        visit,
        form,
        decide,
        then="/desk/account",
        title="Cancel",
        button="Cancel it",
        warning="This cannot be undone.",
        preview=bool(visit.asked("preview")),
        about=lambda view: view.state.tournament(code).now.registration,
    )


@page("/test/{code}/withdraw", "correct a result")
def withdraw(visit, code):
    def decide(action):
        return reports.withdraw(action, code, "Wrong file")

    return decision_page(visit, visit.form(Form), decide, then="/desk", title="Withdraw", button="Do", preview=True)


@pytest.fixture(autouse=True)
def _with_the_page(monkeypatch):
    monkeypatch.setattr(app, "all_pages", lambda: [*all_pages(), cancel, withdraw])


def cancelled(desk):
    return desk.office.read("tournament", "show", "OPEN")["status"] == "cancelled"


def test_a_form_warns_first_and_writes_as_whoever_is_signed_in(desk):
    form = desk.client("organiser").open(CANCEL)
    assert form.notices == "This cannot be undone."
    done = form.send(reason=WHY)
    assert (done.path, "OPEN" in done.notices, cancelled(desk)) == ("/desk/account", True, True)
    assert desk.office.read("audit", "log")["events"][-1]["account"] == f"desk:{desk.id('organiser')}"
    assert done.client.open(done.path).notices == ""


def test_another_organiser_learns_nothing_about_the_event(desk):
    client = desk.client("other")
    assert client.open(CANCEL, 403).text == client.open("/desk/test/NONE", 403).text
    desk.client("officer").open("/desk/test/NONE", 404)


def test_each_fault_is_beside_its_field_and_all_is_kept(desk):
    typed = {"reason": " ", "day": "31/02/2027", "entries": "9" * 30, "told": "y"}
    refused = desk.client("organiser").send(CANCEL, files=LETTER, **typed)
    assert (refused.status, list(refused.errors)) == (422, ["reason", "day", "entries"])
    assert refused.values().items() >= (typed | {"reason": ""}).items() and "letter.txt" in refused.text
    refused = refused.send(reason="a\x07", day="", entries="")
    assert "U+0007" in refused.errors["reason"]
    assert "Read letter.txt: 8 bytes." in refused.send(reason=WHY).notices


def test_a_refusal_is_beside_its_cause_and_names_no_command(desk):
    form = desk.client("organiser").open(CANCEL)
    refused = form.send(reason=WHY, files=("empty.txt", b""))
    assert (refused.errors, refused.values()["reason"]) == ({"files": "empty.txt is empty."}, WHY)
    desk.client("officer").send(CANCEL, reason="First")
    refused = refused.send(drop_files="files")
    assert "cancelled" in refused.errors["reason"] and "`" not in refused.text and not refused.html.select("b")


def test_only_what_was_previewed_is_recorded(desk):
    shown = desk.client("organiser").send(PREVIEWED, "Preview", reason=WHY, files=LETTER)
    assert "Nothing is recorded yet" in shown.text and "Read letter.txt" in shown.text
    shown = shown.send("Cancel it", files=("letter.txt", b"Replaced"))
    assert "changed since the last preview" in shown.notices and not cancelled(desk)
    assert "Read letter.txt" in shown.send("Cancel it").notices and cancelled(desk)


def test_a_preview_shows_who_would_move(desk):
    by = ("--by", "Invented Officer")
    desk.office.run("results", "submit", "OPEN", desk.office.games([(1, 2, 1)]), "--on", "2026-11-28", *by)
    desk.office.run("list", "publish", "--date", "2026-12-01", *by)
    shown = desk.client("officer").send(f"{CANCEL}/withdraw")
    # At 50 points behind the expected score is 0.43, and 20 × 0.57 is 11.4.
    moved = [[cell.text for cell in row("td")] for row in shown.html.select(".preview tbody tr")]
    assert sorted(moved) == [["1561", "1550", "−11"], ["1589", "1600", "+11"]]


def test_a_form_sent_twice_at_once_is_carried_out_once(desk):
    form, head = desk.client("organiser").open(CANCEL), desk.office.head()
    with ThreadPoolExecutor(3) as threads:
        assert {each.path for each in threads.map(lambda _: form.send(reason=WHY), range(3))} == {"/desk/account"}
    assert "sent twice" in form.send(reason=WHY).notices and desk.office.head() == head + 1


def test_a_change_by_someone_else_is_told_before_it_is_overwritten(desk):
    form = desk.client("organiser").open(CANCEL)
    desk.office.run("tournament", "amend", "OPEN", "--name", "Renamed", "--by", "Invented Officer")
    refused = form.send(reason="").send(reason=WHY)
    assert "Someone changed this" in refused.notices and not cancelled(desk)
    refused.send()
    assert cancelled(desk)


@pytest.mark.parametrize(("who", "kept"), [("organiser", WHY), ("officer", "")])
def test_after_the_session_ran_out_the_form_comes_back_to_its_writer_only(desk, who, kept):
    form = desk.client("organiser").open(CANCEL)
    desk.office.now += timedelta(hours=13)
    asked = form.send(reason=WHY, files=LETTER)
    assert (asked.status, "no longer signed in" in asked.notices) == (401, True)
    back = asked.send(email=f"{who}@example.org", password="mistyped").send(password=PASSWORD)
    assert (back.path, back.values()["reason"], cancelled(desk)) == (CANCEL, kept, False)
    assert "letter.txt" not in back.text


def test_a_form_from_before_the_last_sign_in_is_shown_again(desk):
    client = desk.client("organiser")
    form = client.open(CANCEL)
    client.send("/desk", "Sign out")
    client.sign_in("organiser")
    shown = form.send(reason=WHY)
    assert (shown.status, shown.values()["reason"], cancelled(desk)) == (403, WHY, False)
    assert shown.send().path == "/desk/account"


def test_a_busy_database_keeps_the_form_and_its_files(either, desk_of, monkeypatch):
    either.register("OPEN", "2009-07-20")
    desk = desk_of(either)
    form = desk.client("officer").open(CANCEL)
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with desk.ledger.database.writing():
        busy = form.send(reason=WHY, files=LETTER)
    assert (busy.status, "busy" in busy.text, either.db in busy.response.text) == (503, True, False)
    assert "Read letter.txt" in busy.send("Try again").notices and cancelled(desk)


def test_a_database_out_of_reach_keeps_all_but_passwords(desk):
    client, path = desk.client("organiser"), Path(desk.office.db)
    form, password = client.open(CANCEL), client.open("/desk/account/password")
    away = path.rename(path.with_suffix(".away"))
    client.open("/desk", 503)
    assert PASSWORD not in password.send(password=PASSWORD, new_password=PASSWORD).response.text
    busy = form.send(reason=WHY, files=LETTER)
    away.rename(path)
    assert "Read letter.txt" in busy.send("Try again").notices


def test_after_a_restart_the_files_must_be_chosen_again(desk):
    shown = desk.client("organiser").send(PREVIEWED, reason=WHY, files=LETTER)
    with ExitStack() as stack:
        restarted = OpenDesk(desk.office, stack).client()
        restarted.http.cookies.update(shown.client.http.cookies)
        again = Page(restarted, shown.response).send()
    assert "Choose them again" in again.notices and again.values()["reason"] == WHY and not cancelled(desk)


def test_files_past_a_limit_are_refused_and_the_text_is_kept(desk, monkeypatch):
    monkeypatch.setattr(bodies, "MOST_FILE_BYTES", 10_000)
    form = desk.client("organiser").open(CANCEL)
    for files, said in [([("a", b"x" * 5000), ("b", b"x" * 5001)], "too large"), ([LETTER] * 21, "too many")]:
        refused = form.send(reason=WHY, files=files)
        assert (refused.status, said in refused.notices, refused.values()["reason"]) == (413, True, WHY)
    assert form.send(reason="x" * 1_000_001).status == 413
    statuses = [form.send(reason="", files=LETTER).status for _ in range(39)]
    assert statuses == [422] * 38 + [429]
    assert form.send(reason=WHY).path == "/desk/account"


def test_a_body_without_an_end_is_not_read_to_its_end(desk, monkeypatch):
    monkeypatch.setattr(bodies, "MOST_FILE_BYTES", 10_000)
    start = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n'
    headers = {"content-type": "multipart/form-data; boundary=b", "cookie": f"__Host-desk={desk.session('officer')}"}
    scope = {"type": "http", "method": "POST", "scheme": "https", "path": CANCEL, "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    chunks, answers = [], []

    async def receive():
        chunks.append(b"x" * 1000 if chunks else start)
        return {"type": "http.request", "body": chunks[-1], "more_body": True}

    async def send(message):
        answers.append(message)

    desk.portal.call(desk.app, scope, receive, send)
    assert (answers[0]["status"], len(chunks)) == (413, 31)


@pytest.mark.parametrize(
    "body", [b"", b"--b\r\nrubbish", b"--b\r\nContent-Disposition: form-data\r\n\r\n\xff\r\n--b--"]
)
def test_a_broken_body_does_nothing(desk, body):
    headers = {"content-type": "multipart/form-data; boundary=b"}
    assert desk.client("organiser").http.post(CANCEL, content=body, headers=headers).status_code in (400, 403)


def test_a_download_is_never_shown_as_a_page(desk):
    headers = desk.client("organiser").http.get(CANCEL, params={"file": 'a"\r\n.html'}).headers
    assert headers["content-disposition"] == "attachment; filename*=UTF-8''a%22%0D%0A.html"
    assert (headers["content-type"], headers["x-content-type-options"]) == ("application/octet-stream", "nosniff")


def test_a_form_is_accessible_at_each_step(desk, browse):
    tab = browse(desk, "organiser")
    tab.goto(PREVIEWED)
    tab.get_by_role("button", name="Preview").click()
    assert "Fill this in" in checked(tab)
    tab.get_by_label("Letters").set_input_files({"name": "letter.txt", "mimeType": "text/plain", "buffer": b"Invented"})
    tab.get_by_label("Reason").fill("One line\nand another")
    tab.get_by_role("button", name="Preview").click()
    assert "Nothing is recorded yet" in checked(tab)
    tab.get_by_role("button", name="Cancel it").click()
    assert "Read letter.txt: 8 bytes." in checked(tab)
