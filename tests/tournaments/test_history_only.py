"""Games that an opening list may have counted are rated only when staff say so. All players are invented.

Under the default book the list of 1 September closes on 25 August. A win between equals gives 15 x 0.5, so +8 and -7.
"""

from contextlib import ExitStack
from datetime import date

import pytest

from ledger import api
from tests.web.conftest import client_of

EQUALS = dict.fromkeys([1, 2, 3, 4], 2000)


@pytest.fixture
def moved_in(office):
    office.open_with("2009-07-01", EQUALS)
    office.open_with("2009-09-01", EQUALS | {1: 2008, 2: 1993})
    return office


def submit(office, code="SUMMER", on="2009-08-26"):
    return "results", "submit", code, office.games([(1, 2, 1)]), "--on", on


def first_two(office, day="2009-11-01"):
    rows = office.publish(day)
    assert office.read("audit", "verify")["ok"]
    return rows[1]["rating"], rows[2]["rating"]


@pytest.mark.parametrize(("choice", "ratings"), [("--history-only", (2008, 1993)), ("--rate", (2016, 1986))])
def test_an_event_that_ended_in_time_waits_for_the_answer(moved_in, choice, ratings):
    moved_in.register("SUMMER", "2009-08-25")
    refusal = moved_in.refused(*submit(moved_in))
    assert "--history-only" in refusal and "--rate" in refusal
    moved_in.run(*submit(moved_in), choice)
    assert first_two(moved_in) == ratings


def test_an_event_that_ended_after_the_closing_date_is_rated_unasked(moved_in):
    moved_in.play("SUMMER", "2009-08-26", [(1, 2, 1)])
    assert first_two(moved_in) == (2016, 1986)


def test_an_event_after_the_list_cannot_be_history(moved_in):
    moved_in.register("AUTUMN", "2009-09-05")
    assert "not-history" in moved_in.refusal(*submit(moved_in, "AUTUMN", "2009-09-06"), "--history-only")


def test_history_shows_on_the_site_and_stays_history_when_corrected(moved_in):
    moved_in.register("SUMMER", "2009-06-10")  # before the earliest list, so that it could never be rated
    moved_in.run(*submit(moved_in, on="2009-06-11"), "--history-only")
    moved_in.run(
        "results", "correct", "SUMMER", moved_in.games([(1, 2, 0.5)]), "--reason", "A draw", "--on", "2009-09-02"
    )
    assert first_two(moved_in) == (2008, 1993)
    shown = moved_in.read("tournament", "show", "SUMMER")
    assert (shown["status"], shown["list"], shown["to_be_rated"]) == ("history", None, False)
    with ExitStack() as stack:
        site = client_of(moved_in, stack)
        assert [(g["code"], g["score"]) for g in site.get("/api/players/1/games").json()["games"]] == [("SUMMER", 0.5)]
        assert "Invented 2" in site.get("/tournaments/SUMMER").text
        assert "Event SUMMER" in site.get("/players/1").text


def test_an_event_that_was_rated_twice_is_taken_out_by_a_correction(moved_in):
    moved_in.register("SUMMER", "2009-08-25")
    moved_in.run(*submit(moved_in), "--rate")
    assert first_two(moved_in) == (2016, 1986)
    moved_in.run("results", "withdraw", "SUMMER", "--reason", "Counted twice", "--on", "2009-11-02")
    moved_in.run(*submit(moved_in, on="2009-11-02"), "--history-only")
    assert first_two(moved_in, "2010-01-01") == (2008, 1993)


def test_a_late_list_rates_a_report_that_became_history_after_its_cutoff(moved_in):
    moved_in.register("SUMMER", "2009-08-25")
    moved_in.run(*submit(moved_in), "--rate")
    moved_in.run("results", "withdraw", "SUMMER", "--reason", "Counted twice", "--on", "2009-11-02")
    moved_in.run(*submit(moved_in, on="2009-11-02"), "--history-only")
    assert first_two(moved_in) == (2016, 1986)
    assert first_two(moved_in, "2010-01-01") == (2008, 1993)


@pytest.mark.parametrize(("choice", "ratings"), [("--history-only", (2008, 1993)), ("--rate", (2016, 1986))])
def test_a_list_imported_after_the_report_asks_the_same(office, choice, ratings):
    office.open_with("2009-07-01", EQUALS)
    office.play("SUMMER", "2009-08-25", [(1, 2, 1)])
    importing = "list", "import", office.list_file(EQUALS | {1: 2008, 2: 1993}), "--date", "2009-09-01"
    assert "SUMMER" in office.refused(*importing)
    office.run(*importing, choice)
    assert first_two(office) == ratings


def test_a_league_is_cut_at_the_closing_date(moved_in):
    moved_in.register("LEAGUE", "2009-07-10", "--system", "team", end="2009-10-10")
    games = moved_in.table(
        "round,date,white,black,result", [[1, "2009-07-10", 1, 2, "1-0"], [2, "2009-10-10", 3, 4, "1-0"]]
    )
    submitting = "results", "submit", "LEAGUE", games, "--on", "2009-10-11"
    for choice in [], ["--history-only"]:
        assert "--through 2009-08-25 --history-only" in moved_in.refused(*submitting, *choice)
    moved_in.run(*submitting, "--through", "2009-08-25", "--history-only")
    moved_in.run(*submitting)
    assert first_two(moved_in) == (2008, 1993)
    assert moved_in.ratings("2009-11-01")[3] == 2008


def test_a_running_league_is_not_said_to_have_ended(moved_in):
    about = "--name", "League", "--system", "team", "--start", "2009-03-10", "--end", "2010-03-10"
    registered = moved_in.run("tournament", "register", "LEAGUE", *about, "--on", "2009-01-05")
    assert "A report that begins before the earliest list" in registered.stderr
    games = moved_in.table("round,date,white,black,result", [[1, "2009-07-10", 1, 2, "1-0"]])
    said = moved_in.refused("results", "submit", "LEAGUE", games, "--through", "2009-07-31", "--on", "2009-09-02")
    assert "This part of LEAGUE ended in time" in said


def test_an_amendment_cannot_slip_a_report_under_the_imported_list(moved_in):
    moved_in.play("SUMMER", "2009-08-20", [(1, 2, 1)], end="2009-08-30")
    assert "Withdraw" in moved_in.refused("tournament", "amend", "SUMMER", "--end", "2009-08-21", "--on", "2009-09-02")


def test_a_backfill_keeps_as_history_only_the_rows_in_question(moved_in):
    rows = [
        ["SUMMER", "Summer", "2009-08-01", "2009-08-02", "2009-06-01", "2009-08-03", moved_in.games([(1, 2, 1)]).name],
        ["AUTUMN", "Autumn", "2009-09-05", "2009-09-06", "2009-06-01", "2009-09-07", moved_in.games([(3, 4, 1)]).name],
    ]
    manifest = moved_in.table("code,name,start,end,registered,received,file", rows)
    refusal = moved_in.refused("backfill", manifest)
    assert "SUMMER" in refusal and "AUTUMN" not in refusal
    moved_in.run("backfill", manifest, "--history-only")
    assert moved_in.ratings("2009-11-01") == {1: 2008, 2: 1993, 3: 2008, 4: 1993}


def test_the_library_takes_the_answer(moved_in):
    moved_in.register("SUMMER", "2009-08-25")
    report, on = api.submission(moved_in.games([(1, 2, 1)])), date(2009, 8, 26)
    with api.Ledger(moved_in.db) as ledger:
        with pytest.raises(api.Refusal) as refusal:
            ledger.write(lambda action: api.submit(action, "SUMMER", report), on=on)
        assert refusal.value.facts == {"codes": ["SUMMER"], "list_date": date(2009, 9, 1)}
        ledger.write(lambda action: api.submit(action, "SUMMER", report, history_only=True), on=on)
    assert first_two(moved_in) == (2008, 1993)


@pytest.mark.parametrize(("first", "second"), [("--rate", "--history-only"), ("--history-only", "--rate")])
def test_another_answer_for_a_report_on_file_is_not_passed_over(moved_in, first, second):
    moved_in.register("SUMMER", "2009-08-25")
    moved_in.run(*submit(moved_in), first)
    assert "results withdraw" in moved_in.refused(*submit(moved_in), second)
    moved_in.run(*submit(moved_in), first)


def test_a_long_match_is_judged_by_its_end(moved_in):
    moved_in.play("MATCH", "2009-08-01", [(1, 2, 1)], "--system", "match", end="2009-09-20")
    assert first_two(moved_in) == (2016, 1986)
