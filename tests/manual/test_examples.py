"""The manual's numbered examples, and advice with several steps. More are in tests/rating/worked_examples.toml."""

import pytest

from tests.support.office import Office

OPPONENTS = range(11, 19)


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path).init("--rulebook", "fide")


def against(player, scores, first=0):
    return [(player, opponent, score) for opponent, score in zip(OPPONENTS[first:], scores, strict=False)]


@pytest.mark.parametrize(
    ("end", "received", "rated_in_march"),
    [("2026-02-26", "2026-02-28", True), ("2026-02-26", "2026-03-01", False), ("2026-02-27", "2026-02-27", False)],
)
def test_which_list_an_event_makes(office, end, received, rated_in_march):
    office.open_with("2026-02-01", {1: 1800, 2: 1800})
    office.play("A", end, [(1, 2, 1)], received=received)
    assert office.publish("2026-03-01")[1]["rating"] == (1810 if rated_in_march else 1800)
    assert office.publish("2026-04-01")[1]["rating"] == 1810


def test_a_report_is_too_late_on_the_date_of_the_third_list(office):
    office.open_with("2026-01-01", {1: 1800, 2: 1800})
    office.register("A", "2026-01-10")
    office.refused("results", "submit", "A", office.games([(1, 2, 1)]), "--on", "2026-04-01")
    office.run("results", "submit", "A", office.games([(1, 2, 1)]), "--on", "2026-03-31")


def test_a_rated_players_three_games(office):
    office.open_with("2026-02-01", {1: 1800, 11: 1900, 12: 1700, 13: 2300})
    office.play("A", "2026-02-10", against(1, [1, 0.5, 0]), end="2026-02-12")
    assert office.publish("2026-03-01")[1]["rating"] == 1808


@pytest.mark.parametrize(("first", "second", "rating"), [([1, 1, 0, 0], [0] * 4, 1811), ([0] * 4, [1, 1, 0, 0], None)])
def test_a_first_swiss_needs_half_a_point_and_a_later_one_does_not(office, first, second, rating):
    office.open_with("2026-02-01", {1: None} | dict.fromkeys(OPPONENTS, 2000))
    office.play("A", "2026-02-05", against(1, first), end="2026-02-08")
    office.play("B", "2026-02-15", against(1, second, first=4), end="2026-02-18")
    assert office.publish("2026-03-01").get(1, {}).get("rating") == rating


def test_the_floor_and_a_year_without_a_game(office):
    office.open_with("2025-02-01", {1: 1405, 2: 1405})
    office.play("A", "2025-02-10", [(1, 2, 1)])
    assert list(office.publish("2025-03-01")) == [1]
    assert office.publish_through("2026-02-01")[1]["status"] == "active"
    assert office.publish("2026-03-01")[1]["status"] == "inactive"


def test_the_compression_and_the_lift(office):
    office.open_with("2022-09-01", {1: 1900, 2: 1500})
    office.open_with("2022-09-01", {1: 1700}, "--pool", "rapid")
    office.publish("2022-10-01")
    assert office.publish("2022-10-01", "--pool", "rapid")[1]["rating"] == 1800
    row = office.publish_through("2024-03-01")[2]
    assert (row["rating"], row["adjustment"]) == (1700, 200)


def test_a_match_of_six_games_that_is_won_after_four(office):
    office.open_with("2026-02-01", {1: 1800, 2: 1800})
    games = [(1, 2, score) for score in (1, 1, 1, 0.5, 0, 0)]
    office.play("A", "2026-02-10", games, "--system", "match", "--match-games", 6, end="2026-02-15")
    row = office.publish("2026-03-01")[1]
    assert (row["games"], row["rating"]) == (4, 1830)


@pytest.mark.parametrize(("born", "k"), [(2008, 40), (2007, 20)])
def test_a_junior(office, born, k):
    office.open_with("2026-02-01", {1: {"rating": 1800, "birth_year": born}})
    assert office.listed("2026-02-01")[1]["k"] == k


def test_a_correction_and_a_new_game_on_one_list(office):
    office.open_with("2026-02-01", {1: 1800, 2: 1800, 3: 1790})
    office.play("A", "2026-02-10", [(1, 2, 1)])
    assert office.publish("2026-03-01")[1]["rating"] == 1810
    office.play("B", "2026-03-10", [(1, 3, 1)])
    office.run("results", "correct", "A", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2026-03-12")
    row = office.publish("2026-04-01")[1]
    assert (row["change"], row["correction"], row["rating"]) == (10, -20, 1800)
    assert office.ratings("2026-03-01")[1] == 1810


def test_what_counts_for_a_list_that_is_published_two_days_late(office):
    office.open_with("2026-02-01", {1: 1800, 2: 1800, 3: None})
    office.play("A", "2026-02-10", [(1, 2, 1)])
    late = ["--reason", "Late", "--on", "2026-03-02"]
    office.run("results", "correct", "A", office.games([(1, 2, 0)]), *late)
    office.run("player", "amend", 1, "--birth-year", 2010, *late)
    office.run("player", "assign", 3, "--rating", 1900, "--from", "2026-03-01", *late)
    office.run("list", "publish", "--date", "2026-03-01", "--on", "2026-03-03")
    assert office.ratings("2026-03-01") == {1: 1820, 2: 1790, 3: 1900}
    assert office.publish("2026-04-01")[1]["rating"] == 1780


def test_an_event_uses_the_list_in_force_on_its_first_day(office):
    office.open_with("2026-02-01", {1: 1800, 2: 1800, 3: 1800})
    office.play("A", "2026-02-10", [(1, 2, 1)])
    office.publish("2026-03-01")
    office.play("B", "2026-02-28", [(1, 3, 1)], end="2026-03-02")
    assert office.entrants("B")[1]["rating"] == 1800


def test_the_top_k_in_an_opening_list(office):
    office.open_with("2026-02-01", {1: {"rating": 2350, "k": 10}, 2: {"rating": 2350, "k": 20}})
    assert [row["k"] for row in office.publish("2026-03-01").values()] == [10, 20]


def test_a_provisional_irish_player(tmp_path):
    office = Office(tmp_path).init("--rulebook", "irish")
    office.open_with("2026-01-01", {1: {"rating": 1400, "total_games": 6}, 11: 1500, 12: 1600})
    office.play("A", "2026-02-10", against(1, [1, 0]))
    assert office.publish("2026-05-01")[1]["rating"] == 1438


def test_a_bonus_under_us_chess(tmp_path):
    office = Office(tmp_path).init("--rulebook", "us-chess")
    office.open_with("2026-02-01", {1: 1700})
    office.register("A", "2026-02-10")
    names = {"Alder, Ann": "1-0", "Birch, Bo": "1-0", "Cedar, Cy": "1-0", "Dogwood, Di": "0-1"}
    rows = [[number, 1, name, 1700, result] for number, (name, result) in enumerate(names.items(), 1)]
    games = office.table("round,white,black,black_rating,result", rows)
    office.run("results", "submit", "A", games, "--guests", "--on", "2026-02-10")
    assert office.publish("2026-03-01")[1]["rating"] == 1747


def test_the_advice_for_an_event_that_was_rated_in_the_wrong_pool(office):
    for pool in ("standard", "rapid"):
        office.open_with("2026-02-01", {1: 1800, 2: 1800}, "--pool", pool)
    games = [(1, 2, 1), (2, 1, 0), (1, 2, 1)]
    office.play("A", "2026-02-10", games)
    office.publish("2026-03-01")
    office.publish("2026-03-01", "--pool", "rapid")
    why = ["--reason", "Wrong pool", "--on", "2026-03-05"]
    office.run("tournament", "decline", "A", *why)
    days = ["--start", "2026-02-10", "--end", "2026-02-10"]
    office.run("tournament", "register", "B", "--name", "Event A", *days, "--pool", "rapid", "--waive-notice", *why)
    office.run("results", "submit", "B", office.games(games), "--on", "2026-03-05")
    assert office.publish("2026-04-01")[1]["rating"] == 1800
    assert office.publish("2026-04-01", "--pool", "rapid")[1]["rating"] == 1830


def test_a_reissue_adds_a_report_that_came_late(office):
    office.open_with("2026-02-01", {1: 1800, 2: 1800})
    office.publish("2026-03-01")
    office.play("A", "2026-02-10", [(1, 2, 1)], received="2026-03-04")
    office.run("list", "reissue", "--include", "A", "--reason", "Late", "--on", "2026-03-05")
    assert office.ratings("2026-03-01")[1] == 1810
