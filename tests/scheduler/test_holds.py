"""Holds, and what `status` says about them and about overdue lists."""

import pytest

from tests.scheduler.steps import at, dates, once, opened

HOLD = "list", "hold", "--reason", "A report is wrong"
RELEASE = "list", "release", "--reason", "It is mended"


@pytest.fixture
def office(tmp_path):
    return at(opened(tmp_path, "2010-01-01"), "2010-02-27T12:00")


def test_what_is_mended_during_a_hold_goes_into_the_list(office):
    office.play("A", "2010-02-10", [(1, 2, 1)])
    office.run(*HOLD)
    assert "WARNING The standard list of 2010-03-01 has been on hold since 2010-02-27" in once(
        office, "2010-03-04T00:00"
    )
    assert "on hold" in office.refused("list", "publish", "--date", "2010-03-01")
    assert dates(office) == []
    office.run("results", "correct", "A", office.games([(1, 2, 0)]), "--reason", "Reversed")
    office.play("PAST-CLOSING", "2010-02-26", [(3, 1, 1)])
    office.run(*RELEASE)
    # The scheduler is down for some days, and what comes in after the release is not part of the mending.
    at(office, "2010-03-05T09:00").play("AFTER", "2010-02-11", [(3, 2, 1)], received="2010-03-05")
    once(office, "2010-03-08T00:00")
    assert office.ratings("2010-03-01") == {1: 1993, 2: 2008, 3: 1800}  # K 15, between equals: 7.5, a half going up
    assert office.replays()


def test_a_hold_released_before_the_date_changes_nothing(office):
    office.run(*HOLD)
    office.run(*RELEASE)
    office.play("A", "2010-02-10", [(1, 2, 1)], received="2010-02-27")
    at(office, "2010-02-28T12:00").play("B", "2010-02-11", [(1, 3, 1)], received="2010-02-28")
    once(office, "2010-03-01T00:00")
    assert office.read("list", "show")["tournaments"] == ["A", "B"]


def test_later_lists_queue_behind_a_held_one(office):
    office.run(*HOLD)
    once(office, "2010-07-02T00:00")
    assert office.read("status")["pools"][0]["overdue"] == ["2010-03-01", "2010-05-01", "2010-07-01"]
    office.run(*RELEASE)
    assert "on hold until 2010-07-02" in office.run("list", "publish", "--due", "--on", "2010-07-01").stderr
    once(office, "2010-07-02T00:00", "--at", "23")
    assert dates(office) == ["2010-03-01", "2010-05-01", "2010-07-01"]


@pytest.mark.parametrize("command", ["scheduler run --once", "list publish --due"])
@pytest.mark.parametrize(("held", "going"), [("rapid", ["standard", "blitz", "solving"]), ("standard", ["solving"])])
def test_a_hold_stops_only_its_pool_and_those_that_read_it(tmp_path, command, held, going):
    pools = ["standard", "rapid", "blitz", "solving"]
    office = opened(tmp_path, "2024-06-01", "--rulebook", "fide", pools=pools)
    office.run(*HOLD, "--pool", held)
    said = at(office, "2024-07-01T00:00").run(*command.split()).stderr
    assert [pool for pool in pools if dates(office, pool)] == going
    assert f"The {held} list of 2024-07-01 has been on hold" in said
    assert ("blitz list of 2024-07-01 waits for the standard list" in said) == (held == "standard")
    office.run(*RELEASE, "--pool", held)
    office.run(*command.split())
    assert [dates(office, pool) for pool in pools] == [["2024-07-01"]] * 4


def test_holds_and_releases_that_make_no_sense_are_refused(office):
    assert "not on hold" in office.refused(*RELEASE)
    assert "--reason" in office.refused("list", "hold", status=2)
    assert "reason is empty" in office.refused("list", "hold", "--reason", " ")
    assert "no-opening-list" in office.refusal(*HOLD, "--pool", "solving")
    assert "already published" in office.refused(*HOLD, "--date", "2010-01-01")
    assert "not a list date" in office.refused(*HOLD, "--date", "2010-04-01")
    assert "in order" in office.refused(*HOLD, "--date", "2010-05-01")
    office.run(*HOLD)
    assert "on hold since 2010-02-27" in office.refused(*HOLD)
    assert "may not be dated before" in office.refused(*RELEASE, "--on", "2010-02-26")
    office.run(*RELEASE)
    assert "may not be dated before" in office.refused(*HOLD, "--on", "2010-02-26")
    office.run(*HOLD)
    once(office, "2010-03-01T00:00")
    assert dates(office) == []


def test_status_shows_a_hold_until_it_is_released(office):
    office.run(*HOLD, "--by", "Aoife")
    assert office.read("status")["holds"] == [
        {"pool": "standard", "list": "2010-03-01", "since": "2010-02-27", "by": "Aoife", "reason": "A report is wrong"}
    ]
    assert "A report is wrong" in office.run("status").stdout
    assert "2010-02-27" in office.run("status", "--format", "csv").stdout
    office.run(*RELEASE)
    assert office.read("status")["holds"] == []


def test_the_check_fails_from_the_day_after_the_date_in_the_ledgers_zone(tmp_path):
    office = opened(tmp_path, "2010-01-01", "--timezone", "Asia/Tokyo")
    at(office, "2010-03-01T23:59:59+09:00").run("status", "--check")
    at(office, "2010-03-02T00:00:00+09:00").run("status")
    assert "1 standard list, from that of 2010-03-01" in office.refused("status", "--check")
    office.run(*HOLD)
    assert '"2010-03-01"' in office.invoke("status", "--check", "--format", "json").stdout
    office.refused("status", "--check")
    office.run(*RELEASE)
    office.run("scheduler", "run", "--once")
    office.run("status", "--check")


def test_status_puts_official_events_first_among_the_reports_awaited(office):
    office.register("CLUB", "2010-02-01")
    office.register("CUP", "2010-02-20", "--official")
    office.register("TO-COME", "2010-03-20", "--official")
    office.play("IN", "2010-02-05", [(1, 2, 1)], "--official")
    awaited = office.read("status")["missing_reports"]
    assert [(report["code"], report["official"]) for report in awaited] == [("CUP", True), ("CLUB", False)]
