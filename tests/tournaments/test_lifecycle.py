"""Rejections, appeals and the steps that are open. Between equals with K 15, a win is worth 7.5 points."""

import sqlite3
from contextlib import closing

import pytest


@pytest.fixture
def reported(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("T", "2009-07-10", [(1, 2, 1)])
    return office


def step(office, group, verb, on, *options):
    return office.run(group, verb, "T", *options, "--reason", f"Why we {verb}", "--on", on)


def standing(office):
    shown = office.read("tournament", "show", "T")
    return shown["status"], shown["list"]


def test_a_tournament_goes_from_registered_to_rated(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.register("T", "2009-07-10")
    assert standing(office) == ("registered", None)
    assert office.entrants("T") == {}
    office.run("results", "submit", "t", office.games([(1, 2, 1)]), "--on", "2009-07-11")
    assert standing(office) == ("reported", "2009-09-01")
    assert office.entrants("T")[1]["change"] == 7.5
    office.publish("2009-09-01")
    assert standing(office) == ("rated", "2009-09-01")


@pytest.mark.parametrize(("verb", "status"), [("reject", "rejected"), ("decline", "declined")])
def test_the_decision_stands_while_the_appeal_is_open(reported, verb, status):
    step(reported, "tournament", verb, "2009-07-20")
    step(reported, "appeal", "lodge", "2009-07-21")
    assert standing(reported) == (status, None)
    assert reported.entrants("T")[1]["change"] == 7.5
    assert [appeal["code"] for appeal in reported.read("status")["open_appeals"]] == ["T"]
    assert reported.publish("2009-09-01")[1]["rating"] == 2000


def test_an_appeal_upheld_after_its_list_is_rated_on_the_next_with_the_ratings_of_its_start(reported):
    reported.play("OTHER", "2009-07-15", [(1, 2, 1), (1, 2, 1), (1, 2, 1), (1, 2, 1)])
    step(reported, "tournament", "reject", "2009-07-20")
    step(reported, "appeal", "lodge", "2009-07-21")
    assert reported.publish("2009-09-01")[1]["rating"] == 2030
    step(reported, "appeal", "decide", "2009-09-10", "--uphold")
    assert standing(reported) == ("reported", "2009-11-01")
    row = reported.publish("2009-11-01")[1]
    assert (row["rating"], row["change"], row["correction"]) == (2038, 8, 0)
    assert reported.replays()


@pytest.mark.parametrize(("upheld", "rated_on"), [("2009-08-31", "2009-09-01"), ("2009-09-01", "2009-11-01")])
def test_a_decision_counts_if_dated_before_the_cutoff(reported, upheld, rated_on):
    step(reported, "tournament", "reject", "2009-07-20")
    step(reported, "appeal", "lodge", "2009-07-21")
    step(reported, "appeal", "decide", upheld, "--uphold")
    assert standing(reported) == ("reported", rated_on)
    assert reported.publish("2009-09-01")[1]["games"] == (rated_on == "2009-09-01")


def test_a_refusal_dated_after_a_late_lists_cutoff_becomes_a_correction(reported):
    step(reported, "tournament", "decline", "2009-09-05")
    assert reported.publish("2009-09-01")[1]["rating"] == 2008
    row = reported.publish("2009-11-01")[1]
    assert (row["rating"], row["correction"]) == (2000, -8)
    assert reported.replays()


def test_a_dismissed_appeal_is_final_for_that_decision_only(reported):
    step(reported, "tournament", "reject", "2009-07-20")
    step(reported, "appeal", "lodge", "2009-07-21")
    assert "appeal open" in reported.refused("appeal", "lodge", "T", "--reason", "Twice")
    step(reported, "appeal", "decide", "2009-07-22", "--dismiss")
    assert "dismissed" in reported.refused("appeal", "lodge", "T", "--reason", "Again")
    step(reported, "tournament", "reinstate", "2009-07-23")
    step(reported, "tournament", "decline", "2009-07-24")
    step(reported, "appeal", "lodge", "2009-07-25")
    step(reported, "appeal", "withdraw", "2009-07-26")
    step(reported, "appeal", "lodge", "2009-07-27")
    step(reported, "tournament", "reinstate", "2009-07-28")
    appeals = reported.read("appeal", "list")["appeals"]
    assert [(appeal["against"], appeal["outcome"]) for appeal in appeals] == [
        ("rejected", "dismissed"),
        ("declined", "withdrawn"),
        ("declined", "reinstated"),
    ]
    assert reported.read("appeal", "list", "--open")["appeals"] == []


@pytest.mark.parametrize(
    "command", ["appeal lodge", "appeal withdraw", "tournament reinstate", "tournament cancel", "tournament reject"]
)
def test_an_impossible_step_names_the_state_and_the_open_steps(reported, command):
    reported.publish("2009-09-01")
    message = reported.refused(*command.split(), "T", "--reason", "No")
    assert "T is rated" in message
    assert "Open steps: results correct, results withdraw, tournament amend, tournament decline." in message


def test_a_report_for_a_rejected_tournament_waits(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.register("T", "2009-07-10")
    step(office, "tournament", "reject", "2009-07-01")
    assert "waits" in office.run("results", "submit", "T", office.games([(1, 2, 1)]), "--on", "2009-07-10").stdout
    assert "because it is rejected" in office.run("tournament", "show", "T").stdout
    step(office, "tournament", "reinstate", "2009-07-12")
    assert standing(office) == ("reported", "2009-09-01")


def test_a_cancelled_tournament_takes_no_report_until_reinstated(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.register("T", "2009-07-10")
    office.run("tournament", "cancel", "T", "--on", "2009-07-01")
    assert [t["to_be_rated"] for t in office.read("tournament", "calendar")["tournaments"]] == [False]
    assert "cancelled" in office.refused("results", "submit", "T", office.games([(1, 2, 1)]))
    assert office.read("status")["missing_reports"] == []
    step(office, "tournament", "reinstate", "2009-07-02")
    assert [report["code"] for report in office.read("status")["missing_reports"]] == ["T"]


def test_dates_never_go_backwards_within_a_tournament_nor_into_the_future(reported):
    assert "dated-backwards" in reported.refusal("tournament", "reject", "T", "--reason", "No", "--on", "2009-07-09")
    assert "future" in reported.refused("tournament", "reject", "T", "--reason", "No", "--on", "2026-12-02")


def test_the_story_has_dates_people_and_reasons(reported):
    step(reported, "tournament", "reject", "2009-07-20", "--by", "First")
    step(reported, "tournament", "reinstate", "2009-07-21", "--by", "Second")
    reported.publish("2009-09-01")
    story = reported.read("tournament", "show", "T")["story"]
    assert [line["what"] for line in story] == [
        "registered",
        "report submitted",
        "rejected",
        "reinstated",
        "rated on the list of 2009-09-01",
    ]
    assert (story[2]["on"], story[2]["by"], story[2]["reason"]) == ("2009-07-20", "First", "Why we reject")


def test_moving_the_start_earlier_meets_the_notice_again(office):
    office.register("T", "2009-10-20")
    amend = ["tournament", "amend", "T", "--start", "2009-10-15"]
    assert "by 2009-09-15" in office.refused(*amend, "--on", "2009-09-16")
    office.run(*amend, "--on", "2009-09-16", "--waive-notice", "--reason", "The hall was double-booked")
    office.run("tournament", "amend", "T", "--start", "2009-10-16", "--place", "Ballyquill", "--on", "2009-10-14")
    office.run("tournament", "amend", "T", "--place", "", "--on", "2009-10-14")
    shown = office.read("tournament", "show", "T")
    assert (shown["start"], shown["place"]) == ("2009-10-16", None)


def test_a_rated_tournament_stays_in_its_pool(fide):
    fide.open_with("2025-01-01", {1: 2000, 2: 2000})
    fide.play("T", "2025-01-10", [(1, 2, 1)])
    fide.publish("2025-02-01")
    assert "stays in the standard pool" in fide.refused("tournament", "amend", "T", "--pool", "rapid")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["T", "--name", "N", "--start", "2027-03-02", "--end", "2027-03-01"], "before the start"),
        (["a/b", "--name", "N", "--start", "2027-03-01", "--end", "2027-03-01"], "letters, digits"),
        (["T", "--name", "N\x07", "--start", "2027-03-01", "--end", "2027-03-01"], "U+0007"),
        (["T", "--name", "N" * 201, "--start", "2027-03-01", "--end", "2027-03-01"], "limit is 200"),
        (["T", "--name", "N", "--start", "2027-03-01", "--end", "2027-03-01", "--pool", "rapid"], "no rapid pool"),
        (["taken", "--name", "N", "--start", "2027-03-01", "--end", "2027-03-01"], "already registered"),
    ],
)
def test_a_bad_registration_is_refused_with_its_cause(office, words, cause):
    office.register("TAKEN", "2009-10-20")
    assert cause in office.refused("tournament", "register", *words)


def test_the_organiser_is_kept_out_of_the_events_and_can_be_amended(office):
    office.register("T", "2009-10-20", "--organiser", "Invented Club")
    office.run("tournament", "amend", "T", "--place", "Ballyquill")
    assert office.read("tournament", "show", "T")["organiser"] == "Invented Club"
    assert "Nothing changed" in office.run("tournament", "amend", "T", "--organiser", "Invented Club").stdout
    for given, shown in ("Another Club", "Another Club"), ("", None):
        office.run("tournament", "amend", "T", "--organiser", given)
        assert office.read("tournament", "show", "T")["organiser"] == shown
    with closing(sqlite3.connect(office.db)) as database:
        assert database.execute("SELECT count(*) FROM events WHERE body LIKE '%Club%'").fetchone() == (0,)


def test_an_entry_from_the_past_without_its_date_draws_a_warning(office):
    office.open_with("2009-04-01", {1: 2000, 2: 2000})
    dates = ["--name", "Old", "--start", "2009-05-08", "--end", "2009-05-10"]
    assert "misses the unpublished list of 2009-07-01" in office.run("tournament", "register", "T", *dates).stderr
    assert office.run("tournament", "register", "U", *dates, "--on", "2009-05-01").stderr == ""
    assert "misses the unpublished list" in office.run("results", "submit", "U", office.games([(1, 2, 1)])).stderr
