"""The page of notices."""

from datetime import date, timedelta

from ledger import api, disputes, inbox, notices, reports, tournaments
from tests.web.desk.browsing import checked


def reject(desk):
    desk.write("officer", lambda action: tournaments.reject(action, "OPEN", "<b>No</b> venue"))


def test_each_person_sees_their_own_notices_at_once(desk):
    reject(desk)
    notices.note_fault(desk.ledger, "backup", "The backups' disk is full.")
    own = desk.client("organiser").open("/desk/notices")
    assert "The reason given: <b>No</b> venue" in own.text
    assert "not sent by mail" in own.text and "disk" not in own.text
    assert own.follow("Rejected: Event OPEN (OPEN)").path == "/desk/events/OPEN"
    assert "No messages yet" in desk.client("other").open("/desk/notices").text
    assert "The backups' disk is full." in desk.client("officer").open("/desk/notices").notices
    assert "has a fault: backup" in desk.client("officer").open("/desk").notices
    assert desk.client("organiser").open("/desk").notices == ""
    notices.note_cleared(desk.ledger, "backup")
    assert desk.client("officer").open("/desk/notices").notices == ""


def test_every_notice_links_to_a_page_that_its_reader_may_open(desk):
    def send():
        file = api.Upload("games.csv", desk.office.games([(1, 2, 1)]).read_bytes())
        draft = inbox.start_draft(desk.ledger, desk.id("other"), "OTHER", [file])
        return inbox.send(desk.ledger, draft.account, draft.id).report.id

    late = api.Registration(name="Late", start=date(2026, 12, 2), end=date(2026, 12, 2))
    notices.collect_daily(desk.ledger)
    desk.office.run("list", "publish", "--date", "2026-12-01", "--by", "Invented Officer")
    reject(desk)
    desk.write("organiser", lambda action: disputes.lodge_appeal(action, "OPEN", "There is one"))
    desk.write("organiser", lambda action: reports.ask_for_waiver(action, "LATE", late, "We forgot"))
    inbox.send_back(desk.ledger, desk.id("officer"), send(), "A round is missing")
    waiting = send()
    desk.office.now += timedelta(27)
    notices.collect_daily(desk.ledger)
    inbox.accept(desk.ledger, desk.id("officer"), waiting)
    desk.office.now += timedelta(4)
    desk.office.run("list", "publish", "--date", "2027-01-01", "--by", "Invented Officer")
    parts = set()
    for client in map(desk.client, ("chairman", "officer", "organiser", "other")):
        for link in client.open("/desk/notices").html.select(".told a"):
            client.open(link["href"])
            parts.add(link["href"].removeprefix("/desk").removeprefix("/").partition("/")[0])
    assert parts == {"", "events", "reports", "appeals", "waivers", "inbox", "review", "log", "lists"}


def test_the_page_in_a_browser(desk, browse):
    notices.set_up_mail(desk.ledger, by_mail=True)
    reject(desk)
    notices.note_fault(desk.ledger, "backup", "The backups' disk is full.")
    for who, expected in ("organiser", "Not mailed yet"), ("chairman", "Alert: backup"):
        page = browse(desk, who)
        page.goto("/desk/notices")
        assert expected in checked(page)
