"""Appeals, waivers, norms and titles on the desk."""

from datetime import date

import pytest

from ledger import disputes, office, reports
from ledger.events.tournaments import Registration
from ledger.formats.files import Upload
from tests.titles.events import ANN, entrant, file, gauntlet
from tests.web.desk.browsing import checked, on_each_screen

APPEAL, WAIVER = "/desk/appeals/OPEN", "/desk/waivers/LATE"
OPPONENT = entrant(2).name
PHOTO = Upload("hall.html", b"<script>the hall</script>")


def appeal(desk, against="Invented Officer"):
    """Player 1, rated 1550, beat player 2, rated 1600."""
    desk.office.run("results", "submit", "OPEN", desk.office.games([(1, 2, 1)]), "--by", "Invented Officer")
    desk.office.run("tournament", "decline", "OPEN", "--reason", "No clocks", "--by", against)
    evidence = office.exhibits([PHOTO])
    desk.write("organiser", lambda action: disputes.lodge_appeal(action, "OPEN", "We had <clocks>", None, evidence))
    return desk


def ask_for_waiver(desk):
    about = Registration(name="Late Open", start=date(2026, 12, 3), end=date(2026, 12, 4), pool="standard")
    desk.write("organiser", lambda action: reports.ask_for_waiver(action, "LATE", about, "The hall came free"))
    return desk


@pytest.fixture
def with_a_norm(fide, desk_of):
    fide.open_with("2025-01-01", {ANN: {"rating": 1900, "name": "Invented, Ann", "sex": "F", "title": "WGM"}})
    fide.now = fide.now.replace(year=2025, month=2)
    file(fide, "OPEN", gauntlet(fide))
    return desk_of(fide)


def last_entry(desk):
    entry = desk.office.read("audit", "log")["events"][-1]
    return entry["type"], entry["by"], entry["signed_in"]


def test_the_hearing_shows_both_sides_the_evidence_and_who_would_move(desk):
    page = appeal(desk).client("chairman").open("/desk").follow("Event OPEN")
    assert "No clocks" in page.text and "We had <clocks>" in page.text
    # The expected score is 0.43, and K is 20.
    assert "1550 1561 +11" in page.text
    evidence = page.follow("hall.html").response
    assert (evidence.content, evidence.headers["content-type"]) == (PHOTO.data, "application/octet-stream")


@pytest.mark.parametrize(("outcome", "kind"), [("uphold", "appeal.upheld"), ("dismiss", "appeal.dismissed")])
def test_the_chairman_decides_under_their_own_name_and_the_letter_follows(desk, outcome, kind):
    page = appeal(desk).client("chairman").send(APPEAL, outcome=outcome, reason="I saw the photograph")
    assert last_entry(desk) == (kind, "Invented Chair", True)
    assert "I saw the photograph" in page.follow("Open the letter").response.text
    assert "I saw the photograph" in desk.client("organiser").open(f"{APPEAL}/letter").response.text


def test_an_officer_reads_an_appeal_and_cannot_decide_it(desk):
    form = appeal(desk).client("chairman").open(APPEAL).values()
    officer, head = desk.client("officer"), desk.office.head()
    page = officer.open(APPEAL)
    assert "Only a chairman may decide an appeal" in page.notices
    token = officer.open("/desk/sign-out").values()
    sent = officer.http.post(APPEAL, data=form | token | {"outcome": "uphold", "reason": "Mine"})
    assert (sent.status_code, desk.office.head()) == (422, head)


def test_an_officer_decides_the_appeal_against_the_only_chairman(desk):
    appeal(desk, against="Invented Chair")
    assert "made the decision under appeal" in desk.client("chairman").open(APPEAL).notices
    desk.client("officer").send(APPEAL, outcome="uphold", reason="There were clocks")
    assert last_entry(desk) == ("appeal.upheld", "Invented Officer", True)


def test_a_decision_that_comes_too_late_records_nothing_and_keeps_its_reasons(desk):
    page = appeal(desk).client("chairman").open(APPEAL)
    desk.write("organiser", lambda action: disputes.withdraw_appeal(action, "OPEN"))
    late = page.send(outcome="dismiss", reason="My long reasons")
    assert last_entry(desk)[0] == "appeal.withdrawn"
    assert "By Orla Invented" in late.text
    assert late.values()["reason"] == "My long reasons"


def test_a_waiver_is_refused_and_then_granted_after_all(desk):
    chairman = ask_for_waiver(desk).client("chairman")
    page = chairman.open("/desk").follow("Late Open")
    assert "Made by Orla Invented on 1 December 2026, 2 days before the event's first day" in page.text
    page = page.send(answer="refuse", reason="Too late")
    assert "The waiver was refused By Invented Chair, on 1 December 2026. Too late" in page.text
    assert "Late Open" not in chairman.open("/desk").text
    page = page.send(answer="grant", reason="On second thoughts", pool="rapid")
    assert "The waiver was granted" in page.text and "On second thoughts" in page.text
    assert desk.office.read("tournament", "show", "LATE")["pool"] == "rapid"
    assert "Granted" in chairman.open("/desk/waivers").text


def test_an_officer_cannot_answer_a_waiver(desk):
    assert "Only a chairman can answer this." in ask_for_waiver(desk).client("officer").open(WAIVER).notices


def test_a_norm_is_certified_and_revoked(with_a_norm):
    chairman = with_a_norm.client("chairman")
    page = chairman.open("/desk/titles").follow("Event OPEN").follow("Certify the GM norm").send().send()
    assert last_entry(with_a_norm) == ("norm.certified", "Invented Chair", True)
    assert "GM, 9 games" in page.text and "It counts." in page.text
    assert "GM Still needed" in chairman.open("/desk/titles").follow("Find who has earned a title").text
    assert "Revoked on" in page.follow("Revoke").send(reason="A slip").text
    assert "title=GM" not in chairman.open("/desk/events/OPEN/norms").response.text


@pytest.mark.parametrize(
    ("link", "options"), [("for the player", []), ("for FIDE, which names private opponents too", ["--name-private"])]
)
def test_an_officer_prints_a_norms_certificate(with_a_norm, tmp_path, link, options):
    office, paper = with_a_norm.office, tmp_path / "paper.html"
    office.run("player", "add", "--id", 7, "--name", OPPONENT, "--by", "Invented Chair")
    office.run("player", "amend", 7, "--private", "--by", "Invented Chair")
    office.run("norm", "certify", "OPEN", ANN, "--title", "GM", "--by", "Invented Chair")
    office.run("norm", "certificate", "OPEN", ANN, paper, "--title", "GM", *options)
    for address in "/desk/events/OPEN/norms", f"/desk/titles/{ANN}":
        page = with_a_norm.client("officer").open(address).follow(f"Certificate {link}")
        assert (OPPONENT in page.text) == bool(options)
        assert page.response.text.strip() in paper.read_text()


def test_a_guests_norm_has_a_certificate(with_a_norm):
    guest = entrant(20, 2410, None, "IRL", name="Visitor & Co, Invented")
    with_a_norm.office.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Invented Chair")
    file(with_a_norm.office, "CUP", gauntlet(with_a_norm.office, player=guest))
    page = with_a_norm.client("officer").open("/desk/events/CUP/norms").follow("Certificate for the player")
    assert "Visitor & Co, Invented made a norm" in page.text


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("", "no such norm"),
        ("player=Nobody&title=GM", "not in the report"),
        (f"player={ANN}&title=GM&kind=other", "no such kind"),
    ],
)
def test_a_certificate_for_no_norm_is_not_found(with_a_norm, asked, cause):
    assert cause in with_a_norm.client("officer").open(f"/desk/events/OPEN/norms/certificate?{asked}", 404).text


def test_a_norm_from_elsewhere_and_a_title_are_recorded(with_a_norm):
    chairman, address = with_a_norm.client("chairman"), f"/desk/titles/{ANN}"
    norm = {"title": "IM", "tournament": "Invented Abroad", "start": "2024-06-01", "end": "2024-06-09"}
    assert "Invented Abroad" in chairman.send(f"{address}/norm", **norm).send().text
    preview = chairman.send(f"{address}/award", title="IM")
    assert "The ledger does not show" in preview.notices
    assert "holds the IM title" in preview.send().notices
    assert (
        "no longer holds the IM title" in chairman.send(f"{address}/revoke", title="IM", reason="Slip").send().notices
    )


@on_each_screen
def test_the_chairmans_petitions_in_a_browser(desk, browse):
    page = browse(ask_for_waiver(appeal(desk)), "chairman")
    page.goto("/desk")
    checked(page)
    page.get_by_role("link", name="Event OPEN").click()
    checked(page)
    page.get_by_label("Uphold the appeal").check()
    page.get_by_label("Your reasons").fill("The photograph shows clocks.")
    page.get_by_role("button", name="Record my decision").click()
    assert "The appeal was upheld" in checked(page)
    page.goto(WAIVER)
    page.get_by_label("Grant it").check()
    page.get_by_role("button", name="Record my answer").click()
    assert "Fill this in." in checked(page)


def test_the_chairmans_titles_in_a_browser(with_a_norm, browse):
    page = browse(with_a_norm, "chairman")
    for address in "/desk/titles", "/desk/events/OPEN/norms", f"/desk/titles/{ANN}":
        page.goto(address)
        assert "Invented, Ann" in checked(page)
