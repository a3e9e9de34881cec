"""The officer's pages. Players 1 to 8 are rated 1550 to 1900, with K = 20, and the list of 1 December is due."""

from datetime import UTC, datetime
from threading import Event

import pytest

from ledger import api, inbox, overview
from tests.web.desk.browsing import checked, on_each_screen
from tests.web.desk.support import PASSWORD
from web.desk import reviews

BY = "--by", "Invented Officer"
GAMES = [(1, 2, 1), (3, 4, 0.5)]


@pytest.fixture(autouse=True)
def _patient_reviews(monkeypatch):
    monkeypatch.setattr(reviews, "SECONDS_WAITED", 120)


@pytest.fixture
def officer(desk):
    return desk.client("officer")


def move_to(desk, day):
    desk.office.now = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)


def send(desk, games=GAMES, code="OPEN", who="organiser", **answers):
    file = api.Upload("games.csv", desk.office.games(games).read_bytes())
    draft = inbox.start_draft(desk.ledger, desk.id(who), code, [file], inbox.Answers(**answers))
    return inbox.send(desk.ledger, desk.id(who), draft.id).report


def submit(desk, games=GAMES, code="OPEN", *options):
    desk.office.run("results", "submit", code, desk.office.games(games), "--on", "2026-11-28", *options, *BY)


def rate(desk):
    """Player 1 beats player 2, whose expected score is 0.57: 20 × 0.57 = 11.4 points change hands."""
    submit(desk)
    desk.office.run("list", "publish", "--date", "2026-12-01", *BY)


def status(desk, code="OPEN"):
    return desk.office.read("tournament", "show", code)["status"]


def test_an_empty_inbox_counts_the_days_and_names_what_is_missing(desk):
    move_to(desk, "2026-11-29")
    text = desk.client("officer").open("/desk").text
    assert "2 days left" in text
    assert "No report is waiting." in text
    assert "Missing reports (2) Event OPEN It ended on 28 November 2026." in text
    assert "New registrations" not in text
    dates = "--start", "2027-02-01", "--end", "2027-02-01"
    desk.office.run("tournament", "register", "NEW", "--name", "New Year Open", *dates, *BY)
    assert "New registrations (1)" in desk.client("officer").open("/desk").text


def test_one_click_accepts_the_clean_reports_that_were_in_view(desk, officer):
    send(desk)
    shown = officer.open("/desk")
    send(desk, [(5, 6, 1)], "OTHER", "other")
    assert shown.send("Accept it").notices.startswith("Accepted 1 report.")
    assert (status(desk), status(desk, "OTHER")) == ("reported", "registered")
    assert "settled already" in desk.client("officer").open("/desk").send("Accept it", reports="0" * 32).notices


def test_a_report_that_is_no_longer_clean_keeps_waiting(desk, officer):
    send(desk)
    shown = officer.open("/desk")
    desk.office.run("tournament", "reject", "OPEN", "--reason", "No hall", *BY)
    after = shown.send("Accept it")
    assert after.notices == "The report for Event OPEN needs another look, and still waits."
    assert "Reports that need your judgement (1)" in after.text


def test_a_waiting_report_shows_who_would_move_and_is_accepted_once(desk, officer):
    address = f"/desk/inbox/{send(desk).id}"
    mine, colleagues = officer.open(address), desk.client("chairman").open(address)
    assert "Invented 1 1 1550 +11.4" in mine.text
    assert "games.csv: 4 players, 2 games" in mine.text
    assert "Recorded the report of OPEN" in mine.send("Accept it").notices
    assert "already accepted" in colleagues.send("Accept it").notices
    assert "It was settled by Invented Officer" in officer.open(address).text


def test_an_officer_settles_a_doubt_and_only_then_accepts(desk, officer):
    address = f"/desk/inbox/{send(desk, [(1, 'Stranger, Sam', 1)], players={'Stranger, Sam': inbox.UNSURE}).id}"
    shown = officer.open(address)
    assert "Accept it" not in shown.text
    who = shown.html.select_one("input[type=radio]")["name"]
    as_new = shown.send("Save and check again", **{who: "new"})
    assert "New players (1)" in as_new.text
    desk.client("chairman").send(address, "Save and check again", **{who: "guest"})
    refused = as_new.send("Accept it")
    assert status(desk) == "registered"
    assert "checked again after you opened it" in refused.notices
    refused.send("Accept it")
    assert [guest["name"] for guest in desk.office.read("tournament", "show", "OPEN")["guests"]] == ["Stranger, Sam"]


def test_an_officer_finds_a_private_member_whom_the_sender_could_not(desk, officer):
    desk.office.run("player", "amend", "7", "--private", *BY)
    shown = officer.open(f"/desk/inbox/{send(desk, [(1, 'Nick, Name', 1)], players={'Nick, Name': inbox.UNSURE}).id}")
    who = shown.html.select_one("input[type=radio]")["name"]
    found = shown.send("Save and check again", **{who.replace("player", "find"): "Invented 7"})
    settled = found.send("Save and check again", **{who: "7"})
    assert "The answer for Nick, Name is the member Invented 7 (7)." in settled.text
    settled.send("Accept it")
    assert desk.office.entrants("OPEN").keys() == {1, 7}


def test_an_officer_says_whether_an_imported_list_has_counted_the_games(desk, officer):
    dates = "--start", "2026-10-20", "--end", "2026-10-20", "--on", "2026-09-01"
    desk.office.run("tournament", "register", "OLD", "--name", "Autumn Open", *dates, *BY)
    desk.give("organiser", "OLD")
    shown = officer.open(f"/desk/inbox/{send(desk, code='OLD').id}")
    assert "Accept it" not in shown.text
    shown.send("Save and check again", counted="yes").send("Accept it")
    assert status(desk, "OLD") == "history"


def test_a_report_goes_back_with_a_reason(desk, officer):
    report = send(desk)
    form = officer.open(f"/desk/inbox/{report.id}").follow("Send it back")
    assert form.send(reason=" ").errors == {"reason": "Fill this in."}
    assert "back to Orla Invented" in form.send(reason="Round 3 is missing").notices
    assert "Round 3 is missing" in desk.client("organiser").open("/desk").text


def test_declining_a_rated_event_previews_the_moves_and_publishes_only_the_ground(desk, officer):
    rate(desk)
    assert "can be declined" in officer.open("/desk/events/OPEN/reject").text
    form = officer.open("/desk/events/OPEN/decline")
    assert form.send(reason="Ten minutes each").errors == {"ground": "Choose one."}
    preview = form.send(reason="Ten minutes each", ground="rate-of-play")
    assert ("1561 1550 −11" in preview.text, status(desk)) == (True, "rated")
    preview.send("Decline it")
    public = desk.client().open("/tournaments/OPEN").text
    assert ("The ground is the rate of play." in public, "Ten minutes" in public) == (True, False)
    officer.send("/desk/events/OPEN/reinstate", reason="A misprint").send("Reinstate it")
    assert status(desk) == "rated"


def test_rejecting_and_withdrawing(desk, officer):
    assert "no results on file" in officer.open("/desk/events/OPEN/withdraw").text
    submit(desk)
    officer.send("/desk/events/OPEN/withdraw", reason="Another event's file").send("Withdraw")
    assert status(desk) == "registered"
    officer.send("/desk/events/OPEN/reject", ground="venue", reason="No hall").send("Reject it")
    assert status(desk) == "rejected"


def test_one_match_card_is_withdrawn(desk, officer):
    dates = "--start", "2026-11-02", "--end", "2027-03-30", "--on", "2026-09-01"
    desk.office.run("tournament", "register", "L", "--name", "League", "--system", "team", *dates, *BY)
    for row in [1, "2026-11-10", "Hill", "Vale", 1, 1, "1-0", 2], [1, "2026-11-10", "Quay", "Moor", 1, 3, "1-0", 4]:
        card = desk.office.table("round,date,home_team,away_team,board,home_id,result,away_id", [row])
        desk.office.run("results", "submit", "L", card, *BY)
    assert "Quay v Moor" not in officer.open("/desk/events/L/result?q=hill").text
    preview = officer.send("/desk/events/L/withdraw", what="1", reason="Played again")
    assert "card 1 of L, Hill against Vale" in preview.text
    preview.send("Withdraw")
    assert desk.office.entrants("L").keys() == {3, 4}


def test_a_screening_flag_makes_a_report_wait_and_the_review_leads_to_its_remedy(desk, officer):
    games = [(white, black, 1) for white in range(1, 6) for black in range(white + 1, 6)]
    submit(desk, games, "OPEN", "--accept-system")
    shown = officer.open(f"/desk/inbox/{send(desk, games, 'OTHER', 'other', confirmed=('duplicate',)).id}")
    assert "Screening flags" in shown.text
    shown.send("Accept it")
    evidence = officer.open("/desk/review?kind=screening+flag").follow("See the evidence")
    assert "Screening found nothing" not in evidence.text
    assert evidence.follow("Decline to rate it").path.endswith("/decline")


def test_a_result_is_corrected_after_a_preview(desk, officer):
    rate(desk)
    form = officer.open("/desk/events/OPEN/result?q=2").follow("Invented 1 (1) against Invented 2 (2)")
    assert "nothing to correct" in form.send(reason="The scoresheet").errors["result"]
    head, preview = desk.office.head(), form.send(result="0", reason="The scoresheet")
    assert "Invented 1 1 1561 1541 −20" in preview.text
    assert "Invented 1 1 +11.40 −8.60" in preview.text
    assert desk.office.head() == head
    preview.send("Record the correction")
    assert desk.office.ratings("2026-12-01", "--corrected")[1] == 1541
    assert "Someone changed this" in form.send(result="=", reason="An older page").notices


def test_a_correction_that_waited_does_not_undo_a_later_one_unseen(desk, officer):
    submit(desk)
    shown = officer.open(f"/desk/inbox/{send(desk, [(1, 2, 0), (3, 4, 0.5)], correction='Round 1').id}")
    assert "Changes 1 game" in shown.text
    officer.send("/desk/events/OPEN/result/1/2", result="1", reason="The scoresheet").send("Record the correction")
    again = shown.send("Accept it")
    assert "needs another look" in again.notices
    assert "Changes 2 games" in again.text
    assert "Corrected the report" in again.send("Accept it").notices


def test_a_page_that_showed_another_member_for_an_id_does_not_accept(desk, officer):
    report = send(desk, [(1, 2, 1)])
    shown, stale = (officer.open(f"/desk/inbox/{report.id}") for _ in "12")
    assert "Invented 2 (2)" in shown.text
    desk.office.run("player", "merge", 2, "--into", 8, "--reason", "One person", *BY)
    assert "now stands for another member" in shown.send("Accept it").notices
    again = stale.send("Accept it")
    assert ("checked again after you opened it" in again.notices, "Invented 8 (2)" in again.text) == (True, True)
    assert status(desk) == "registered"


def test_a_wrong_player_is_replaced_in_a_section_that_is_not_rated_yet(desk, officer):
    submit(desk, GAMES, "OPEN", "--section", "Major")
    game = officer.open("/desk/events/OPEN/result").follow("Major").follow("Invented 1 (1) against Invented 2 (2)")
    address = game.follow("Wrong player?").path
    assert "Nobody in the register fits." in officer.open(f"{address}?q=Zed").text
    assert "already has a game" in officer.send(f"{address}?q=2", reason="Namesake").errors["player"]
    preview = officer.send(f"{address}?q=8", reason="Namesake")
    assert "Invented 1 1 +11.40 Not in it" in preview.text
    preview.send("Record the correction")
    assert desk.office.entrants("OPEN-MAJOR").keys() == {8, 2, 3, 4}


def test_publishing_gives_only_the_list_that_was_shown(desk, officer):
    shown = officer.open("/desk/review").follow("Publish")
    submit(desk)
    refused = shown.send()
    assert "has changed since you opened the page" in refused.notices
    assert "Published the standard list of 1 December 2026" in refused.send().notices
    assert desk.office.ratings("2026-12-01")[1] == 1561
    assert "No list is due" in officer.open("/desk/lists/publish").text


def test_a_held_list_takes_a_late_report_once_it_is_released(desk, officer):
    send(desk)
    held = officer.open("/desk/lists").follow("Hold it").send(reason="A report is on its way")
    assert "A report is on its way" in held.text
    assert "on hold" in officer.open("/desk/lists/publish").notices
    officer.send("/desk", "Accept it")
    assert "Invented 1 1 1561 1 +11" in held.follow("Preview it").text
    held.follow("Release it").send(reason="It came").follow("Publish").send()
    assert desk.office.ratings("2026-12-01")[1] == 1561


def test_a_reissue_takes_a_report_that_waited(desk):
    move_to(desk, "2026-11-30")
    send(desk)
    move_to(desk, "2026-12-01")
    officer = desk.client("officer")
    publishing = officer.open("/desk/lists/publish")
    assert "still wait on the desk: OPEN" in publishing.notices
    publishing.send()
    assert "reissue it under Lists" in officer.send("/desk", "Accept it").notices
    form = officer.open("/desk/lists/standard/corrections").follow("Reissue this list")
    assert "would be the same" in form.send(reason="It waited").notices
    preview = form.send(reason="It waited", include="OPEN")
    assert "Invented 1 1" in preview.text
    assert desk.office.ratings("2026-12-01")[1] == 1550
    preview.send("Reissue it")
    assert desk.office.ratings("2026-12-01")[1] == 1561


def test_the_review_opens_before_its_slow_part_is_ready_and_works_that_out_once(monkeypatch, request):
    go_on, runs, review = Event(), [], overview.review
    monkeypatch.setattr(overview, "review", lambda view: runs.append(go_on.wait(120)) or review(view))
    desk = request.getfixturevalue("desk")
    officer = desk.client("officer")
    submit(desk)
    monkeypatch.setattr(reviews, "SECONDS_WAITED", 0)
    first = officer.open("/desk/review")
    go_on.set()
    assert "not complete yet" in first.notices
    assert ("Missing reports (1)" in first.text, "movers" in first.text) == (True, False)
    assert "refresh" in first.response.headers
    monkeypatch.setattr(reviews, "SECONDS_WAITED", 120)
    whole = officer.open("/desk/review")
    assert ("Invented 1 (1): +11 to 1561" in whole.text, "refresh" in whole.response.headers) == (True, False)
    assert len(runs) == 1
    submit(desk, [(5, 6, 1)], "OTHER")
    assert "Missing reports" not in officer.open("/desk/review").text


def test_a_month_of_fifteen_clean_reports_takes_under_ten_clicks(desk, browse):
    move_to(desk, "2026-11-30")
    pairs = [(white, black) for white in range(1, 9) for black in range(white + 1, 9)]
    for number, pair in enumerate(pairs[:15], 1):
        dates = "--start", f"2026-11-{number + 1:02}", "--end", f"2026-11-{number + 1:02}", "--on", "2026-09-20"
        desk.office.run("tournament", "register", f"E{number}", "--name", f"Club Night {number}", *dates, *BY)
        desk.give("organiser", f"E{number}")
        send(desk, [(*pair, 0.5)], f"E{number}")
    move_to(desk, "2026-12-01")
    page = browse(desk)
    page.goto("/desk")
    page.get_by_label("Email address").fill("officer@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    clicks = [
        ("button", "Sign in", "Clean reports (15)"),
        ("button", "Accept all 15", "Accepted 15 reports."),
        ("link", "Review the next list", "The biggest movers"),
        ("link", "Publish", "rates 15 events"),
        ("button", "Publish the list", "15 reports rated"),
    ]
    for role, name, then in clicks:
        page.get_by_role(role, name=name, exact=True).click()
        page.get_by_text(then).wait_for()
        checked(page)
    assert len(desk.office.read("list", "show", "--date", "2026-12-01")["tournaments"]) == 15


@on_each_screen
def test_an_officers_harder_month_in_a_browser(desk, browse):
    rate(desk)
    games = [*GAMES, (5, "Stranger, Sam", 1)]
    send(desk, games, "OTHER", "other", players={"Stranger, Sam": inbox.UNSURE})
    page = browse(desk, "officer")

    def go(name, then, role="link"):
        page.get_by_role(role, name=name).first.click()
        page.get_by_text(then).first.wait_for()
        return checked(page)

    page.goto("/desk")
    assert "Reports that need your judgement (1)" in checked(page)
    go("Event OTHER", "Why it waits")
    page.get_by_label("A new member").check()
    go("Save and check again", "New players (1)", "button")
    go("Accept it", "Recorded the report of OTHER", "button")
    page.goto("/desk/events/OPEN/result")
    checked(page)
    go("Invented 1 (1) against", "The right result")
    go("Wrong player? Invented 1", "The right player")
    page.get_by_role("searchbox").fill("8")
    go("Find", "Who really played", "button")
    page.go_back()
    page.go_back()
    page.get_by_label("A draw", exact=True).check()
    page.get_by_label("Reason").fill("Both scoresheets show a draw")
    assert "1561 1551 −10" in go("Preview", "Nothing is recorded yet", "button")
    go("Record the correction", "Corrected the report", "button")
    go("Review", "Pending corrections")
    go("See who moves", "Who moves")
    go("Reissue this list", "A new revision")
    page.get_by_label("Reason").fill("A wrong result")
    go("Preview", "Who would move", "button")
    go("Reissue it", "Published revision 2", "button")
    go("Preview it", "Preview, not published")
    for address in ("/desk/review/OTHER", "/desk/events/OTHER/decline", "/desk/events/OTHER/withdraw"):
        page.goto(address)
        checked(page)
    assert desk.office.ratings("2026-12-01")[1] == 1551
    assert desk.office.read("audit", "verify")["problems"] == []


def test_automatic_publication_is_turned_on_and_off(desk):
    officer = desk.client("officer")
    assert "does not go out by itself" in officer.open("/desk").text
    preview = desk.client("chairman").open("/desk").follow("Turn it on").send()
    assert "Due already: 1 standard list" in preview.text and not desk.office.read("status")["scheduler_enabled"]
    assert "`" not in preview.send().text and desk.office.read("status")["scheduler_enabled"]
    officer.open("/desk/lists").follow("Turn it off").send()
    assert not desk.office.read("status")["scheduler_enabled"]


def test_an_officer_without_lists_is_told_how_to_move_in(office, desk_of):
    assert "Moving in" in desk_of(office).client("officer").open("/desk/lists").text
