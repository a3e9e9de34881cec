"""The register, kept up from the membership sheet and by hand. All players are invented."""

from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from web.public.app import create_app
from web.public.reader import Reader

HEADER = "id,name,birth_year,club,member_code,member_until"
FIRST = [
    [1, "Quill, Una", 1970, "Harbour Rooks", "D50113", "2027-08-31"],
    ["", "Brian Oak", "", "Hill Pawns", "d50114", "2026-08-31"],
    ["", "Newman, Cleo", 2015, "Hill Pawns", "", ""],
]
NEW = 90_000_000_001


def with_members(office):
    named = {1: "Quill, Una", 2: "Oak, Brían", 3: "Twin, Sam", 4: "Twin, Sam"}
    office.open_with("2009-07-01", {id: {"name": name, "rating": 1800} for id, name in named.items()})
    office.publish("2009-09-01")
    office.run("player", "import", office.table(HEADER, FIRST), "--on", "2026-01-10")
    return office


@pytest.fixture
def club(office):
    return with_members(office)


def shown(office, player, *keys):
    found = office.read("player", "show", player)
    return [found[key] for key in keys]


def test_a_sheet_adds_and_updates_once_and_moves_no_list(either):
    club = with_members(either)
    keys = "id", "club", "member_code", "member_until", "membership"
    assert shown(club, "d50113", *keys) == [1, "Harbour Rooks", "D50113", "2027-08-31", "member"]
    assert shown(club, "D50114", *keys) == [2, "Hill Pawns", "D50114", "2026-08-31", "lapsed"]
    assert shown(club, NEW, "name", "membership") == ["Newman, Cleo", None]
    head = club.head()
    assert "Nothing changed" in club.run("player", "import", club.table(HEADER, FIRST)).stdout
    assert club.head() == head
    assert club.read("list", "show", "--corrected")["digest"] == club.read("list", "show")["digest"]
    assert club.read("list", "show")["corrections_since"] == []
    assert club.replays()


def test_a_move_is_shown_and_the_old_club_stays_on_record(club):
    sheet = club.table("member_code,club,region", [["D50113", "Hill Pawns", ""]])
    assert "club Hill Pawns (was Harbour Rooks)" in club.run("player", "import", sheet, "--dry-run").stdout
    club.run("player", "import", sheet)
    clubs, until = shown(club, 1, "clubs", "member_until")
    assert [(c["since"], c["club"]) for c in clubs] == [("2026-01-10", "Harbour Rooks"), ("2026-12-01", "Hill Pawns")]
    assert until == "2027-08-31"
    assert "later entry" in club.run("player", "amend", 1, "--club", "Quay", "--on", "2026-06-01").stderr


def test_a_changed_birth_year_is_a_correction(fide):
    fide.open_with("2026-01-01", {1: 1800, 2: 1800})
    fide.play("CLUB", "2026-01-10", [(1, 2, 1)])
    fide.publish("2026-02-01")
    said = fide.run("player", "import", fide.table("id,birth_year,club", [[1, 2012, "Quay"]])).stdout
    assert "The correction goes into" in said
    # A win between equals is worth half of K: 20 for an adult, and 40 for a junior.
    assert (fide.ratings("2026-02-01")[1], fide.ratings("2026-02-01", "--corrected")[1]) == (1810, 1820)


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([["", "Twin, Sam", "", "Quay", "D1", ""]], "more than one member fits"),
        ([[2, "", "", "Quay", "D50113", ""]], "fits two players"),
        ([[77, "Quill, Una", "", "", "D50113", ""]], "Nobody has the id 77"),
        ([[1, "Stranger, Ned", "", "Quay", "", ""]], "has this ledger id and another name"),
        ([["", "", "", "Quay", "D9", ""]], "needs a name"),
        ([["", "A, Bo", "", "", "D9", ""], ["", "C, Di", "", "", "D9", ""]], "D9 is on the lines 2, 3"),
        ([[1, "", "", "Quay", "", ""], ["", "", "", "Mill", "D50113", ""]], "each fit player 1"),
        ([["", "Fresh, Al", "", "", "", ""], ["", "Fresh, Al", 1990, "", "", ""]], "has the same name"),
        ([["", "Unborn, Al", 2030, "", "", ""]], "2030"),
    ],
)
def test_a_doubtful_row_is_never_guessed(club, rows, why):
    sheet = club.table(HEADER, [*rows, [3, "", "", "Sound", "", ""]])
    assert why in club.refused("player", "import", sheet)
    assert why in club.run("player", "import", sheet, "--skip-bad-rows").stderr
    assert shown(club, 3, "club") + shown(club, 1, "club") == ["Sound", "Harbour Rooks"]


def test_a_namesake_with_another_code_or_birth_year_is_added_once_the_map_says_so(club):
    sheet = club.table(HEADER, [["", "Quill, Una", "", "", "D7", ""], ["", "Newman, Cleo", 1980, "", "", ""]])
    message = club.refused("player", "import", sheet)
    assert "the same name and another member code" in message and "the same name and another birth year" in message
    settled = club.table("player,id", [["Quill, Una (D7)", "new"], ["Newman, Cleo", "new"]])
    club.run("player", "import", sheet, "--map", settled)
    assert shown(club, "D7", "id") + shown(club, NEW + 2, "birth_year") == [NEW + 1, 1980]
    assert "Nothing changed" in club.run("player", "import", sheet, "--map", settled).stdout


def test_a_renewal_ends_a_lapse_but_no_sheet_undoes_a_death_or_staffs_amendment(club):
    club.run("player", "amend", "D50113", "--membership", "lapsed", "--name", "Quill, Úna")
    club.run("player", "amend", 2, "--membership", "deceased")
    club.run("player", "import", club.table(HEADER, FIRST))
    assert shown(club, 1, "membership", "name") == ["lapsed", "Quill, Úna"]
    club.run(
        "player",
        "import",
        club.table("id,member_until,membership", [[1, "2028-08-31", ""], [2, "2028-08-31", "member"]]),
    )
    assert shown(club, 1, "membership") + shown(club, 2, "membership") == ["member", "deceased"]


def test_a_code_finds_its_member_in_every_command(club):
    club.run("player", "add", "--name", "Late, Lu", "--member-code", "e7", "--club", "Quay")
    club.run(
        "player", "assign", "E7", "--rating", 1700, "--from", "2009-11-01", "--reason", "Abroad", "--on", "2009-10-01"
    )
    club.publish("2009-11-01")
    assert (
        club.read("player", "explain", "E7")["rating"]
        == club.read("player", "history", "E7")["lists"][0]["rating"]
        == 1700
    )
    assert [player["name"] for player in club.read("player", "search", "e7")["players"]] == ["Late, Lu"]
    assert "members.amended" in club.run("audit", "log", "--player", "E7").stdout
    assert "belongs to player 1" in club.refused("player", "amend", "E7", "--member-code", "D50113")
    club.run("player", "amend", "E7", "--member-code", "0002")
    assert "member code E7" in club.refused("player", "show", "E7")
    assert "id-or-member-code" in club.refusal("player", "show", 2)
    assert club.read("player", "show", 2, "--ids", "ledger")["id"] == 2


def test_a_merge_lends_details_and_an_unmerge_gives_them_back(club):
    club.run("player", "merge", "D50114", "--into", 3, "--reason", "Entered twice")
    assert shown(club, "D50114", "id", "club") == [3, "Hill Pawns"]
    assert (
        "Nothing changed"
        in club.run("player", "import", club.table("member_code,club", [["D50114", "Hill Pawns"]])).stdout
    )
    club.run("player", "unmerge", "D50114")
    assert shown(club, 3, "club", "member_code") + shown(club, "D50114", "id") == [None, None, 2]


def test_erasure_takes_the_club_and_the_next_sheet_brings_nothing_back(club):
    club.run("player", "amend", 2, "--club", "Una Quill Memorial Club")
    club.run("player", "erase", "D50113", "--reason", "Asked")
    assert "erased players were passed over: 2" in club.run("player", "import", club.table(HEADER, FIRST[:1])).stderr
    assert shown(club, 1, "name", "club", "clubs") + shown(club, 2, "club") == [
        None,
        None,
        [],
        "Una Quill Memorial Club",
    ]
    assert b"Harbour Rooks" not in Path(club.db).read_bytes()
    assert "player-erased" in club.refusal("player", "amend", 1, "--club", "Quay")
    assert club.read("audit", "verify")["ok"]


def test_the_site_tells_no_code_or_membership_and_no_private_players_club(club):
    club.run("player", "amend", 2, "--private")
    with closing(Reader(club.db, lambda: club.now)) as reader, TestClient(create_app(reader, "Invented")) as site:
        shown_there = site.get("/api/players/1").text + site.get("/players/1").text
        assert "Quill, Una" in shown_there
        assert [secret for secret in ("D50113", "2027", "member_until") if secret in shown_there] == []
        assert "Quill" not in site.get("/api/players?q=D50113").text
        assert "Hill Pawns" not in site.get("/api/players/2").text + site.get("/api/lists/2009-09-01").text


def sheet_of(office, *rows):
    return office.table("name,birth_year,sex,member_code", [[*row, "", "", ""][:4] for row in rows])


def named(office, word):
    return sorted(player["name"] for player in office.read("player", "search", word)["players"])


@pytest.mark.parametrize(
    "rows",
    [
        [["Underbough, Lev"], ["Underbogh, Lev"]],
        [["Underbough, Lev", 2012], ["lev udnerbough", 2012]],
        [["Underbough, Jonathan", 2012, "M", "D1"], ["Underbough, Jonathon"]],
        [["Underbough, Lev"], ["Underbough, Lev A."]],
        [["Underbough, Lev Anton"], ["Underbough, Lev A."]],
    ],
)
def test_two_new_rows_that_differ_by_a_slip_are_not_two_members(office, rows):
    sheet = sheet_of(office, *rows)
    assert f"may be {rows[0][0]} of line 2" in office.refused("player", "import", sheet)
    for _ in range(2):
        office.run("player", "import", sheet, "--skip-bad-rows")
        assert named(office, "underbough") == [rows[0][0]]
        assert office.invoke("player", "show", NEW + 1).exit_code == 1


@pytest.mark.parametrize(
    "rows",
    [
        [["Underbough, Maria", 2012], ["Underbough, Mario", 2012]],
        [["Underbough, Daniel", 2012], ["Underbough, Daniela", 2012]],
        [["Underbough, Kirsten", 2012], ["Underbough, Kristen", 2013]],
        [["Underbough, Marian", 2012, "F"], ["Underbough, Martin", 2012, "M"]],
        [["Underbough, Kirsten", 2012, "F", "D1"], ["Underbough, Kristen", 2012, "F", "D2"]],
    ],
)
def test_twins_and_siblings_load(office, rows):
    for _ in range(2):
        office.run("player", "import", sheet_of(office, *rows))
        assert named(office, "underbough") == [row[0] for row in rows]


def test_a_map_settles_twins_whom_nothing_tells_apart(office):
    sheet = sheet_of(office, ["Underbough, Kirsten", 2012], ["Underbough, Kristen", 2012])
    office.run("player", "import", sheet, "--map", office.table("player,id", [["underbough, kristen", "new"]]))
    office.run("player", "import", sheet)
    assert named(office, "underbough") == ["Underbough, Kirsten", "Underbough, Kristen"]
