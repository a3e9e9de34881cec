"""Complaints, the log and the board's report on the desk. Everyone is invented."""

from threading import Event

import pytest

from ledger import audit
from web.desk import long_work

BY = ("--by", "Invented Officer")


@pytest.fixture
def officer(desk):
    return desk.client("officer")


def numbers_on(page):
    return [int(link["href"].rpartition("/")[2]) for link in page.html.select(".entries a:has(strong)")]


def finished(page):
    while "Refresh" in page.response.headers:
        page = page.client.open(page.path)
    return page


def test_a_complaint_from_recording_to_its_correction(desk, officer):
    desk.office.run("results", "submit", "OPEN", desk.office.games([(1, 2, 0)]), *BY)
    form = officer.open("/desk/complaints/new?q=1").follow("Invented 1")
    assert "A result in Event OPEN" in form.text and "Games missing from Event OTHER" in form.text
    page = form.send(about="OPEN", reason="I <b>won</b>", evidence=("sheet.html", b"<p>1-0</p>"))
    assert page.path == "/desk/complaints/1" and "I <b>won</b>" in page.text
    file = page.follow("sheet.html").response
    assert file.content == b"<p>1-0</p>" and file.headers["content-disposition"].startswith("attachment")
    desk.office.run("results", "correct", "OPEN", desk.office.games([(1, 2, 1)]), "--reason", "Scoresheet", *BY)
    decided = page.send(outcome="uphold", reason="Both sheets say so")
    assert "Upheld by Invented Officer" in decided.text and not decided.html.select(".page form")
    assert decided.html.select_one(".sentences a")["href"] == f"/desk/log/{desk.office.head() - 1}"
    late = page.send(outcome="dismiss", reason="A colleague's reasons")
    assert "decided complaint 1" in late.notices and late.values()["reason"] == "A colleague's reasons"
    assert desk.office.read("complaint", "list")["complaints"][0]["outcome"] == "upheld"
    assert "No complaint is open" in officer.open("/desk/complaints").text


def test_a_complaint_about_a_rating(desk, officer):
    officer.send("/desk/players/2/complaint", about="standard/2026-11-01", reason="Too low")
    (found,) = desk.office.read("complaint", "list")["complaints"]
    assert (found["player"], found["code"], found["list_date"], found["grounds"]) == (2, None, "2026-11-01", "Too low")
    assert "Invented 2 About the standard list of 1 November 2026" in officer.open("/desk/complaints").text
    assert "About the standard list" in officer.open("/desk/players/2").text
    officer.open("/desk/complaints/2", status=404)


def test_the_log_tells_who_was_signed_in(desk, officer):
    desk.office.run("player", "amend", 1, "--club", "Rooks", "--member-code", "M1", *BY)
    officer.send("/desk/players/1/hide", reason="She asked")
    desk.client("organiser").send("/desk/events/OPEN/cancel", reason="No hall")
    head = desk.office.head()
    newest = [" ".join(entry.get_text(" ").split()) for entry in officer.open("/desk/log").html.select(".entries li")]
    assert "Orla Invented Signed in" in newest[0] and "Invented Officer Signed in" in newest[1]
    assert "Invented Officer Not signed in" in newest[2]
    assert numbers_on(officer.open("/desk/log?player=m1&source=desk")) == [head - 1]
    assert numbers_on(officer.open("/desk/log?person=Invented+Officer&source=stated&kind=members")) == [head - 2]
    assert numbers_on(officer.open("/desk/log").follow("Orla Invented")) == [head]
    assert numbers_on(officer.open("/desk/log?tournament=open&since=2026-12-01&kind=tournament")) == [head]
    assert "She asked" in officer.open(f"/desk/log/{head - 1}").text
    officer.open(f"/desk/log/{head + 1}", status=404)


def test_the_logs_pages_leave_nothing_out(desk, officer):
    sheet = desk.office.table("id,club", [[1, "Rooks"]])
    for number in range(50):
        desk.office.run("player", "amend", 1, "--club", f"Club {number}", *BY)
    desk.office.run("player", "import", sheet, *BY)
    first = officer.open("/desk/log")
    last = first.follow("Older")
    assert numbers_on(first) + numbers_on(last) == list(range(desk.office.head(), 0, -1))
    assert len(numbers_on(first)) == 50 and not last.html.find("a", string="Older")
    assert len(numbers_on(officer.open("/desk/log?kind=members").follow("Older"))) == 1


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("tournament=NONE", "No tournament has the code"),
        ("player=99", "No player has the id 99"),
        ("since=yesterday", "Give a date"),
        ("since=2026-12-01&until=2026-01-01", "before it begins"),
        ("kind=x&person=%00", "not one of the choices"),
    ],
)
def test_a_bad_filter_of_the_log_is_explained(officer, query, said):
    assert said in officer.open(f"/desk/log?{query}", status=422).text


def test_the_boards_report_is_the_commands(desk, officer):
    officer.send("/desk/players/1/merge/2", into="2", reason="One person").send("Merge them")
    page, expected = (
        finished(officer.send("/desk/log/report", since="2026-12-01")),
        desk.office.read("audit", "report", "--since", "2026-12-01"),
    )
    assert expected["verdict"] in page.notices and "One person" in page.text
    assert numbers_on(page) == [line["seq"] for line in expected["ranked"]]
    assert "One person" in page.follow("Version to print").text
    desk.office.run("player", "erase", 2, "--reason", "Asked", *BY)
    assert "no longer kept" in officer.open(page.path).notices


def test_a_long_report_shows_its_progress(officer, monkeypatch):
    begun, may_end, report = Event(), Event(), audit.report

    def slow(database, span, progress, *others):
        progress(3, 10)
        begun.set()
        may_end.wait()
        return report(database, span, progress, *others)

    monkeypatch.setattr(audit, "report", slow)
    monkeypatch.setattr(long_work, "SOON_SECONDS", 0.05)
    try:
        address = officer.send("/desk/log/report").path
        begun.wait()
        page = officer.open(address)
    finally:
        may_end.set()
    assert "Checking the log: 3 of 10" in page.text and "passes its check" in finished(page).notices
