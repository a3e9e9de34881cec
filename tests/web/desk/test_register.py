"""The officer's register: finding, adding, amending, merging, hiding and erasing. Everyone is invented."""

import csv
from pathlib import Path

import pytest

from ledger import store
from ledger.errors import StoreError
from tests.support.office import Office

BY = ("--by", "Invented Officer")


@pytest.fixture
def officer(desk):
    return desk.client("officer")


@pytest.fixture
def clubs(desk):
    """In Rooks, 1 is a member, 2 has lapsed, 3 is private, and 20 is an unrated child. 21 is a school's only player."""
    rows = [
        [1, "", "", "Rooks", "2027-08-31", "M1"],
        [2, "", "", "Rooks", "2026-11-30", ""],
        [3, "", "", "Rooks", "2027-08-31", ""],
        [20, "Quill, Ada", 2016, "Rooks", "2027-08-31", ""],
        [21, "Pupil, Pat", 2017, "Bray/School", "2027-08-31", ""],
    ]
    sheet = desk.office.table("id,name,birth_year,club,member_until,member_code", rows)
    desk.office.run("player", "import", sheet, *BY)
    desk.office.run("player", "amend", 3, "--private", *BY)


def ids_on(page):
    return [int(link["href"].rpartition("/")[2]) for link in page.html.select("main th a")]


def shown(desk, id):
    return desk.office.read("player", "show", id)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7, 8, 21, 20]),
        ("q=quil", [20]),
        ("q=m1", [1]),
        ("club=rooks", [1, 2, 3, 20]),
        ("membership=lapsed", [2]),
        ("unrated=all", [21, 20]),
        ("unrated=standard&club=Rooks&membership=member", [20]),
        ("q=quill&page=99&membership=x", [20]),
        ("q=zz", []),
    ],
)
def test_finding_players(clubs, officer, query, expected):
    assert ids_on(officer.open(f"/desk/players?{query}")) == expected


def test_a_long_register_comes_a_page_at_a_time(desk, officer):
    desk.office.run(
        "player", "import", desk.office.table("id,name", [[id, f"Zed {id}"] for id in range(100, 160)]), *BY
    )
    first = officer.open("/desk/players?unrated=all")
    assert "60 players" in first.text and ids_on(first) == list(range(100, 150))
    assert ids_on(officer.open("/desk/players" + first.html.find("a", string="Next")["href"])) == list(range(150, 160))


def test_on_the_desk_a_club_has_its_children_and_private_players(clubs, desk, officer):
    assert "Bray/School 1 member Rooks 3 members" in officer.open("/desk/clubs").text
    page = officer.open("/desk/clubs/Rooks")
    assert ids_on(page) == [3, 1, 20] and "Quill, Ada child" in page.text and "Invented 3 private" in page.text
    assert ids_on(page.follow("1 player whose membership has lapsed")) == [2]
    assert [one["id"] for one in officer.http.get("/api/clubs/Rooks").json()["players"]] == [1]
    school = officer.open("/desk/clubs").follow("Bray/School")
    file = officer.http.get(school.html.find("a", string="Download CSV")["href"]).content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(file.splitlines())] == ["Pupil, Pat"]


def test_adding_shows_a_lookalike_before_anything_is_recorded(clubs, desk, officer):
    head = desk.office.head()
    preview = officer.send("/desk/players/new", name="Quill, Ada", birth_year="2016", club="Rooks", sex="F")
    assert "looks like Quill, Ada (20, born 2016)" in preview.notices and desk.office.head() == head
    assert preview.send("Add the player").path == "/desk/players/90000000001"
    added = shown(desk, 90000000001)
    assert (added["name"], added["club"], added["sex"], added["private"]) == ("Quill, Ada", "Rooks", "F", False)


@pytest.mark.parametrize(
    ("field", "typed"),
    [("id", "1"), ("id", "0"), ("fide_id", "-4"), ("birth_year", "2031"), ("federation", "I"), ("member_code", "?")],
)
def test_a_bad_detail_is_refused_beside_its_field(officer, field, typed):
    page = officer.send("/desk/players/new", name="Kept, Name", **{field: typed})
    assert list(page.errors) == [field] and page.values()["name"] == "Kept, Name"


def test_amending_changes_only_what_was_changed(clubs, desk, officer):
    preview = officer.send("/desk/players/1/amend", birth_year="1971", member_code="")
    assert "birth year 1971 (was 1970)" in preview.text and "member code cleared (was M1)" in preview.text
    preview.send("Save the changes")
    changes = desk.office.read("audit", "log", "--last", 2)["events"]
    assert [change["what"] for event in changes for change in event["changes"]] == ["birth_year", "member_code"]
    assert "Nothing changed" in officer.send("/desk/players/1/amend").text


def test_a_renewal_ends_a_marked_lapse(desk, officer):
    desk.office.run("player", "amend", 1, "--membership", "lapsed", *BY)
    page = officer.send("/desk/players/1/amend", member_until="2027-08-31").send("Save the changes")
    assert "Paid up until 31 Aug 2027" in page.text


def test_an_amendment_does_not_overwrite_a_colleagues(desk, officer):
    page = officer.open("/desk/players/1/amend")
    desk.office.run("player", "amend", 1, "--club", "Knights", *BY)
    assert "Someone changed this" in page.send(birth_year="1971").notices
    assert shown(desk, 1)["club"] == "Knights"


def test_hiding_and_showing(officer):
    page = officer.open("/desk/players/1").follow("Make them private").send()
    assert "is now private" in page.notices and officer.http.get("/players/1").status_code == 404
    page = page.follow("Make them public").send()
    assert "no longer private" in page.notices and officer.http.get("/players/1").status_code == 200


def test_merging_and_unmerging(desk, officer):
    desk.office.run("player", "add", "--id", 30, "--name", "Invented 1", "--fide-id", 7000001, *BY)
    assert "/desk/players/30/merge/1" in officer.open("/desk/players/30/merge").response.text
    page = officer.open("/desk/players/duplicates").follow("Compare")
    assert page.values()["into"] == "1"
    preview = page.send(reason="Entered twice")
    assert "takes from 30" in preview.text and shown(desk, 30)["id"] == 30
    merged = preview.send("Merge them")
    assert (merged.path, shown(desk, 30)["id"], shown(desk, 1)["fide_id"]) == ("/desk/players/1", 1, 7000001)
    assert "already the same player" in page.send(reason="A colleague's form").notices
    parted = merged.follow("Unmerge").send().send("Unmerge")
    assert (parted.path, shown(desk, 30)["id"], shown(desk, 1)["fide_id"]) == ("/desk/players/30", 30, None)
    assert "not merged into anyone" in officer.open("/desk/players/30/unmerge").notices


def test_the_id_that_is_chosen_stays(desk, officer):
    officer.send("/desk/players/1/merge/2", into="2", reason="One person").send("Merge them")
    assert shown(desk, 1)["id"] == 2


def test_two_who_met_cannot_be_merged(desk, officer):
    desk.office.run("results", "submit", "OPEN", desk.office.games([(1, 2, 1)]), *BY)
    assert "so they are two people" in officer.send("/desk/players/1/merge/2", reason="One person").notices


def test_erasing_warns_first_asks_about_doubtful_texts_and_leaves_no_remains(desk, officer):
    desk.office.run("player", "add", "--id", 30, "--name", "Zzyzx, Wendeline", *BY)
    for code, reason in [("OPEN", "Zzyzx forged a card"), ("OTHER", "The Zzyzx hall is shut")]:
        desk.office.run("tournament", "cancel", code, "--reason", reason, *BY)
    about_her, head = str(desk.office.head() - 1), desk.office.head()
    page = officer.open("/desk/players/30/erase")
    assert page.text.index("cannot be undone") < page.text.index("Erase Zzyzx")
    page = page.send(reason="Her letter of 3 May").send("Erase for good", confirmed=about_her)
    assert desk.office.head() == head and page.values()["confirmed"] == about_her
    assert "Zzyzx forged a card" in page.html.fieldset.get_text()
    page = page.send("Erase for good")
    assert "hold no remains" in page.notices and "Their name is erased" in page.text
    stored = Path(desk.office.db).read_bytes()
    assert b"Wendeline" not in stored and b"forged" not in stored and b"Zzyzx hall" in stored
    assert not store.is_due(desk.ledger.database)


def test_an_erasure_that_could_not_be_compacted_can_be_finished(desk, officer, monkeypatch):
    def busy(database):
        raise StoreError("/a/path is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(store, "compact", busy)
        page = officer.send("/desk/players/1/erase", reason="Asked").send("Erase for good")
    assert "may still hold remains" in page.notices and "/a/path" not in page.text
    page = officer.open("/desk/players").follow("Finish the erasure").send()
    assert not store.is_due(desk.ledger.database) and "may still hold" not in page.text


def test_an_erasure_is_compacted_on_either_database(desk_of, new_target, tmp_path):
    books = Office(tmp_path / "own", new_target()).init("--rulebook", "fide")
    books.open_with("2026-11-01", {1: 1500})
    desk = desk_of(books)
    officer = desk.client("officer")
    assert officer.http.get("/players/1").status_code == 200
    assert "hold no remains" in officer.send("/desk/players/1/erase", reason="Asked").send("Erase for good").notices
    assert not store.is_due(desk.ledger.database) and officer.http.get("/players/1").status_code == 404


def test_a_guests_name_is_erased_and_the_player_stays(desk, officer):
    desk.office.run("player", "add", "--id", 30, "--name", "Zzyzx, Wendeline", *BY)
    games = desk.office.table("round,white,black,result,black_name", [[1, 1, 999, "1-0", "Zzyzx, Wendeline"]])
    choices = desk.office.table("player,id", [["Zzyzx, Wendeline (999)", "guest"]])
    desk.office.run("results", "submit", "OPEN", games, "--map", choices, *BY)
    page = officer.send("/desk/players/30/hide")
    assert "A guest may be this player" in page.notices
    page = page.follow("Erase their name only as a guest").send(reason="She asked")
    assert "Erased 1 guest" in page.send("Erase for good").notices and shown(desk, 30)["name"] == "Zzyzx, Wendeline"


def test_an_erased_player_gets_a_club_only_with_a_name(desk, officer):
    desk.office.run("player", "erase", 1, "--reason", "Asked", *BY)
    page = officer.send("/desk/players/1/amend", club="Rooks")
    assert "give their name too" in page.errors["name"]
    assert "Back, Again" in page.send(name="Back, Again").send("Save the changes").text


def test_the_certificate_is_the_commands(desk, officer, tmp_path):
    desk.office.run("player", "certificate", 1, tmp_path / "paper.html")
    page = officer.open("/desk/players/1").follow("Certificate")
    assert "1550" in page.text and page.response.text.strip() in (tmp_path / "paper.html").read_text()
