"""The rapid and blitz pools of the book `fide`."""

import pytest

from tests.rating.cast import column

POOLS = pytest.mark.parametrize("pool", ["rapid", "blitz"])


@POOLS
def test_the_first_list_is_compressed_and_waits_for_the_standard_list(fide, pool):
    own = "--pool", pool
    fide.open_with("2024-02-01", {1: 2100})
    fide.open_with("2024-02-01", {1: 1500}, *own)
    dates = "--start", "2011-12-31", "--end", "2012-01-02", "--on", "2011-11-10"
    refusal = fide.refused("tournament", "register", "EARLY", "--name", "Early", *dates, *own)
    assert f"rates {pool} events from 2012-01-01" in refusal
    waits = fide.refused("list", "publish", "--date", "2024-03-01", "--on", "2024-03-01", *own)
    assert "waits for the standard list of 2024-03-01" in waits

    assert fide.publish("2024-03-01")[1]["rating"] == 2100
    assert fide.publish("2024-03-01", *own)[1]["rating"] == 1700


def test_a_player_unrated_in_the_pool_starts_from_the_standard_rating(fide):
    rapid = "--pool", "rapid"
    standard = {1: 2200, 2: {"rating": 2000, "k": 10}, 3: {"rating": 2000, "total_games": 29}, 4: 2000, 5: None}
    fide.open_with("2024-03-01", standard)
    fide.open_with("2024-03-01", {1: 2000}, *rapid)
    fide.play("RAPID", "2024-03-01", [(2, 1, 1), (3, 1, 1), (5, 1, 1)], *rapid)
    assert column(fide.publish("2024-04-01"), "rating", 1, 2, 3) == [2200, 2000, 2000]
    listed = fide.publish("2024-04-01", *rapid)
    assert column(listed, "rating", 1, 2, 3, 4, 5) == [1980, 2005, 2020, None, None]
    assert column(listed, "k", 2, 3) == [10, 20]


@POOLS
def test_wide_gaps(fide, pool):
    players = {1: 2601, 2: 2001, 3: 2601, 4: 2002, 5: 2600, 6: 1900, 7: 2700, 8: 2200}
    fide.open_with("2024-11-01", players, "--pool", pool)
    games = [(1, 2, 1), (3, 4, 1), (5, 6, 1), (7, 8, 1)]
    for start, unrated in ("2024-11-30", []), ("2024-12-01", [1, 2]), ("2025-10-01", [1, 2]):
        fide.play(start, start, games, "--pool", pool)
        entrants = fide.entrants(start)
        assert [id for id in players if not entrants[id]["games"]] == unrated
        assert entrants[7]["change"] == 0.8  # the limit of 400 stays above 2650 too


@pytest.mark.parametrize(("pool", "most"), [("rapid", 15), ("blitz", 30)])
def test_too_many_rounds_a_day_draw_a_warning(fide, pool, most):
    fide.open_with("2024-03-01", {1: 2000, 2: 2000}, "--pool", pool)
    for rounds in most, most + 1:
        result = fide.play(f"R{rounds}", "2024-03-10", [(1, 2, 0.5)] * rounds, "--pool", pool)
        assert ("a day allowed" in result.stderr) == (rounds > most)


@POOLS
def test_the_lift_of_october_2022_happens_once_after_the_games_to_existing_ratings(fide, pool):
    own = "--pool", pool
    fide.open_with("2022-09-01", {1: 2200, 2: 2100, 3: 2200, 4: 2200, 5: None, 6: 2200})
    fide.open_with("2022-09-01", {1: 2000, 2: 2000, 3: 2150, 5: 1500}, *own)
    fide.play("STANDARD", "2022-09-10", [(3, 6, 1), (1, 4, 1)])  # K 20: the winners go to 2210
    fide.play("BEFORE", "2022-09-10", [(1, 2, 0)], *own)
    fide.publish("2022-10-01")
    rows = fide.publish("2022-10-01", *own)
    assert column(rows, "rating", 1, 2, 3, 4, 5) == [2110, 2010, 2150, None, 1500]
    assert (rows[1]["change"], rows[1]["adjustment"]) == (-10, 120)
    steps = fide.read("player", "explain", 1, *own)["steps"]
    assert [step["points"] for step in steps] == [2000, -10, 120]
    assert "standard rating of 2210" in steps[-1]["what"]

    fide.play("AFTER", "2022-10-10", [(1, 2, 0)], *own)
    fide.publish("2022-11-01")
    assert fide.publish("2022-11-01", *own)[1]["rating"] == 2097  # 20 x -0.64, and no second lift
    assert fide.replays()


def test_a_standard_list_imported_after_the_lift_is_a_correction(fide):
    rapid = "--pool", "rapid"
    fide.open_with("2022-09-01", {1: 2000}, *rapid)
    assert fide.publish("2022-10-01", *rapid)[1]["rating"] == 2000
    fide.open_with("2022-10-01", {1: 2200}, "--on", "2022-10-05")
    fide.publish("2022-11-01")
    row = fide.publish("2022-11-01", *rapid)[1]
    assert (row["rating"], row["correction"]) == (2100, 100)
