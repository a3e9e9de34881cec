"""`player explain`. Expectations are read by hand from FIDE's table."""

import pytest

from tests.support.scale import sample


def steps(explanation):
    return [step["points"] for step in explanation["steps"]]


def test_each_game_shows_its_figures_or_why_it_has_none(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2100, 3: 1500, 4: None, 5: 2000})
    office.play("A", "2009-07-10", [(1, 2, 1), (3, 1, 0), (1, 4, 1), (1, 5, "+-")])
    office.publish("2009-09-01")
    found = office.read("player", "explain", 1, "--date", "2009-09-01")
    (event,) = found["tournaments"]
    fields = ("opponent", "opponent_rating", "rating_source", "gap", "counted_gap", "expected", "change", "left_out")
    assert [tuple(game[field] for field in fields) for game in event["games"]] == [
        (2, 2100, "2009-07-01", -100, -100, 0.36, 9.6, None),
        (3, 1500, "2009-07-01", 500, 400, 0.92, 1.2, None),
        (4, None, None, None, None, None, None, "the opponent was unrated at the start"),
        (5, 2000, "2009-07-01", None, None, None, None, "not played"),
    ]
    assert (event["k"], event["rating_list"]) == (15, "2009-07-01")
    assert "30 games were complete" in event["k_reason"]
    assert (steps(found), found["rating"]) == ([2000, 10.8, 0.2], 2011)


def test_a_late_report_names_both_lists(office):
    office.open_with("2009-07-01", {1: 1800, 2: 1800, 3: 1800})
    office.play("EARLY", "2009-07-20", [(1, 3, 1)] * 4)
    office.play("LATE", "2009-07-10", [(1, 2, 1)], received="2009-09-20")
    office.publish_through("2009-11-01")
    text = office.run("player", "explain", 1).stdout
    assert "Rating 1800, from the list of 2009-07-01" in text
    assert "Rating published on 2009-09-01" in text
    assert "Rating 1838" in text


def test_an_old_list_is_explained_as_it_was_known_and_the_next_shows_the_correction(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("A", "2009-07-10", [(1, 2, 1)] * 2)
    office.publish("2009-09-01")
    office.run("results", "correct", "A", office.games([(1, 2, 0)] * 2), "--reason", "Reversed", "--on", "2009-09-05")
    office.play("B", "2009-09-10", [(1, 2, 0.5)])
    preview = office.read("player", "explain", 1, "--date", "2009-11-01")
    office.publish("2009-11-01")

    assert steps(office.read("player", "explain", 1, "--date", "2009-09-01")) == [2000, 15]
    assert steps(office.read("player", "explain", 1, "--date", "2009-09-01", "--corrected")) == [2000, -15]
    found = office.read("player", "explain", 1)
    assert steps(found) == steps(preview) == [2015, -30, 0.6, 0.4]  # 1985 against 2015 expects 0.46
    assert [cause["tournaments"] for cause in found["corrections"]] == [["A"]]
    assert "Rating 1985, from the list of 2009-09-01 as corrected" in office.run("player", "explain", 1).stdout


def test_a_newcomer_sees_what_has_counted_and_what_is_missing(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000, 9: None})
    office.play("A", "2009-07-10", [(9, 1, 1), (9, 2, 1), (9, 3, 0)])
    office.play("B", "2009-07-20", [(9, 1, 1), (9, 2, 1)])
    office.publish("2009-09-01")
    found = office.read("player", "explain", 9)
    newcomer = found["newcomer"]
    assert [(result["code"], result["figure"], result["not_counted"]) for result in newcomer["results"]] == [
        ("A", 2013, None),
        ("B", 2025, "2 rated opponents, and a result needs 3"),
    ]
    assert (found["rating"], newcomer["games"], newcomer["missing"]) == (None, 3, "6 more games")
    assert "Still missing: 6 more games" in office.run("player", "show", 9).stdout


def test_leaving_the_list_is_a_step(office):
    office.open_with("2009-07-01", {1: 1204, 2: 1204})
    office.play("A", "2009-07-10", [(1, 2, 0)])
    office.publish("2009-09-01")
    assert steps(office.read("player", "explain", 1)) == [1204, -7.5, 0.5, -1197]
    assert [line["rating"] for line in office.read("player", "history", 1)["lists"]] == [1204, None]


def test_every_figure_of_the_demo_is_the_sum_of_its_lines(demo):
    for pool, day in ("standard", "2009-09-01"), ("standard", "2009-11-01"), ("solving", "2009-10-01"):
        for id, row in sample(demo.listed(day, "--pool", pool).items(), every=4):
            found = demo.read("player", "explain", id, "--date", day, "--pool", pool)
            fields = ("rating", "k", "games", "status", "change", "correction", "adjustment")
            assert [found[field] for field in fields] == [row[field] for field in fields]
            assert sum(steps(found)) == pytest.approx(row["rating"])
            for event in found["tournaments"]:
                if event["change"] is not None and event["games"]:
                    assert sum(game["change"] or 0 for game in event["games"]) == pytest.approx(event["change"])
