"""Rapid beside the standard list that it reads. K is 20, so a win between equals is worth 10 points."""

import pytest

RAPID = ("--pool", "rapid")


@pytest.fixture
def rapid(fide):
    """Player 3 has no rapid rating, and beats player 1."""
    fide.open_with("2025-01-01", {1: 2000, 2: 2000, 3: None}, *RAPID)
    fide.play("R", "2025-01-10", [(3, 1, 1), (2, 1, 1)], *RAPID)
    return fide


def test_a_standard_list_imported_afterwards_is_a_correction_of_rapid_and_then_has_to_stay(rapid):
    assert rapid.publish("2025-02-01", *RAPID)[1]["rating"] == 1990
    rapid.open_with("2025-01-01", {3: 2000})
    assert "import-was-read" in rapid.refusal("list", "withdraw", "--date", "2025-01-01", "--reason", "No")
    rapid.publish_through("2025-03-01")
    rows = rapid.publish("2025-03-01", *RAPID)
    assert (rows[1]["rating"], rows[1]["correction"], rows[3]["rating"]) == (1980, -10, 2010)
    assert rapid.read("audit", "verify")["ok"]


def test_a_hold_of_the_standard_list_does_not_move_rapids_cutoff(rapid):
    rapid.open_with("2025-01-01", {3: 2000})
    rapid.run("list", "hold", "--reason", "A doubt", "--on", "2025-01-30")
    rapid.run("tournament", "decline", "R", "--reason", "Arranged", "--on", "2025-02-03")
    rapid.run("list", "release", "--reason", "Settled", "--on", "2025-02-05")
    for pool in ("standard", "rapid"):
        rapid.run("list", "publish", "--date", "2025-02-01", "--pool", pool)
    assert rapid.ratings("2025-02-01", *RAPID)[1] == 1980


def test_what_a_held_standard_list_counted_reaches_rapid_with_it(rapid):
    rapid.open_with("2025-01-01", {3: 2000})
    rapid.publish("2025-02-01")
    rapid.publish("2025-02-01", *RAPID)
    rapid.run("list", "hold", "--reason", "A doubt", "--on", "2025-02-27")
    rapid.open_with("2025-01-01", {3: 2400}, "--replace", "--reason", "A slip", "--on", "2025-03-03")
    rapid.run("list", "release", "--reason", "Mended", "--on", "2025-03-03")
    for pool in ("standard", "rapid"):
        rapid.run("list", "publish", "--date", "2025-03-01", "--pool", pool)
    assert rapid.ratings("2025-03-01", *RAPID)[1] == 1988  # 20 × (0.08 + 0.5) = 11.6
    assert rapid.replays()


def test_the_pool_cannot_change_behind_the_cutoff_of_a_list_that_takes_the_report(rapid):
    rapid.open_with("2025-01-01", {1: 2000, 2: 2000})
    amend = ["tournament", "amend", "R", "--pool", "standard", "--on", "2025-02-01"]
    assert "pool-fixed-by-cutoff" in rapid.refusal(*amend)
    rapid.run("list", "hold", "--reason", "A wrong pool", "--on", "2025-02-01", *RAPID)
    rapid.run(*amend)
    assert rapid.read("tournament", "show", "R")["list"] == "2025-03-01"
