"""Old lists, a pool with nobody rated, and running beside the old system. All players are invented."""

import json

import pytest

from tests.support.office import Office


def test_an_imported_list_shows_the_change_from_the_one_before(office, tmp_path):
    office.open_with("2010-01-01", {1: 2000, 2: 1900, 3: 1800})
    office.open_with("2010-03-01", {1: 2012, 2: 1893, 3: 1800, 4: 1700})
    office.open_with("2010-05-01", {1: 2012, 2: 1898, 3: 1800, 4: 1690})

    def moves(day, *options):
        return [(row["change"], row["correction"]) for row in office.listed(day, *options).values()]

    assert moves("2010-01-01") == [(0, 0)] * 3
    assert moves("2010-03-01") == moves("2010-03-01", "--corrected") == [(12, 0), (-7, 0), (0, 0), (0, 0)]
    assert [line["change"] for line in office.read("player", "history", 2)["lists"]] == [0, -7, 5]
    explained = office.read("player", "explain", 4, "--date", "2010-05-01")
    assert (explained["change"], [step["points"] for step in explained["steps"]]) == (-10, [1700, -10])
    office.publish("2010-07-01")
    assert moves("2010-07-01") == [(0, 0)] * 4
    assert office.read("audit", "verify")["ok"]

    file = tmp_path / "march.csv"
    office.run("list", "export", file, "--date", "2010-03-01")
    exported = file.read_text()
    for changes, status in (("12", "-7"), 0), (("0", "0"), 0), (("13", "-7"), 1):  # an earlier release wrote 0
        file.write_text(exported.replace("active,12,", f"active,{changes[0]},").replace(",-7,", f",{changes[1]},"))
        assert office.invoke("audit", "verify", "--file", file).exit_code == status


def test_a_rapid_pool_starts_empty_and_takes_players_at_their_standard_rating(fide):
    fide.open_with("2025-01-01", {1: 2000, 2: 2000})
    assert "nobody-rated" not in fide.causes("list", "import", "--empty", "--pool", "rapid", "--date", "2025-01-01")
    fide.play("R", "2025-01-11", [(1, 2, 1)], "--pool", "rapid")
    fide.publish("2025-02-01")
    fide.publish("2025-02-01", "--pool", "rapid")
    assert fide.ratings("2025-02-01", "--pool", "rapid") == {1: 2010, 2: 1990}
    assert fide.read("audit", "verify")["ok"]


def test_only_a_first_list_may_be_a_header_alone(office):
    header = office.table("id,name,rating", [])
    assert "nobody-rated" in office.causes("list", "import", header, "--date", "2010-01-01")
    assert "no players" in office.refused("list", "import", header, "--date", "2010-03-01")
    office.refused("list", "import", header, "--empty", "--date", "2010-03-01", status=2)
    office.refused("list", "import", "--date", "2010-03-01", status=2)


@pytest.fixture(scope="module")
def beside(tmp_path_factory):
    """Its next list, of March 2010, has 1 at 2008 and 2 at 1993."""
    office = Office(tmp_path_factory.mktemp("beside")).init()
    players = {id: {"rating": 2000, "fide_id": 2500000 + id} for id in (1, 2, 3, 4)}
    office.open_with("2010-01-01", players | {5: {"rating": 1500, "status": "inactive"}, 6: None, 7: None})
    office.run("player", "merge", 7, "--into", 3, "--reason", "Entered twice", "--on", "2010-01-02")
    office.play("A", "2010-02-10", [(1, 2, 1)])
    return office


def compared(office, players, *options):
    result = office.invoke("list", "compare", office.list_file(players), *options, "--format", "json")
    differences = [(one["id"], one["ours"], one["theirs"]) for one in json.loads(result.stdout)["differences"]]
    assert result.exit_code == bool(differences)
    return differences


def test_the_largest_differences_come_first_and_then_those_rated_on_one_side(beside):
    theirs = {1: 2007, 2: 2003, 7: 2000, 4: None, 6: 1400, 99: 1300, 98: None}
    assert compared(beside, theirs, "--date", "2010-03-01") == [
        (2, 1993, 2003),
        (1, 2008, 2007),
        (99, None, 1300),
        (5, 1500, None),
        (6, None, 1400),
        (4, 2000, None),
    ]


def test_lists_agree_under_fide_ids_within_a_tolerance_and_without_the_inactive(beside):
    assert compared(beside, {1: 2000, 2: 2000, 3: 2000, 4: 2000, 5: 1500}) == []
    theirs = {2500001: 2001, 2500002: 1999, 2500003: 2000, 2500004: 2000}
    assert compared(beside, theirs, "--ids", "fide", "--tolerance", 1, "--active") == []


def test_a_file_that_cannot_be_compared_is_refused_and_a_strangers_name_is_pointed_out(beside):
    assert "bad-rows" in beside.refusal("list", "compare", beside.list_file({1: "high"}))
    assert "no players" in beside.refused("list", "compare", beside.table("id,rating", []))
    assert "is published" in beside.refused("list", "compare", beside.list_file({1: 2000}), "--date", "2011-01-01")
    stranger = beside.list_file({1: {"rating": 2000, "name": "Elsewho, Zed", "birth_year": 2001}})
    assert "Elsewho, Zed (born 2001) has the id 1" in beside.refused("list", "compare", stranger)


def test_the_membership_sheet_is_no_finding_unless_it_replaces_a_birth_year(office):
    office.open_with("2026-11-01", {1: {"rating": 2000, "birth_year": None}, 2: 2000})
    header = "id,name,birth_year,title,club,member_until"
    rows = [[1, "Invented 1", 1990, "FM", "Rooks", "2027-08-31"], [3, "Newleaf, Ivo", 1986, None, "Rooks", None]]
    office.run("player", "import", office.table(header, rows), "--on", "2026-11-02")
    assert office.read("audit", "report")["findings"] == []
    office.run("player", "import", office.table(header, [[2, "Invented 2", 1971, "CM", "Pawns", None]]))
    [line] = office.read("audit", "report")["ranked"]
    assert line["details"] == ["player 2, birth year: 1970 → 1971"]
