from datetime import date
from urllib.parse import quote

import pytest
from icalendar import Calendar

from tests.web.season import MARKUP_TEXT, PRIVATE, SERIES
from tests.web.visitor import data, text_of


def events(site, query=""):
    response = site.get(f"/calendar.ics{query}")
    assert response.headers["content-type"] == "text/calendar; charset=utf-8"
    return {event["uid"].partition("@")[0]: event for event in Calendar.from_ical(response.content).events}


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


def test_a_tournament_has_the_command_lines_figures(site, played):
    found = data(site, "/tournaments/CUP")
    for players, command in [(found["players"], "show"), (found["stats"]["players"], "stats")]:
        expected = played.read("tournament", command, "CUP")["players"]
        assert players == [row | {"name": None} if row["id"] == PRIVATE else row for row in expected]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("CUP", "Rating list 1 Sep 2009"),
        ("CUP", "1 Name withheld 5 1 1950 2w 1 3w 1"),
        ("CUP", "Name withheld 5/5 1960 2460 CPR"),  # 1960 + 6/5 × 400 × log10(11)
        ("LEAGUE", "1 15 Sep – 1 Oct 2009 1 Sep 2009 1 Nov 2009 2 15 Nov – 1 Dec 2009 1 Nov 2009 1 Jan 2010"),
        ("LEAGUE", "Visitor, Invented, part 1 2200"),
        ("SOLVE", "2 Name withheld 37.5 90"),
    ],
)
def test_what_a_tournaments_page_shows(site, code, words):
    assert words in text_of(site, f"/tournaments/{code}")


def test_charts_have_a_dot_for_each_player_with_figures(site):
    cup, solve, late = (site.get(f"/tournaments/{code}").text for code in ("CUP", "SOLVE", "LATE"))
    assert (cup.count("<circle"), solve.count("<circle"), late.count("<circle")) == (4, 4, 0)
    assert solve.count('class="trend"') == 1


def test_a_series_names_its_winners(site):
    (cup,) = data(site, f"/series/{quote(SERIES.lower(), safe='')}")["tournaments"]
    assert cup["winners"] == [{"id": PRIVATE, "name": None, "points": 5}]


def test_the_rules_on_any_date(site, played):
    for day in ("2009-06-30", "2009-07-01"):
        assert data(site, f"/rules?on={day}")["rules"] == played.read("rules", "show", "--on", day)["rules"]
    assert "largest_gap 350 400" in text_of(site, "/rules")
    assert data(site, "/rules?on=2009-06-30")["changes"] == []
