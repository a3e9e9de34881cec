"""The Irish method. Expected values are worked by hand, or in floats from the formulas of docs/irish.md."""

from itertools import pairwise

import pytest

from tests.rating.cast import column
from tests.support.office import Office

YOUNG = {"rating": 1200, "birth_year": 2000}
# Newcomers 11 to 22 each beat the next, in a circle. Only the first has met anyone else.
CHAIN = [(white, black, 1) for white, black in pairwise([1, *range(11, 23), 11])]


def change(k, rating, opponents, score):
    return k * (score - sum(1 / (1 + 10 ** ((opponent - rating) / 400)) for opponent in opponents))


@pytest.fixture
def irish(tmp_path):
    return Office(tmp_path).init("--rulebook", "irish")


def after(office, code, *players):
    return column(office.entrants(code), "rating_after", *players)


def test_k_on_the_list(irish):
    rows = {
        1: {"rating": 2100, "birth_year": 2000},
        2: {"rating": 1500, "birth_year": 1989},
        3: {"rating": 1500, "birth_year": 1988, "joined": 2002},
        4: {"rating": 1500, "joined": 2001},
        5: {"rating": 1500, "k": 32},
        6: {"rating": 1500, "total_games": 19},
    }
    irish.open_with("2010-01-01", rows)
    assert column(irish.publish("2010-05-01"), "k", *rows) == [16, 40, 32, 24, 32, None]
    assert column(irish.publish("2010-09-01"), "k", 2, 3) == [24, 24]


@pytest.mark.parametrize("year", [2012, 2013])
def test_a_bonus_raises_the_rating_that_opponents_count(irish, year):
    """Five wins against equals are 100, so the bonus is 1.25 × (100 − 35). Version 3 renews the raised rating."""
    irish.open_with(f"{year}-01-01", {1: YOUNG} | dict.fromkeys(range(2, 7), 1200))
    irish.play("A", f"{year}-02-01", [(1, opponent, 1) for opponent in range(2, 7)])
    assert after(irish, "A", 1, 2) == [1381, 1200 + round(change(24, 1200, [1381], 0))]
    irish.publish(f"{year}-05-01")
    told = irish.read("player", "explain", 1)
    assert [(step["what"], step["points"]) for step in told["steps"][1:]] == [("A", 100), ("A: bonus", 81)]


@pytest.mark.parametrize(("year", "bonus_again"), [(2012, True), (2013, False)])
def test_two_players_with_a_bonus_meet(irish, year, bonus_again):
    """Each wins four games and draws with the other: 80, and a bonus of 1.25 × 45. Both count at 1336."""
    irish.open_with(f"{year}-01-01", {1: YOUNG, 2: YOUNG} | dict.fromkeys(range(3, 7), 1200))
    irish.play("A", f"{year}-02-01", [(1, 2, 0.5), *((own, other, 1) for own in (1, 2) for other in range(3, 7))])
    first = change(40, 1200, [1336, *[1200] * 4], 4.5)
    if bonus_again:
        expected = [1200 + round(first) + round(1.25 * round(first - 35))] * 2
    else:
        expected = [round(1256 + first), round(1256 + change(40, 1200, [1256 + first, *[1200] * 4], 4.5))]
    assert after(irish, "A", 1, 2) == expected


def test_a_bonus_stops_at_2100(irish):
    irish.open_with("2013-01-01", {1: YOUNG | {"rating": 1990}} | dict.fromkeys(range(2, 7), 1990))
    irish.play("A", "2013-02-01", [(1, opponent, 1) for opponent in range(2, 7)])
    assert after(irish, "A", 1) == [2100]


def test_from_unrated_to_full(irish):
    """Player 3 performs at 1400 + 400. Player 2 has (19 × 1000 + 1800) / 20, and player 1 meets both at those."""
    irish.open_with("2013-01-01", {1: 1400, 2: {"rating": 1000, "total_games": 19}, 3: None, 4: None, 5: None})
    irish.play("A", "2013-02-01", [(2, 1, 1), (3, 1, 1), (4, 5, 1)])
    assert after(irish, "A", 1, 2, 3, 4) == [1400 + round(change(24, 1400, [1040, 1800], 0)), 1040, 1800, None]
    rows = irish.publish("2013-05-01")
    assert (column(rows, "k", 2, 3), sorted(rows)) == ([24, None], [1, 2, 3])
    assert "neither player has a rating" in " ".join(irish.run("player", "explain", 4).stdout.split())


def test_a_rating_under_700_is_shown_as_700_and_kept(irish):
    irish.open_with("2013-01-01", {1: 627, 2: 627})
    irish.play("A", "2013-02-01", [(1, 2, 1)])
    row = irish.publish("2013-05-01")[1]
    assert (row["rating"], row["change"], row["correction"]) == (700, 0, 0)
    assert after(irish, "A", 1, 2) == [639, 615]
    assert [step["points"] for step in irish.read("player", "explain", 1)["steps"]] == [700, -73, 12, 61]


def test_an_event_that_does_not_settle_is_stopped(irish):
    irish.open_with("2013-01-01", {1: 1400} | dict.fromkeys(range(11, 23)))
    irish.register("A", "2013-02-01")
    assert "do not settle in 50 rounds" in " ".join(irish.refused("results", "submit", "A", irish.games(CHAIN)).split())


def test_the_earlier_events_of_the_period_decide_whether_it_settles(irish):
    """Alone, nobody in it would have a figure. After the first event, player 1 has."""
    irish.open_with("2013-01-01", {1: None, 2: 1400} | dict.fromkeys(range(11, 23)))
    irish.play("FIRST", "2013-01-10", [(1, 2, 1)])
    irish.register("A", "2013-02-01")
    assert "do not settle" in irish.refused("results", "submit", "A", irish.games(CHAIN), "--on", "2013-02-01")


def test_with_few_rounds_the_earlier_events_decide_also_for_a_well_linked_event(irish):
    """Among equals, draws settle at once. After A, player 1 has 1536, and performs at 1533, 1530.46 and 1530.67."""
    (file := irish.folder / "few.toml").write_text(
        'extends = "current"\n[[standard]]\neffective = 2026-01-01\nfirst_rounds = 3'
    )
    irish.run("rules", "adopt", file)
    provisional = {"rating": 1500, "total_games": 10}
    irish.open_with("2026-01-01", {1: provisional, 2: provisional, 3: 1500, 4: 1500})
    irish.play("A", "2026-01-10", [(1, 4, 1)])
    irish.register("B", "2026-01-20")
    draws = irish.games([(1, 2, 0.5), (1, 3, 0.5), (2, 3, 0.5)])
    refusal = irish.refused("results", "submit", "B", draws, "--on", "2026-01-20")
    assert "do not settle in 3 rounds" in " ".join(refusal.split())


def test_an_event_that_stops_settling_breaks_no_list(irish):
    irish.open_with("2013-01-01", {1: None, 2: 1400} | dict.fromkeys(range(11, 23)))
    irish.play("A", "2013-02-01", CHAIN)
    irish.play("LATE", "2013-01-10", [(1, 2, 1)], received="2013-03-01")
    assert sorted(irish.publish("2013-05-01")) == [1, 2]
    assert "do not settle" in irish.read("tournament", "show", "A")["notes"][0]
    assert irish.replays()


def test_a_bad_year_of_joining(irish):
    file = irish.list_file({1: {"rating": 1400, "joined": "98"}})
    assert 'The year of joining "98"' in irish.refused("list", "import", file, "--date", "2013-01-01")


def test_the_reason_for_k_claims_no_age_that_the_ledger_does_not_know(irish):
    irish.open_with("2026-01-01", {1: {"rating": 1500, "birth_year": None}, 2: 1500})
    irish.play("A", "2026-01-10", [(1, 2, 1)])
    [event] = irish.read("player", "explain", 1, "--date", "2026-05-01")["tournaments"]
    assert (event["k"], event["k_reason"]) == (
        24,
        "the rating is under 2100, and the player is not on record as young or as a new member",
    )
