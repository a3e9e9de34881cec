"""The solving pool from the command line. Every solver is invented, unless from a file of real results.

FIELD has AveRat 2000, AveSco 40 and slope 3/40, so it expects 25, 40 and 55.
A score s is worth 2000 + (s - 40) * 40/3.
"""

import csv

import pytest

from ledger.rating import fast
from tests.support.calls import counting
from tests.support.programs import SHARED, needs_shared

SOLVING = ("--pool", "solving")
RATINGS = {1: 1800, 2: 2000, 3: 2200, 4: None, 5: None}
FIELD = {1: 20, 2: 50, 3: 50}


@pytest.fixture
def pool(office):
    office.open_with("2010-01-01", RATINGS, *SOLVING)
    return office


def register(office, code, day, *options, coefficient=2):
    office.register(code, day, *SOLVING, "--coefficient", coefficient, "--max-score", 90, *options)


def sheet(office, scores):
    return office.table("id,score", scores.items())


def solve(office, code, day, scores, **options):
    register(office, code, day, **options)
    return office.run("results", "submit", code, sheet(office, scores), "--accept-duplicate", "--on", day)


def publish(office, day):
    return {id: (row["rating"], row["status"]) for id, row in office.publish(day, *SOLVING).items()}


def adopt(office, old, new):
    book = office.folder / "book.toml"
    text = office.run("rules", "export").stdout
    assert old in text
    book.write_text(text.replace(old, new), "utf-8")
    office.run("rules", "adopt", book, "--on", "2010-01-01")


def test_a_report_its_list_and_its_explanation(pool):
    assert "Only 3 solvers are fully rated, of 10" in solve(pool, "A", "2010-03-31", FIELD | {4: 46}).stderr
    shown = pool.read("tournament", "show", "A")
    assert [(p["expected"], p["change"], p["first_rating"]) for p in shown["players"]] == [
        (25, -10, None), (40, 20, None), (55, -10, None), (None, None, 2080),
    ]  # fmt: skip
    assert (shown["line"]["slope"], shown["line"]["intercept"], shown["list"]) == (0.075, -110, "2010-04-01")
    listed = publish(pool, "2010-04-01")
    assert listed == {1: (1790, "active"), 2: (2020, "active"), 3: (2190, "active"), 4: (2080, "preliminary")}
    assert "2 × (50 − 40) = +20.00" in pool.run("player", "explain", 2, *SOLVING).stdout
    assert "1 more result" in pool.run("player", "explain", 4, *SOLVING).stdout
    assert "no-games-to-measure" in pool.refusal("tournament", "stats", "A")
    assert pool.replays()


def test_a_period_is_rounded_once_with_halves_away_from_zero(pool):
    for code, day in ("A", "2010-02-01"), ("B", "2010-03-01"):
        solve(pool, code, day, FIELD, coefficient="1.25")
    # Twice -6.25: rounding each gives -12, and so does rounding the half up.
    assert [publish(pool, "2010-04-01")[1][0], pool.ratings("2010-04-01", *SOLVING)[2]] == [1787, 2025]


def test_a_preliminary_rating_stays_out_of_the_fit_and_two_results_make_it_full(pool):
    on_the_line = {1: 25, 2: 40, 3: 55}
    solve(pool, "A", "2010-02-01", on_the_line | {4: "40.03"})
    assert publish(pool, "2010-04-01")[4] == (2000, "preliminary")
    solve(pool, "B", "2010-05-01", on_the_line | {4: "40.1"})
    assert pool.read("tournament", "show", "B")["line"]["solvers"] == 3
    # The mean of 2000.4 and 2001.33 rounds to 2001.
    assert publish(pool, "2010-07-01")[4] == (2001, "active")
    solve(pool, "C", "2010-08-01", on_the_line | {4: 40})
    assert pool.read("tournament", "show", "C")["line"]["solvers"] == 4


def test_the_full_rating_is_the_mean_of_unrounded_figures(pool):
    solve(pool, "A", "2010-02-01", FIELD | {4: "39.97"})  # 1999.6
    solve(pool, "B", "2010-03-01", FIELD | {4: "40.06"})  # 2000.8; rounded first, the two would give 2001
    assert publish(pool, "2010-04-01")[4] == (2000, "active")


def test_the_bounded_line_is_named_as_ours_and_an_edition_can_do_without(pool):
    solve(pool, "A", "2010-02-01", {1: 30, 2: 90, 3: 90, 4: 80})
    assert [pool.entrants("A")[3]["change"], pool.entrants("A")[4]["first_rating"]] == [0, 2100]
    assert "not the WFCC's" in pool.run("player", "explain", 3, *SOLVING, "--date", "2010-04-01").stdout
    adopt(pool, 'out_of_range = "bounded"', 'out_of_range = "none"')
    assert publish(pool, "2010-04-01")[3] == (2180, "active")


def test_the_proportional_edition(pool):
    adopt(pool, 'method = "regression"', 'method = "proportional"')
    solve(pool, "A", "2010-02-01", FIELD | {4: 70})  # a tenth of a point for each rating point over 1600
    assert {id: row[0] for id, row in publish(pool, "2010-04-01").items()} == {1: 1800, 2: 2020, 3: 2180, 4: 2300}
    assert pool.replays()


def test_refused_registrations(pool):
    usual = ["tournament", "register", "A", "--name", "A", "--start", "2010-02-08", "--end", "2010-02-08", *SOLVING]
    in_time, maximum = ("--on", "2010-02-01"), ("--max-score", 90)
    assert "Give --coefficient" in pool.refused(*usual, *in_time, *maximum)
    assert "not between 1 and 4" in pool.refused(*usual, *in_time, *maximum, "--coefficient", "4.5")
    assert "registered by 2010-02-01" in pool.refused(*usual, "--on", "2010-02-02", *maximum, "--coefficient", 4)
    pool.run(*usual, *in_time, *maximum, "--coefficient", 4)


def test_refused_reports(pool):
    register(pool, "A", "2010-02-01")
    for file, reason in [
        (sheet(pool, FIELD | {3: "90.5"}), "above the registered maximum of 90"),
        (sheet(pool, {1: 50, 2: 40, 3: 30}), "slope is not positive"),
        (sheet(pool, {1: 50, 4: 40, 5: 30}), "no line can be fitted"),
        (pool.table("id,round1,round2,score", [[1, 5, 5, 11], [2, 10, 10, 20]]), "add up to 10, but the total is 11"),
        (pool.games([(1, 2, 1)]), "The file holds games"),
    ]:
        assert reason in pool.refused("results", "submit", "A", file)


def test_a_line_so_flat_that_a_newcomers_figure_is_absurd_draws_a_warning(pool):
    assert "figure is -14000" in solve(pool, "A", "2010-02-01", {1: "39.5", 2: 40, 3: "40.5", 4: 0}).stderr
    assert publish(pool, "2010-04-01")[4] == (-14000, "preliminary")


def test_a_correction_reaches_later_periods_and_leaves_published_lists(pool):
    solve(pool, "A", "2010-02-01", FIELD)
    april = publish(pool, "2010-04-01")
    solve(pool, "B", "2010-05-01", {1: 25, 2: 40, 3: 55, 4: 46})
    publish(pool, "2010-07-01")
    pool.run(
        "results", "correct", "A", sheet(pool, {1: 25, 2: 40, 3: 55}), "--reason", "Misadded", "--on", "2010-08-01"
    )
    # Both events now lie on the line, so nobody ever moved.
    assert {id: row[0] for id, row in publish(pool, "2010-10-01").items()} == {1: 1800, 2: 2000, 3: 2200, 4: 2080}
    assert pool.ratings("2010-04-01", *SOLVING) == {id: row[0] for id, row in april.items()}
    assert pool.replays()


def test_a_maximum_cannot_be_amended_below_a_score_on_file(pool):
    solve(pool, "A", "2010-02-01", FIELD)
    assert "score of 50" in pool.refused("tournament", "amend", "A", "--max-score", 45)


def test_an_event_that_a_correction_leaves_without_a_line_contributes_nothing(pool):
    solve(pool, "A", "2010-02-01", FIELD)
    publish(pool, "2010-04-01")
    pool.open_with(
        "2010-01-01", RATINGS | {1: 2400}, *SOLVING, "--replace", "--reason", "Misread", "--on", "2010-05-01"
    )
    assert "contributes nothing: the line's slope is not positive" in pool.run("tournament", "show", "A").stdout
    assert {id: row[0] for id, row in publish(pool, "2010-07-01").items()} == {1: 2400, 2: 2000, 3: 2200}
    assert pool.replays()


def test_a_guest_with_a_rating_is_in_the_fit_and_on_no_list(pool):
    register(pool, "A", "2010-02-01")
    rows = [[1, "", "", 20], [2, "", "", 50], ["", "Visitor, Vera", 2200, 50]]
    pool.run("results", "submit", "A", pool.table("id,name,rating,score", rows), "--guests", "--on", "2010-02-01")
    assert {id: row[0] for id, row in publish(pool, "2010-04-01").items()} == {1: 1790, 2: 2020, 3: 2200}


def test_an_appeal_upheld_after_its_list_is_rated_on_the_next(pool):
    solve(pool, "A", "2010-02-01", FIELD)
    pool.run("tournament", "decline", "A", "--reason", "Too few", "--on", "2010-02-02")
    pool.run("appeal", "lodge", "A", "--reason", "A national final", "--on", "2010-02-03")
    assert publish(pool, "2010-04-01")[2][0] == 2000
    pool.run("appeal", "decide", "A", "--uphold", "--reason", "Agreed", "--on", "2010-04-02")
    assert publish(pool, "2010-07-01")[2][0] == 2020
    assert pool.replays()


def test_a_merge_joins_two_preliminary_ratings_and_spares_the_playing_one(pool):
    pool.open_with("2010-01-01", {4: 1650})
    solve(pool, "A", "2010-02-01", FIELD | {4: 46})
    solve(pool, "B", "2010-03-01", FIELD | {5: 52})
    april = publish(pool, "2010-04-01")
    assert (april[4], april[5]) == ((2080, "preliminary"), (2160, "preliminary"))
    pool.run("player", "merge", 5, "--into", 4, "--reason", "The same person", "--on", "2010-04-02")
    july = publish(pool, "2010-07-01")
    assert july[4] == (2120, "active") and 5 not in july
    assert {r["pool"]: r["rating"] for r in pool.read("player", "show", 4)["ratings"]} == {
        "standard": 1650,
        "solving": 2120,
    }
    assert pool.replays()


def test_places_go_by_points_then_time_and_teams_by_each_rounds_best_two(pool):
    register(pool, "A", "2010-02-01", "--series", "Cup")
    rows = [[1, 15, 0, 50, "Ash"], [2, 5, 10, "", "Ash"], [3, 10, 15, 70, "Ash"]]
    rows += [[4, 15, 10, 70, "Birch"], [5, 15, 10, 71, "Birch"]]
    pool.run("results", "submit", "A", pool.table("id,round1,round2,minutes,team", rows))
    table = pool.read("tournament", "standings", "A")
    assert [(row["id"], row["place"]) for row in table["players"]] == [(3, 1), (4, 1), (5, 3), (1, 4), (2, 5)]
    # Ash's best two totals would make only 40.
    assert [(row["team"], row["place"], row["scores"]) for row in table["teams"]] == [
        ("Ash", 1, [25, 25]),
        ("Birch", 1, [30, 20]),
    ]
    [year] = pool.read("tournament", "honours", "Cup")["tournaments"]
    assert ([w["id"] for w in year["winners"]], [t["team"] for t in year["teams"]]) == ([3, 4], ["Ash", "Birch"])
    adopt(pool, "team_scores = 2", "team_scores = 3")
    assert [row["points"] for row in pool.read("tournament", "standings", "A")["teams"]] == [55, 50]


@needs_shared
def test_the_59_published_places(office):
    """The tables have no ratings, so these are invented to give a line. The rows go in backwards."""
    office.open_with("2010-01-01", {id: 2600 - 30 * id for id in range(1, 18)}, *SOLVING)
    checked = 0
    for name in "poland_1992", "poland_1997", "greece_2009", "attica_2010":
        with (SHARED / f"data/solving/real_{name}.csv").open(encoding="utf-8") as file:
            rows = dict(enumerate(csv.DictReader(file), 1))
        register(office, name, "2010-02-01")
        scores = [[id, row["points"], row["minutes"]] for id, row in reversed(rows.items())]
        office.run("results", "submit", name, office.table("id,score,minutes", scores))
        found = {r["id"]: (r["place"], r["shared"]) for r in office.read("tournament", "standings", name)["players"]}
        assert found == {id: (int(row["place"].split("-")[0]), "-" in row["place"]) for id, row in rows.items()}
        checked += len(found)
    assert checked == 59


def test_many_corrections_are_explained_without_working_a_list_out_for_each(pool):
    """Each correction turns 20, 50, 50 into the expected scores, and so takes 2 x 10 from solver 2."""
    for code in "ABC":
        solve(pool, code, "2010-03-01", FIELD)
    publish(pool, "2010-04-01")
    for code in "ABC":
        corrected = sheet(pool, {1: 25, 2: 40, 3: 55})
        pool.run(
            "results", "correct", code, corrected, "--accept-duplicate", "--reason", "Mended", "--on", "2010-04-02"
        )
    publish(pool, "2010-07-01")
    with counting(fast, "close") as lists:
        explained = pool.read("player", "explain", 2, *SOLVING)
    assert [step["points"] for step in explained["steps"]] == [2060, -20, -20, -20]
    assert [cause["tournaments"] for cause in explained["corrections"]] == [["A"], ["B"], ["C"]]
    assert not lists
