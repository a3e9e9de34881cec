"""`stats year`, against a year small enough to count by hand. All players are invented."""

import pytest
from bs4 import BeautifulSoup

from tests.support.office import Office


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("year")).init()
    office.open_with(
        "2010-01-01",
        {
            1: {"rating": 2000, "sex": "F", "name": "<b>Invented</b>, Una"},
            2: {"rating": 2000, "birth_year": 1992},
            3: {"rating": 2000, "birth_year": 1991},
            4: {"rating": 2000},
            5: {"rating": 1600},
            6: {"rating": 2000, "status": "inactive"},
            7: None,
        },
    )
    for id, club in ((1, "Rooks"), (2, "rooks"), (3, "Pawns"), (5, "Pawns")):
        office.run("player", "amend", id, "--club", club, "--member-until", "2011-08-31", "--on", "2010-01-01")
    office.run("player", "amend", 3, "--private")
    office.play("MARCH", "2010-03-06", [(1, 2, 1), (1, 4, 1), (4, 5, "+-")])
    office.play("MAY", "2010-05-30", [(3, 6, 1)], end="2010-06-01")
    office.play("BAD", "2010-06-05", [(1, 5, 1)])
    office.run("tournament", "decline", "BAD", "--reason", "Invented games", "--on", "2010-06-06")
    office.play("NEW-YEAR", "2010-12-30", [(1, 5, 0)], end="2011-01-02")
    office.register("UNREPORTED", "2010-08-01")
    for id, rating in ((7, 1800), (2, 2100)):
        office.run(
            "player",
            "assign",
            id,
            "--rating",
            rating,
            "--from",
            "2010-09-01",
            "--reason",
            "Abroad",
            "--on",
            "2010-08-01",
        )
    office.publish_through("2011-01-01")
    return office


def test_play_counts_played_games_of_good_tournaments_that_ended_in_the_year(year):
    found = year.read("stats", "year", 2010)
    assert [found[key] for key in ("tournaments", "games", "players", "juniors", "women")] == [2, 3, 5, 1, 1]
    assert {m["month"]: m["games"] for m in found["months"] if m["games"]} == {"2010-03": 2, "2010-06": 1}
    assert found["clubs"] == [
        {"club": "Rooks", "members": 2, "players": 2, "games": 3},
        {"club": "Pawns", "members": 1, "players": 0, "games": 0},  # without 3, who is private
    ]
    assert year.read("stats", "year", 2011)["year_before"] == {"tournaments": 2, "games": 3, "players": 5}


def test_members_are_not_counted_for_a_year_before_any_was_on_record(year):
    assert [year.read("stats", "year", each)["members"] for each in (2009, 2010, 2011)] == [None, 4, 0]


def test_the_lists_give_comings_goings_and_drift(year):
    found, last = year.read("stats", "year", 2010), year.ratings("2011-01-01")
    # 7 came with an assigned rating, 6 played again, and 5 had only a forfeit in twelve months.
    assert [found[key] for key in ("active", "newcomers", "returned", "left")] == [6, 1, 1, 1]
    assert found["drift"] == round(sum(last[id] for id in (1, 2, 3, 4, 6, 7)) / 6 - 9600 / 5, 1)
    assert found["drift_of_regulars"] == round(sum(last[id] - 2000 for id in (1, 2, 3, 4)) / 4, 1)
    # With K 15 a win between equals is worth 7.5. Player 2 rose only by an assigned rating.
    assert [(p["id"], p["name"], p["gain"]) for p in found["most_improved"]] == [
        (1, "<b>Invented</b>, Una", 15),
        (3, None, 8),
    ]


def test_the_paper_has_its_charts_and_names_no_private_player(year, tmp_path):
    year.run("stats", "year", 2010, "--out", tmp_path / "2010.html")
    page = BeautifulSoup((tmp_path / "2010.html").read_text(encoding="utf-8"), "html.parser")
    assert len(page.select("figure svg")) == 4
    assert "Mar 2; Apr 0; May 0; Jun 1;" in page.select("svg")[1]["aria-label"]
    assert "<b>Invented</b>, Una" in page.text
    assert "Invented 3" not in page.text
    year.run("audit", "verify", "--checkpoint", tmp_path / "2010.html")


def test_a_year_without_play_has_no_figures_and_a_coming_one_is_refused(year, tmp_path):
    found = year.read("stats", "year", 1999, "--out", tmp_path / "1999.html")
    assert (found["games"], found["lists"], found["newcomers"], found["drift"]) == (0, [], None, None)
    assert "has not begun" in year.refused("stats", "year", 2027)


def test_a_child_counts_for_the_year_and_for_no_club_unless_asked(office, tmp_path):
    office.open_with("2026-03-01", {1: 2000} | {id: {"rating": 1500, "birth_year": 2010} for id in (2, 3)})
    for id, club in ((1, "Rooks"), (2, "Rooks"), (3, "Hill School")):
        office.run("player", "amend", id, "--club", club, "--member-until", "2027-08-31", "--on", "2026-01-01")
    office.play("MARCH", "2026-03-07", [(1, 2, 1), (2, 3, 1)])
    paper = tmp_path / "2026.html"
    found = office.read("stats", "year", 2026, "--out", paper)
    assert (found["players"], found["members"]) == (3, 3)
    assert found["clubs"] == [{"club": "Rooks", "members": 1, "players": 1, "games": 1}]
    assert "Hill School" not in paper.read_text("utf-8") and "under 16" in paper.read_text("utf-8")
    assert office.read("stats", "year", 2026, "--show-childrens-clubs")["clubs"] == [
        {"club": "Rooks", "members": 2, "players": 2, "games": 3},
        {"club": "Hill School", "members": 1, "players": 1, "games": 1},
    ]


def test_a_season_has_the_play_and_the_lists_between_its_days(year, tmp_path):
    for _ in range(2):  # an earlier paper is replaced
        found = year.read("stats", "year", "--since", "2010-06-01", "--out", tmp_path / "season.html")
    assert [found[key] for key in ("until", "tournaments", "games", "players")] == ["2011-05-31", 2, 2, 4]
    assert {m["month"]: m["games"] for m in found["months"] if m["games"]} == {"2010-06": 1, "2011-01": 1}
    assert (len(found["months"]), found["lists"][0]["date"]) == (12, "2010-05-01")
    assert found["year_before"] == {"tournaments": 1, "games": 2, "players": 3}
    assert "The season 1 June 2010 to 31 May 2011 in figures" in (tmp_path / "season.html").read_text(encoding="utf-8")
    assert year.read("stats", "year", "--since", "2010-01-01", "--until", "2010-12-31") == year.read(
        "stats", "year", 2010
    )


def test_a_season_needs_its_days_in_order_and_no_year_beside_them(year):
    year.refused("stats", "year", "--since", "2010-06-01", "--until", "2010-05-31")
    for words in ([], [2010, "--since", "2010-06-01"], ["--until", "2010-06-01"]):
        year.refused("stats", "year", *words, status=2)
