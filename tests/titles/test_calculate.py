"""`norm calculate`. The expected figures are worked by hand from the table of dp."""

import pytest

from tests.support.office import Office

HEADER = "round,opponent,rating,title,federation,result"


@pytest.fixture
def action(tmp_path):
    """It has no ledger."""
    return Office(tmp_path)


def sheet(action, results, ratings=2480, titles="GM", federations="NOR FRA HUN"):
    ratings = ratings if isinstance(ratings, list) else [ratings]
    columns = [(values * 20)[: len(results)] for values in (ratings, titles.split(), federations.split())]
    rows = [[n, f"Invented {n}", *row] for n, row in enumerate(zip(*columns, results, strict=True), 1)]
    return action.table(HEADER, rows)


def calculate(action, path, *options, title="GM"):
    return action.read("norm", "calculate", path, "--title", title, "--federation", "IRL", *options)


@pytest.mark.parametrize(("title", "rating"), [("GM", 2475), ("IM", 2325), ("WGM", 2275), ("WIM", 2125)])
def test_two_thirds_add_125(action, title, rating):
    made, missed = (calculate(action, sheet(action, "111======", r), title=title) for r in (rating, rating - 1))
    assert (made["norm"], made["performance"], made["credited"]) == (True, rating + 125, 9)
    assert (missed["fails"], missed["lacking"], missed["near_miss"]) == (["performance"], ["½ point more"], True)


def test_the_average_rounds_a_half_up(action):
    up, down = (
        calculate(action, sheet(action, "11========", [2527] * 9 + [last]), "--system", "round-robin")
        for last in (2532, 2531)
    )
    assert (up["average"], up["norm"], down["average"], down["norm"]) == (2528, True, 2527, False)


def test_only_the_lowest_is_lifted_and_the_unrated_stand_at_1400(action):
    found = calculate(action, sheet(action, "111111111", [None, None] + [2600] * 7))
    assert [line["counted_rating"] for line in found["rounds"][:3]] == [2200, 1400, 2600]
    assert found["average"] == 2422


@pytest.mark.parametrize(("results", "fails"), [("=======00", []), ("======000", ["score"])])
def test_the_least_score(action, results, fails):
    assert calculate(action, sheet(action, results, 2750))["fails"] == fails


@pytest.mark.parametrize(
    ("results", "options", "credited"),
    [
        ("1111=====", (), 9),
        ("11111====", (), 10),
        ("1" * 15, (), 13),
        ("111=====", ("--kind", "world-cup"), 9),
        ("111=====", (), None),
        ("111====", ("--kind", "team-championship"), 7),
        ("111====ZZZ", ("--kind", "team-championship"), None),
        ("111===", ("--kind", "team-championship"), None),
    ],
)
def test_games_credited(action, results, options, credited):
    assert calculate(action, sheet(action, results), *options)["credited"] == credited


def test_a_last_forfeit_counts_as_a_loss_if_the_score_can_bear_it(action):
    borne, not_borne = (calculate(action, sheet(action, results)) for results in ("H1111====+", "H111=====+"))
    assert (borne["norm"], borne["last_forfeit_as_loss"], borne["games"], borne["score"]) == (True, True, 9, 6)
    assert not not_borne["norm"]


def test_a_miss_after_nine_rounds_is_told_though_more_were_lost(action):
    found = calculate(action, sheet(action, "11=======00"))
    assert found["remarks"] == ["After round 9 the norm needed only ½ point more."]


def test_what_is_needed_against_known_opponents(action):
    found = calculate(action, sheet(action, [*"11=====", "", ""]), "--system", "round-robin")
    assert found["outlook"]["needs"] == [{"score": 1.5, "average": None}]
    assert calculate(action, sheet(action, [*"0======", "", ""]))["outlook"]["needs"] == []


def test_what_is_needed_against_an_unknown_opponent(action):
    """5½/8 against 19,840 in all. Ra must round to 2520 after a loss, to 2475 after a draw and to 2434 after a win."""
    found = calculate(action, sheet(action, "111=====", titles="GM GM FM FM FM FM FM FM"), "--rounds", 9)
    needs = [(need["score"], need["average"]) for need in found["outlook"]["needs"]]
    assert needs == [(0, 2836), (0.5, 2431), (1, 2200)]
    assert found["outlook"]["opponents"] == {"qualifying": 1}


def test_a_sheet_as_a_spreadsheet_saves_it(action):
    clean = sheet(action, "111======")
    saved = action.folder / "saved.csv"
    saved.write_text(clean.read_text().replace(",", ";").replace("=", "0,5").replace("NOR", "nor"), "utf-16")
    assert calculate(action, saved) == calculate(action, clean)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[1, "A", 2400, "GM", "NOR", "1-0"]], "line 2: The result"),
        ([[1, "A", "strong", "GM", "NOR", 1]], "line 2: The rating"),
        ([[1, "A", 2400, "XM", "NOR", 1]], "line 2: The title"),
        ([[1, "bye", "", "", "", 1]], "needs an opponent"),
        ([[1, "A", 2400, "", "NOR", 1]] * 2, "Round 1 has two rows"),
        ([[51, "A", 2400, "", "NOR", 1]], "limit of 50 rounds"),
        ([], "has no rounds"),
    ],
)
def test_a_faulty_sheet_is_refused(action, rows, message):
    result = action.invoke("norm", "calculate", action.table(HEADER, rows), "--title", "GM", "--federation", "IRL")
    assert result.exit_code == 1
    assert message in result.stderr
