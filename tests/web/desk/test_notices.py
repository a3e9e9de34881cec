"""The page of notices."""

from ledger import notices, tournaments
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
    assert "No notices yet" in desk.client("other").open("/desk/notices").text
    assert "The backups' disk is full." in desk.client("officer").open("/desk/notices").notices
    assert "has a fault: backup" in desk.client("officer").open("/desk").notices
    assert desk.client("organiser").open("/desk").notices == ""
    notices.note_cleared(desk.ledger, "backup")
    assert desk.client("officer").open("/desk/notices").notices == ""


def test_the_page_in_a_browser(desk, browse):
    notices.set_up_mail(desk.ledger, by_mail=True)
    reject(desk)
    notices.note_fault(desk.ledger, "backup", "The backups' disk is full.")
    for who, expected in ("organiser", "Not mailed yet"), ("chairman", "Alert: backup"):
        page = browse(desk, who)
        page.goto("/desk/notices")
        assert expected in checked(page)
