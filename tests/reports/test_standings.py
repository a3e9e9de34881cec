"""Standings and honours of playing tournaments. Every player is invented."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.formats.reports.reader import read_report
from ledger.reports.standings.crosstable import Turn, has_own_scoring, with_unlisted_byes
from ledger.reports.standings.ranking import Board, places, playing_teams
from tests.support.programs import SHARED, needs_shared

HEADER = "round,white,black,result"


@pytest.fixture
def club(office):
    office.open_with("2009-07-01", {id: 2000 - id for id in range(1, 9)})
    return office


def submit(office, code, rows, *options, header=HEADER, on="2009-12-01"):
    return office.run("results", "submit", code, office.table(header, rows), "--on", on, *options)


@given(st.lists(st.integers(0, 4)))
def test_a_place_is_one_more_than_the_number_who_did_better(scores):
    placed = places({seat: (score,) for seat, score in enumerate(scores)})
    assert placed == {s: (1 + sum(x > own for x in scores), scores.count(own) > 1) for s, own in enumerate(scores)}
    assert [scores[seat] for seat in placed] == sorted(scores, reverse=True)


def test_stated_totals_hold_only_if_they_are_another_scoring():
    counted = [2, 1.5, 0.5, 0]
    assert has_own_scoring([6, 4, 1, 0], counted)
    assert not has_own_scoring([3, 1.5, 0.5, 0], counted)
    assert not has_own_scoring([None] * 4, counted)


def test_a_stated_total_may_count_a_bye_for_each_blank_round():
    won = [Turn(1, 0, 1, "white", "played", Decimal(1))]
    assert [with_unlisted_byes(won, 2, stated) for stated in (None, 0.5, 1.5, 2, 2.5)] == [1, 1, 1.5, 2, 1]


@needs_shared
@pytest.mark.parametrize("name", ["bunratty_masters_2011", "irish_intermediate_champs_2011"])
def test_real_reports_with_unlisted_byes_keep_their_totals(club, name):
    path = SHARED / f"data/reports/{name}.trf"
    club.register("A", "2011-08-01")
    club.run("results", "submit", "A", path, "--guests", "--accept-dates")
    stated = sorted((entrant.points for entrant in read_report(path.read_bytes(), path.name).entrants), reverse=True)
    assert [row["points"] for row in club.read("tournament", "standings", "A")["players"]] == stated


def test_a_match_that_both_teams_missed_is_no_draw():
    teams = playing_teams([Board(1, "A", "B", Decimal(0)), Board(1, "B", "A", Decimal(0))])
    assert [team.match_points for team in teams.values()] == [0, 0]


def test_a_crosstable_with_a_forfeit_a_bye_and_shared_places(club):
    club.register("A", "2009-08-01")
    submit(club, "A", [[1, 1, 2, "1/2-1/2"], [1, 3, 4, "-+"], [2, 4, 1, "0-1"], [2, 2, "bye", "1-0"]])
    rows = club.read("tournament", "standings", "A")["players"]
    assert [(r["id"], r["place"], r["shared"], r["points"]) for r in rows] == [
        (1, 1, True, 1.5), (2, 1, True, 1.5), (4, 3, False, 1), (3, 4, False, 0),
    ]  # fmt: skip
    cells = [[cell and cell["text"] for cell in row["cells"]] for row in rows]
    assert cells == [["2w½", "3b1"], ["1b½", "bye 1"], ["4b+", "1w0"], ["3w-", None]]
    assert "1=" in club.run("tournament", "standings", "A").stdout
    csv = club.run("tournament", "standings", "A", "--format", "csv").stdout
    assert csv.splitlines()[1] == "1,1,yes,1,Invented 1,1999,,2w½,3b1,1.5,"


def test_parts_join_a_merged_player_and_a_guest(club):
    header = f"{HEADER},black_name"
    club.register("L", "2009-07-04", end="2009-08-20")
    submit(club, "L", [[1, 1, "", "1-0", "Visitor, Vera"]], "--guests", "--through", "2009-07-31", header=header)
    assert club.read("tournament", "standings", "L")["final"] is False
    submit(club, "L", [[2, 2, "", "1/2-1/2", "Visitor, Vera"]], "--guests", header=header)
    club.run("player", "merge", 2, "--into", 1, "--reason", "The same person")
    table = club.read("tournament", "standings", "L")
    assert [(r["id"], r["name"], r["points"]) for r in table["players"]] == [
        (1, "Invented 1", 1.5), (None, "Visitor, Vera", 0.5),
    ]  # fmt: skip
    assert table["final"]


def test_teams_go_by_match_points_and_only_in_a_team_event(club):
    team = {1: "Ash", 2: "Ash", 3: "Birch", 4: "Birch", 5: "Cedar", 6: "Cedar"}
    draw = "1/2-1/2"
    games = [(1, 1, 3, "1-0"), (1, 2, 4, draw), (2, 1, 5, draw), (2, 2, 6, draw), (3, 3, 5, "0-1"), (3, 4, 6, "0-1")]
    games += [(4, 1, 3, "1-0"), (4, 2, 4, draw), (5, 3, 5, "1-0"), (5, 4, 6, draw)]
    club.register("T", "2009-08-01", "--system", "team", "--series", "League")
    submit(club, "T", [[*g, team[g[1]], team[g[2]]] for g in games], header=f"{HEADER},white_team,black_team")
    rows = club.read("tournament", "standings", "T")["teams"]
    assert [(r["team"], r["match_points"], r["points"], r["scores"]) for r in rows] == [
        ("Ash", 5, 4, [1.5, 1, None, 1.5, None]),
        ("Cedar", 3, 3.5, [None, 1, 2, None, 0.5]),
        ("Birch", 2, 2.5, [0.5, None, 0, 0.5, 1.5]),
    ]
    assert [t["team"] for t in club.read("tournament", "honours", "league")["tournaments"][0]["teams"]] == ["Ash"]
    club.run("tournament", "amend", "T", "--system", "swiss")
    assert "no team standings" in club.run("tournament", "standings", "T", "--teams").stdout


def test_honours_have_joint_winners_and_follow_corrections_and_decisions(club):
    club.play("C10", "2010-08-01", [(1, 2, 0.5)], "--series", "City Cup")
    club.play("C09", "2009-08-01", [(1, 2, 1)], "--series", "city  cup")
    club.play("C11", "2011-08-01", [(3, 4, 1)], "--series", "City Cup")
    club.register("C12", "2012-08-01", "--series", "City Cup")
    club.run("results", "correct", "C09", club.games([(1, 2, 0)]), "--reason", "Reversed")
    club.run("tournament", "reject", "C11", "--reason", "Not held")
    roll = club.read("tournament", "honours", "CITY CUP")["tournaments"]
    assert [(t["year"], [w["id"] for w in t["winners"]], t["note"]) for t in roll] == [
        (2009, [2], None), (2010, [1, 2], None), (2011, [], "rejected"), (2012, [], "no report"),
    ]  # fmt: skip
    known = {"series": "City Cup", "tournaments": 4, "first_year": 2009, "last_year": 2012}
    assert club.read("tournament", "honours") == {"series": [known]}
    assert club.run("tournament", "honours", "City Cup").stdout.count("individual") == 3
    assert "The series are: City Cup." in club.refused("tournament", "honours", "Town Cup")
    assert "no-report" in club.refusal("tournament", "standings", "C12")
