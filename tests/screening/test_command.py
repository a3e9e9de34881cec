"""`tournament screen` on a ledger. Every player is invented."""

from itertools import combinations

import pytest

GAMES = [(a, b, (a + b) % 3 / 2) for a, b in combinations(range(1, 7), 2)]


def test_a_copy_under_a_duplicate_id_is_flagged_after_the_merge_and_nothing_is_written(office):
    office.open_with("2009-07-01", dict.fromkeys(range(1, 13), 1800))
    office.play("A", "2009-07-11", GAMES)
    office.play("B", "2009-08-01", [(a if a > 3 else a + 6, b if b > 3 else b + 6, s) for a, b, s in GAMES])
    assert office.read("tournament", "screen", "B")["flags"] == []
    for id in (1, 2, 3):
        office.run("player", "merge", id + 6, "--into", id, "--reason", "The same person")
    head = office.head()
    [flag] = office.read("tournament", "screen", "b")["flags"]
    assert (flag["check"], flag["tournaments"], len(flag["evidence"])) == ("duplicate", ["A"], 15)
    assert "Invented 1 (1) 0-1 Invented 2 (2)" in office.run("tournament", "screen", "B").stdout
    assert office.run("tournament", "screen", "B", "--format", "csv").stdout.splitlines()[1].startswith('"duplicate",')
    assert office.head() == head


def test_a_waiver_is_flagged_before_there_is_a_report(office):
    dates = ["--start", "2009-08-10", "--end", "2009-08-11", "--on", "2009-08-07"]
    office.run("tournament", "register", "A", "--name", "A", *dates, "--waive-notice", "--reason", "Lost", "--by", "Jo")
    found = office.read("tournament", "screen", "A")
    [flag] = found["flags"]
    assert flag["summary"] == "Jo waived the notice, 3 days before the start." and "Reason: Lost" in flag["evidence"]
    assert found["not_checked"] == ["Results: there is no report on file."]
    assert "unknown-tournament" in office.refusal("tournament", "screen", "B")


def test_a_declined_event_puts_nobody_in_two_places(office):
    office.open_with("2009-07-01", dict.fromkeys(range(1, 4), 1800))
    office.play("A", "2009-07-11", [(1, 2, 1)], "--place", "Fernlake")
    office.play("B", "2009-07-11", [(1, 3, 1)], "--place", "Ballyquill")
    assert [flag["check"] for flag in office.read("tournament", "screen", "A")["flags"]] == ["two-places"]
    office.run("tournament", "decline", "B", "--reason", "It never took place")
    assert office.read("tournament", "screen", "A")["flags"] == []


@pytest.mark.parametrize(("games", "flags"), [(10, ["duplicate"]), (9, [])])
def test_ten_repeated_games_are_found_in_a_report_of_years_ago(office, games, flags):
    """No repeat counts as rarer than a half, and it takes ten halves to come under one in a thousand."""
    office.open_with("2009-07-01", dict.fromkeys(range(1, 9), 1800))
    office.play("OLD", "2009-07-11", GAMES[:games])
    office.play("OTHER", "2009-07-21", [(1, 7, 1)])
    office.play("LEFT", "2009-07-25", [(1, 8, 1)])
    office.run("results", "correct", "LEFT", office.games([(7, 8, 1)]), "--reason", "A wrong id", "--on", "2009-08-01")
    office.play("NEW", "2011-07-11", GAMES[:games])
    found = office.read("tournament", "screen", "NEW")
    assert ([flag["check"] for flag in found["flags"]], found["compared"]) == (flags, 2)
