"""The US Chess method. Expected values are worked by hand, or in floats from the formulas of docs/us-chess.md."""

from datetime import date
from decimal import Decimal
from math import sqrt

import pytest

from ledger.events.lists import Carried
from ledger.formats.lists.rows import rating_and_carried
from ledger.formats.rulebooks import shipped
from ledger.rating.contest import Basis
from ledger.rating.us_chess import floors, formulas, start
from ledger.rating.values import RatingState, UsChessRecord
from tests.rating.cast import column
from tests.support.office import Office

EDITION = shipped("us-chess").standard[-1]
NO_RECORD = UsChessRecord(0, 0, 0, None, 0, 0, 0, 0)


def standard(rating, games, opponents, score, bonus=None):
    weight = min(games, 50 / sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2))
    expected = sum(1 / (1 + 10 ** ((opponent - rating) / 400)) for opponent in opponents)
    gain = 800 / (weight + len(opponents)) * (score - expected)
    return rating + gain + (max(0, gain - bonus * sqrt(max(len(opponents), 4))) if bonus else 0)


def near(value):
    return pytest.approx(value, abs=0.011)


@pytest.fixture
def us(tmp_path):
    return Office(tmp_path).init("--rulebook", "us-chess")


def after(office, code, *players):
    return column(office.entrants(code), "rating_after", *players)


def steps(office, player, *options):
    return {step["what"]: step["points"] for step in office.read("player", "explain", player, *options)["steps"]}


@pytest.mark.parametrize(
    ("rating", "games", "only", "opponents", "score", "result"),
    [
        (1000, 4, None, [1200, 1200], 1, 1066.67),  # (4 × 1000 + 2 × 1200) / 6
        (1000, 0, None, [900, 1200], 2, 1600),  # the best opponent + 400
        (1700, 0, None, [900, 1200], 2, 1700),  # or the start, if that is higher
        (1000, 0, None, [900, 1200], 0, 500),
        (1400, 10, "wins", [1000], 0, 1327.27),  # ten wins against 1000 and a loss: 1000 + 400 × 9 / 11
        (600, 5, "losses", [1000], 1, 733.33),
        (1000, 0, None, [2600], 1, 2700),
        (750, 0, None, [300], 0, 100),
    ],
)
def test_the_special_formula(rating, games, only, opponents, score, result):
    begun = start.Start(rating * 100, games, only)
    assert formulas.is_special(EDITION, begun)
    found = formulas.special(EDITION, begun, games * 10**6, [100 * one for one in opponents], 100 * score)
    assert found.rating == round(result * 100)


@pytest.mark.parametrize(("rating", "games", "weight"), [(1700, 100, 20.01), (1700, 12, 12), (2400, 100, 50)])
def test_the_weight_of_earlier_games(rating, games, weight):
    assert formulas.weight(start.Start(rating * 100, games)) / 10**6 == pytest.approx(weight, abs=0.005)


@pytest.mark.parametrize(
    ("opponents", "may"), [("ab", False), ("abc", True), ("aab", False), ("aabb", True), ("aaab", False)]
)
def test_who_may_earn_a_bonus(opponents, may):
    assert formulas.may_earn_bonus(EDITION, opponents) == may


@pytest.mark.parametrize(
    ("record", "floor"),
    [
        ({}, 100),
        ({"wins": 3, "draws": 1, "events": 10}, 124),
        ({"wins": 30}, 150),
        ({"peak": 1399}, 100),
        ({"peak": 1400}, 1200),
        ({"peak": 1941}, 1700),
        ({"peak": 2500}, 2100),
        ({"peak": 2300, "master_games": 300}, 2200),
        ({"peak": 1941, "floor": 1800}, 1800),
    ],
)
def test_floors(record, floor):
    assert max(floors.floors(EDITION, NO_RECORD._replace(**record)).values()) == floor


def test_a_peak_is_rounded_and_must_be_established():
    assert floors.new_record(EDITION, 199951, 26).peak == 2000
    assert floors.new_record(EDITION, 199951, 25).peak == 0


@pytest.mark.parametrize(("born", "rating"), [(2016, 500), (1970, 1300), (None, 750), (2025, 750)])
def test_the_start_by_age(born, rating):
    assert start.by_age(EDITION, born, date(2026, 7, 1)) / 100 == pytest.approx(rating, abs=0.1)


def test_the_worth_of_a_standard_rating():
    """The example of the official text gives this rating the weight 5.98."""
    rated = Basis(RatingState(1759, 100, last_rated=date(2018, 3, 25)), date(2020, 8, 1))
    assert start.from_standard(EDITION, rated, 2000, date(2020, 9, 1))[:2] == (175900, 6)


@pytest.mark.parametrize(("day", "bonus"), [("2016-01", 12), ("2020-01", 14), ("2026-01", 10)])
def test_two_passes_and_the_bonus_of_the_date(us, day, bonus):
    us.open_with(f"{day}-01", {1: 1500.37, 2: 1700, 3: 1700, 4: 1700})
    us.play("A", f"{day}-10", [(1, 2, 1), (1, 3, 1), (4, 1, 0), (2, 3, "+-")])
    winner, loser = standard(1500.37, 100, [1700] * 3, 3, bonus), standard(1700, 100, [1500.37], 0)
    expected = standard(1500.37, 100, [loser] * 3, 3, bonus), standard(1700, 100, [winner], 0)
    assert after(us, "A", 1, 2) == [*map(near, expected)]
    assert column(us.publish(f"{day[:4]}-02-01"), "rating", 1, 2) == [*map(round, expected)]
    told = steps(us, 1)
    assert told["The 1500 stood for 1500.37"] == 0.37
    assert told["A"] - told["A: bonus"] == near(2 * bonus)
    assert sum(told.values()) == pytest.approx(round(expected[0]))


def test_before_september_2014_a_rating_is_whole(us):
    us.open_with("2014-01-01", {1: 1500, 2: 1700})
    us.play("A", "2014-01-10", [(1, 2, 1)])
    assert after(us, "A", 1) == [round(standard(1500, 100, [standard(1700, 100, [1500], 0)], 1))]


def test_newcomers_and_guests(us):
    """A draw gives a newcomer the opponent's rating. A stated start of 1000 from 3 games is (3 × 1000 + 1400) / 4."""
    us.open_with("2026-01-01", {1: None, 2: {"start_rating": 1000, "total_games": 3}, 3: {"birth_year": 2016}})
    us.register("A", "2026-01-10")
    games = (1, "Ash", "1/2-1/2"), (2, "Birch", "1/2-1/2"), (3, "Cedar", "0-1")
    rows = [[1, player, f"Guest {name}", 1400, result] for player, name, result in games]
    us.run("results", "submit", "A", us.table("round,white,black,black_rating,result", rows), "--guests")
    assert after(us, "A", 1, 2, 3) == [1400, 1100, near(50 * (date(2026, 1, 10) - date(2016, 7, 1)).days / 365.25)]


def test_a_rapid_newcomer_begins_at_the_standard_rating(us):
    us.open_with("2026-01-01", {1: 1392.16, 2: 1500})
    us.open_with("2026-01-01", {1: None, 2: 1500}, "--pool", "rapid")
    us.play("R", "2026-01-01", [(1, 2, 1)], "--pool", "rapid")
    assert after(us, "R", 1) == [near(standard(1392.16, 10, [standard(1500, 100, [1392.16], 0)], 1))]
    us.publish("2026-02-01")
    us.publish("2026-02-01", "--pool", "rapid")
    assert us.replays()


def test_a_floor_holds_after_the_last_pass_and_staff_can_set_one(us):
    us.open_with("2026-01-01", {1: {"rating": 1505, "floor": 1500}, 2: 1500, 3: 1500})
    us.play("A", "2026-01-10", [(1, 2, 0)])
    assert after(us, "A", 1, 2) == [1500, near(standard(1500, 100, [standard(1505, 100, [1500], 0)], 1))]
    for player, floor in (1, 0), (3, 1500):
        us.run(
            "player",
            "assign",
            player,
            "--floor",
            floor,
            "--from",
            "2026-02-01",
            "--reason",
            "A prize",
            "--on",
            "2026-01-20",
        )
    us.publish("2026-02-01")
    assert steps(us, 1)["A: floor"] > 10
    assert "the floor that the federation has set" in us.run("player", "explain", 1).stdout
    us.play("B", "2026-02-10", [(1, 2, 0), (3, 2, 0)])
    one, three = after(us, "B", 1, 3)
    assert one < 1490
    assert three == 1500
    us.publish("2026-03-01")
    assert "player 3, floor 1500" in us.run("audit", "log").stdout
    us.run("db", "rebuild")
    assert us.replays()


def test_a_floor_from_a_published_list_is_a_correction(us):
    us.open_with("2026-01-01", {1: 1500, 2: 1500})
    us.publish("2026-02-01")
    us.play("A", "2026-02-10", [(1, 2, 0)])
    lost = us.publish("2026-03-01")[1]["change"]
    us.run("player", "assign", 1, "--floor", 1500, "--from", "2026-02-01", "--reason", "A prize", "--on", "2026-03-02")
    assert us.publish("2026-04-01")[1]["correction"] == -lost > 0
    assert "the floor assigned to player 1" in " ".join(us.run("player", "explain", 1).stdout.split())
    assert "player 1, floor 1500" in " ".join(us.run("audit", "report").stdout.split())
    assert us.replays()


def test_an_assigned_rating_ends_the_floor_of_an_earlier_peak(us):
    us.open_with("2026-01-01", {1: 1900, 2: 1300})
    us.run("player", "assign", 1, "--rating", 1300, "--from", "2026-02-01", "--reason", "A slip", "--on", "2026-01-20")
    assert us.publish("2026-02-01")[1]["adjustment"] == -600
    us.play("A", "2026-02-10", [(1, 2, 0)])
    assert after(us, "A", 1)[0] < 1300


def test_an_explanation_names_the_limits_of_the_special_formula_and_a_guests_rating(us):
    """A win against 2600 would give a newcomer 3000, and a loss against 300 would give −100."""
    us.open_with("2026-01-01", {1: None, 2: None, 3: 300})
    us.register("A", "2026-01-10")
    games = us.table("round,white,black,result,black_rating", [[1, 1, 900, "1-0", 2600], [1, 2, 3, "0-1", None]])
    us.run("results", "submit", "A", games, "--guests", "--on", "2026-01-10")
    told = (us.read("player", "explain", id, "--date", "2026-02-01")["tournaments"][0]["working"] for id in (1, 2))
    winner, loser = (working[-1] for working in told)
    assert "as guests at their stated ratings. The formula gives 2700.00, which is the most" in winner
    assert "of the first pass. The formula gives 100.00, which is the least" in loser


def test_no_other_method_takes_a_floor(office):
    office.open_with("2009-07-01", {1: 2000})
    refusal = office.refused("player", "assign", 1, "--floor", 1900, "--from", "2009-09-01", "--reason", "A prize")
    assert "no floor of their own" in refusal


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ({"rating": 1400, "floor": 1500}, "The floor 1500 is above the rating 1400"),
        ({"rating": 1400, "floor": "high"}, 'The floor "high" is not a whole number'),
        ({"rating": 1400, "only": "draws"}, "Write wins or losses"),
        ({"rating": 1400, "only": "wins", "total_games": None}, "needs a rating and a total_games"),
        ({"rating": 1400, "start_rating": 1000}, "both a rating and a start_rating"),
        ({"start_rating": "9000.5"}, 'The start_rating "9000.5" is not between 1 and'),
        ({"rating": "0.4"}, 'The rating "0.4" is not between 1 and'),
    ],
)
def test_a_bad_opening_row(us, row, fault):
    assert fault in " ".join(us.refused("list", "import", us.list_file({1: row}), "--date", "2026-01-01").split())


@pytest.mark.parametrize("written", ["1504.15", "1504,15", "1,504.15", "1.504,15", "1 504,149"])
def test_a_rating_with_decimals_as_spreadsheets_write_it(written):
    assert rating_and_carried({"rating": written}, ["exact_rating"]) == (1504, Carried(Decimal("1504.15")))


def test_other_methods_refuse_decimals_and_leave_the_columns_unread(office):
    assert "not a whole number" in office.refused(
        "list", "import", office.list_file({1: 1500.5}), "--date", "2009-07-01"
    )
    done = office.open_with("2009-07-01", {1: {"rating": 1500, "joined": "long ago", "floor": "second"}})
    assert 'no use for these columns: "floor", "joined"' in done.output
