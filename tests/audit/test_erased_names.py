"""An erased name does not come back with a new file, and a namesake keeps theirs. All players are invented."""

from pathlib import Path

import pytest


@pytest.fixture
def erased(office):
    office.open_with("2009-07-01", {1: 2000, 50: {"name": "Zzgone, Ulla", "rating": 1850, "birth_year": 1961}})
    office.run("player", "erase", 50, "--reason", "Asked")
    office.register("CUP", "2009-08-01")
    return office


def submit(office, name="Zzgone, Ulla", born="", choice=None):
    report = office.table("round,white,black,result,white_birth_year", [[1, name, 1, "1-0", born]])
    settled = ["--map", office.table("player,id", [[name, choice]])] if choice else []
    return "results", "submit", "CUP", report, "--on", "2009-08-02", *settled


def guests(office):
    return [guest["name"] for guest in office.read("tournament", "show", "CUP")["guests"]]


@pytest.mark.parametrize("option", ["--guests", "--add-players"])
@pytest.mark.parametrize(("name", "born"), [("Zzgone, Ulla", ""), ("ÚLLA ZZGONE", 1962)])
def test_a_new_report_stops_and_their_id_keeps_the_name_out(erased, option, name, born):
    erased.run("db", "rebuild")
    assert "Player (50, born 1961" in erased.refused(*submit(erased, name, born), option)
    erased.run(*submit(erased, name, born, choice=50))
    assert set(erased.entrants("CUP")) == {1, 50}
    assert b"zzgone" not in Path(erased.db).read_bytes().lower()
    assert erased.read("audit", "verify")["ok"]


@pytest.mark.parametrize("evidence", [{"born": 1990}, {"choice": "guest"}])
def test_a_namesake_is_named_if_the_birth_year_or_the_map_says_so(erased, evidence):
    erased.run(*submit(erased, **evidence), "--guests")
    assert guests(erased) == ["Zzgone, Ulla"]


def test_a_member_who_is_a_namesake_is_not_given_the_games_without_evidence(erased):
    erased.run("player", "add", "--id", 51, "--name", "Zzgone, Ulla", "--birth-year", 1990)
    assert "unmatched" in erased.refusal(*submit(erased))
    erased.run(*submit(erased, born=1990))
    assert set(erased.entrants("CUP")) == {1, 51}


def test_a_membership_sheet_does_not_register_them_again(erased):
    sheet = erased.table("name,club", [["Ulla Zzgone", "Rooks"]])
    assert "members-in-doubt" in erased.refusal("player", "import", sheet)
    erased.run("player", "import", sheet, "--map", erased.table("player,id", [["Ulla Zzgone", 50]]))
    assert b"zzgone" not in Path(erased.db).read_bytes().lower()


def test_a_list_does_not_register_them_again_under_a_new_id(erased):
    def importing(id, born):
        file = erased.list_file({1: 2000, id: {"name": "Ulla Zzgone", "rating": 1800, "birth_year": born}})
        return "list", "import", file, "--date", "2009-09-01"

    assert "may be player 50" in erased.refused(*importing(77, 1961))
    erased.run(*importing(77, 1961), "--accept-names", "--dry-run")
    erased.run(*importing(77, 1990), "--dry-run")
    erased.run(*importing(50, 1961))
    assert b"zzgone" not in Path(erased.db).read_bytes().lower()


def test_a_name_that_is_given_later_is_known_too_and_only_once(erased):
    again = "player", "erase", 50, "--reason", "Asked", "--name", "Maiden, Ulla"
    erased.run(*again)
    head = erased.head()
    erased.run(*again)
    assert erased.head() == head
    assert "unmatched" in erased.refusal(*submit(erased, "Maiden, Ulla"), "--guests")


def test_a_player_who_takes_the_name_back_is_found_by_it(erased):
    erased.run("player", "amend", 50, "--name", "Zzgone, Ulla")
    erased.run(*submit(erased))
    assert set(erased.entrants("CUP")) == {1, 50}
