import re
from datetime import UTC, date, datetime

import pytest
import vobject
from icalendar import Calendar

from tests.support.office import Office
from tests.web.season import MARKUP_TEXT
from tests.web.visitor import data, text_of


def events(site, query=""):
    response = site.get(f"/calendar.ics{query}")
    assert response.headers["content-type"] == "text/calendar; charset=utf-8"
    return {event["uid"].partition("@")[0]: event for event in Calendar.from_ical(response.content).events}


def read_back(site, query=""):
    """By a parser that shares nothing with the library that writes the feed."""
    calendar = vobject.readOne(site.get(f"/calendar.ics{query}").text, validate=True)
    return calendar, {event.uid.value.partition("@")[0]: event for event in calendar.contents.get("vevent", [])}


@pytest.mark.parametrize(
    ("filters", "codes"),
    [
        ("", "LEAGUE RUSHED SPRING DUBIOUS OFF LATE SOLVE CUP"),
        ("pool=solving", "SOLVE"),
        ("status=rejected", "DUBIOUS"),
        ("q=INVÉNTON&pool=&from=", "CUP"),
        ("from=2009-08-05&until=2009-08-20", "SOLVE CUP"),
        ("list=2009-10-01", "SOLVE"),
        ("list=2009-10-02", ""),
    ],
)
def test_the_calendar_and_its_feed_take_the_same_filters(site, filters, codes):
    assert [t["code"] for t in data(site, f"/calendar?{filters}")["tournaments"]] == codes.split()
    assert set(events(site, f"?{filters}")) == set(codes.split())


def test_rejected_and_cancelled_events_are_marked(site):
    page, feed = text_of(site, "/calendar"), events(site)
    assert "Event DUBIOUS Standard · Swiss Rejected: not to be rated under appeal" in page
    assert "Event OFF Standard · Swiss Cancelled: not to be rated" in page
    assert "This tournament is not to be rated" in text_of(site, "/tournaments/dubious")
    assert [(feed[code]["summary"], feed[code]["status"]) for code in ("DUBIOUS", "OFF", "RUSHED")] == [
        ("NOT TO BE RATED: Event DUBIOUS", "CONFIRMED"),
        ("NOT TO BE RATED: Event OFF", "CANCELLED"),
        ("Rushed Open", "CONFIRMED"),
    ]


def test_the_feed_has_whole_days_and_counts_changes(site):
    feed = events(site)
    assert (feed["RUSHED"].start, feed["RUSHED"].end) == (date(2010, 1, 16), date(2010, 1, 18))
    assert (feed["RUSHED"]["sequence"], feed["OFF"]["sequence"]) == (0, 1)


def test_users_text_stays_text_in_the_feed(site):
    event = events(site)["SPRING"]
    assert [event[key].replace("\u2060", "") for key in ("summary", "location")] == [MARKUP_TEXT] * 2


def test_a_second_parser_reads_the_feed_and_the_list_that_an_event_will_make(site):
    _, feed = read_back(site)
    assert (feed["RUSHED"].dtstart.value, feed["RUSHED"].dtend.value) == (date(2010, 1, 16), date(2010, 1, 18))
    assert feed["SPRING"].summary.value.replace("\u2060", "") == MARKUP_TEXT
    promise = "Makes the list of 1 March 2010 if its report arrives by 28 February 2010."
    assert feed["RUSHED"].description.value == f"To be rated. Standard. {promise}"
    assert promise in text_of(site, "/calendar")
    assert data(site, "/tournaments/RUSHED")["expected_list"] == "2010-03-01"


def test_an_empty_feed_has_the_one_component_that_the_standard_asks_for(site):
    calendar, feed = read_back(site, "?q=nothing")
    assert (feed, calendar.vtimezone.contents["tzid"][0].value) == ({}, "UTC")


def test_the_address_to_subscribe_to_is_shown_with_the_filters(site):
    assert 'href="webcal://testserver/calendar.ics?pool=solving"' in site.get("/calendar?pool=solving").text
    assert "http://testserver/calendar.ics?pool=solving" in text_of(site, "/calendar?pool=solving")


def test_the_feed_reaches_a_year_back_from_the_latest_list_unless_asked_for_more(own, site_of):
    own.now = datetime(2010, 9, 2, tzinfo=UTC)
    own.publish_through("2010-09-01")
    assert set(events(site_of(own))) == {"LEAGUE", "LATE", "RUSHED", "SPRING", "DUBIOUS", "OFF"}
    assert {"CUP", "SOLVE"} < set(events(site_of(own), "?from=2009-01-01"))


def test_nothing_is_promised_or_called_rated_that_is_not(tmp_path, site_of):
    office = Office(tmp_path).init("--rulebook", "fide")
    office.now = datetime(2025, 6, 10, tzinfo=UTC)
    office.open_with("2025-01-01", {1: 2000, 2: 1900, 3: None, 4: None})
    office.play("GOOD", "2025-01-10", [(1, 2, 1)])
    office.play("MATCH", "2025-01-12", [(1, 3, 1), (3, 1, 0)], "--system", "match")
    office.play("ENDGAME", "2025-01-13", [*[(3, 4, 1)] * 6, (1, 2, 1)])
    office.play("ZERO", "2025-01-14", [(1, 4, 1)])  # a newcomer's first result needs half a point
    office.register("SILENT", "2025-01-15")
    office.register("RAPID", "2025-07-01", "--pool", "rapid")
    office.publish("2025-02-01")
    site = site_of(office)
    badges = {
        "GOOD": "Rated",
        "MATCH": "No game counted",
        "ENDGAME": "Rated",
        "ZERO": "No game counted",
        "SILENT": "No report in time",
        "RAPID": "No list to rate it from",
    }
    for code, badge in badges.items():
        for address in (f"/calendar?q={code}", f"/tournaments/{code}"):
            assert re.findall('class="badge[^>]*>([^<]*)', site.get(address).text) == [badge]
    assert "the last day for one was 31 March 2025" in text_of(site, "/tournaments/SILENT")
    assert "No game in it counts" in office.run("tournament", "show", "MATCH").output
    assert [code for code, event in events(site).items() if "NOT TO BE" in event["summary"]] == ["SILENT", "RAPID"]


def test_a_league_is_partly_rated_until_its_last_part_is(site):
    assert "Partly rated" in text_of(site, "/calendar?q=league")
    page = text_of(site, "/tournaments/LEAGUE")
    assert "If its last part arrives by 30 April 2010, it makes the list of 1 May 2010" in page
