"""An organiser registers, amends and cancels events, and sees what is due. All people are invented."""

from datetime import UTC, datetime

import pytest

CHAIR, OFFICER = ("--by", "Invented Chair"), ("--by", "Invented Officer")
SPRING = {"name": "Spring <b>Open", "start": "2027-03-06", "end": "2027-03-07"}
TOMORROW = {"name": "Sudden Cup", "start": "2026-12-02", "end": "2026-12-02", "place": "The Harbour"}


def registered(desk):
    return {one["code"]: one for one in desk.office.read("tournament", "list")["tournaments"]}


def test_registering_says_which_list_the_event_will_make(desk):
    organiser = desk.client("organiser")
    page = organiser.send("/desk/events/new", **SPRING, sections="Open\r\nMinor, Under 1200", time_control="90+30")
    assert (page.path, page.html.h1.text) == ("/desk/events/SPRING-B-27", "Spring <b>Open")
    assert "makes the list of 1 April 2027 if its report arrives by 31 March 2027" in page.text
    assert [one["name"] for one in registered(desk)["SPRING-B-27"]["sections"]] == ["Open", "Minor", "Under 1200"]
    assert "Orla Invented" in page.text and "Spring <b>Open" in organiser.open("/desk").text
    assert desk.client("other").open(page.path, 403) and "Spring" not in desk.client("other").open("/desk/events").text
    again = organiser.send("/desk/events/new", **SPRING)
    assert "registered already, as SPRING-B-27" in again.errors["name"] and len(registered(desk)) == 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"end": "2027-03-01"}, "is before the start"),
        ({"start": "soon"}, "Give a date"),
        ({"start": "0001-01-01", "end": "9999-12-31"}, "Give the year in full"),
        ({"host": "Ireland"}, "three letters"),
        ({"match_games": "-4"}, "number of games"),
        ({"sections": "Open\nopen"}, "The section Open is named twice"),
        ({"pool": "bullet"}, "not one of the choices"),
    ],
)
def test_a_refused_registration_keeps_what_was_typed(desk, typed, said):
    head, page = desk.office.head(), desk.client("organiser").send("/desk/events/new", **SPRING | typed)
    assert (page.status, page.values()["name"], desk.office.head()) == (422, SPRING["name"], head)
    assert said in page.notices + " ".join(page.errors.values())


def test_a_late_registration_offers_a_waiver_and_tells_its_outcome(desk):
    organiser = desk.client("organiser")
    late = organiser.send("/desk/events/new", **TOMORROW)
    assert "notice is too short" in late.notices and late.values()["place"] == "The Harbour"
    assert list(late.send("Ask for a waiver").errors) == ["why_late"]
    asked = late.send("Ask for a waiver", why_late="The hall came free today.")
    assert "A chairman has yet to decide" in asked.text and "Waiver requested" in organiser.open("/desk").text
    assert "already requested" in organiser.send("/desk/events/new", **TOMORROW).notices
    desk.office.run("waiver", "refuse", "SUDDEN-CUP-26", "--reason", "Nobody could enter.", *CHAIR)
    assert "Nobody could enter." in organiser.open(asked.path).text
    desk.office.run("waiver", "grant", "SUDDEN-CUP-26", "--reason", "On second thoughts.", *CHAIR)
    assert "it makes the list of 1 January 2027" in organiser.open(asked.path).text
    assert registered(desk)["SUDDEN-CUP-26"]["place"] == "The Harbour"


def test_a_granted_waiver_registers_the_sections_that_were_typed(desk):
    organiser = desk.client("organiser")
    late = organiser.send("/desk/events/new", **TOMORROW)
    too_many = "\n".join(map(str, range(101)))
    for sections, said in ("???", "no letter or digit"), (too_many, "the limit is 100"):
        assert said in late.send("Ask for a waiver", why_late="No hall.", sections=sections).notices
    for form in SPRING, TOMORROW:
        twice = organiser.send("/desk/events/new", **form | {"sections": "Open, open"})
        assert "The section Open is named twice" in twice.errors["sections"]
    asked = late.send("Ask for a waiver", why_late="No hall.", sections="Open\nUnder 1,600\nSudden Cup: Open")
    assert "Open; Under 1,600" in asked.text
    assert "Open; Under 1,600" in desk.client("chairman").open("/desk/waivers/SUDDEN-CUP-26").text
    granted = desk.office.run("waiver", "grant", "SUDDEN-CUP-26", "--reason", "Agreed.", *CHAIR)
    assert "Sudden Cup: Open is taken to be the section Open" in granted.stdout
    assert [section["name"] for section in registered(desk)["SUDDEN-CUP-26"]["sections"]] == ["Open", "Under 1,600"]
    assert organiser.open(asked.path).follow("Under 1,600").follow("Amend").values()["place"] == "The Harbour"
    assert desk.office.read("audit", "verify")["ok"]


def test_a_granted_section_does_not_stand_for_another_event_of_its_name(desk):
    for who, typed in ("organiser", {"sections": "Junior"}), ("other", {"name": "Sudden Cup Junior"}):
        desk.client(who).send("/desk/events/new", **TOMORROW | typed).send("Ask for a waiver", why_late="No hall.")
    assert "Junior" in desk.office.run("audit", "log", "--last", 2).stdout.partition(", sections ")[2]
    for request in desk.office.read("status")["waiver_requests"]:
        desk.office.run("waiver", "grant", request["code"], "--reason", "Agreed.", *CHAIR)
    assert {"Sudden Cup", "Sudden Cup Junior"} <= {event["name"] for event in registered(desk).values()}


def test_an_erasure_warns_of_a_name_in_a_requests_sections(desk):
    desk.office.run("player", "amend", 3, "--name", "Thistlewood, Zed", *CHAIR)
    late = desk.client("organiser").send("/desk/events/new", **TOMORROW, sections="Zed Thistlewood Trophy")
    late.send("Ask for a waiver", why_late="No hall.")
    request = desk.office.head()
    said = desk.office.run("player", "erase", 3, "--reason", "Asked", "--dry-run", *CHAIR).output
    assert str(request) in next(line for line in said.splitlines() if "cannot be erased" in line)


def test_a_chairman_waives_the_notice_while_registering(desk):
    page = desk.client("chairman").send("/desk/events/new", **TOMORROW).send("Waive it and register", why_late="Agreed")
    assert "with the notice waived" in page.text and "SUDDEN-CUP-26" in registered(desk)


def test_amending_adding_a_section_and_cancelling(desk):
    organiser = desk.client("organiser")
    event = organiser.send("/desk/events/new", **SPRING)
    assert "Nothing changed" in event.follow("Amend").send().notices
    stale = event.follow("Amend")
    event = event.follow("Amend").send(start="2027-04-03", end="2027-04-04")
    assert "it makes the list of 1 May 2027" in event.text
    assert "Someone changed this" in stale.send(place="The Hill").notices
    assert "within the dates" in event.follow("Add a section").send(name="Blitz", end="2027-04-09").errors["start"]
    section = event.follow("Add a section").send(name="Blitz", system="round-robin").follow("Blitz")
    assert section.follow("Amend").send(name="Evening").html.h1.text == "Spring <b>Open: Evening"
    asked = event.follow("Cancel it")
    assert "Only an officer can undo this" in asked.notices
    assert "Why it was cancelled No hall" in asked.send(reason="No hall").text
    assert registered(desk)["SPRING-B-27"]["status"] == "cancelled"


def test_an_organisers_amendment_keeps_what_only_staff_may_set(desk):
    desk.office.run("tournament", "amend", "OPEN", "--official", *OFFICER)
    form = desk.client("organiser").open("/desk/events/OPEN/amend")
    assert not form.html.select("[name=official], [name=abroad], [name=waive_notice]")
    assert "Amended OPEN: place." in form.send(place="The Hill").notices and registered(desk)["OPEN"]["official"]


def test_the_home_page_promises_a_list_on_hold_only_during_the_hold(desk):
    desk.office.run("list", "hold", "--reason", "Waiting", *OFFICER)
    home = desk.client("organiser").open("/desk").text
    assert "Send its report now. The list of 1 December 2026 is on hold, and takes what arrives during" in home


def test_the_home_page_says_what_is_due_and_by_when(desk):
    desk.office.now = datetime(2026, 11, 27, 12, tzinfo=UTC)
    assert "Nothing is due" in desk.client("organiser").open("/desk").text
    desk.office.now = datetime(2026, 11, 29, 12, tzinfo=UTC)
    home = desk.client("organiser").open("/desk").text
    assert "Send its report by" in home and "Event OTHER" not in home


def test_only_staff_are_led_to_the_officers_acts(desk):
    assert desk.client("officer").open("/desk/events/OPEN").follow("Reject it").path == "/desk/events/OPEN/reject"
    assert "For staff" not in desk.client("organiser").open("/desk/events/OPEN").text


def test_staff_search_everyones_events(desk):
    officer = desk.client("officer")
    assert [link.text for link in officer.open("/desk/events?q=oth").html.select(".work a")] == ["Event OTHER"]
    assert "No event has these words" in officer.open("/desk/events?q=zzz").text
    assert officer.open("/desk/events/NONE", 404)


def test_a_congress_takes_files_again_once_a_rated_section_is_withdrawn(desk):
    office, staff = desk.office, ("--by", "Invented Officer")
    office.run("results", "submit", "OPEN", office.games([(1, 2, 1)]), "--section", "Major", *staff)
    office.now = office.now.replace(year=2027, month=1, day=1)
    office.run("list", "publish", "--due", *staff)
    assert "Upload files" not in desk.client("organiser").open("/desk/events/OPEN").text
    office.run("results", "withdraw", "OPEN", "--section", "Major", "--reason", "A slip", *staff)
    assert "Upload files" in desk.client("organiser").open("/desk/events/OPEN").text
