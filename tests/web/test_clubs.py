"""The clubs' public pages. All players and clubs are invented."""

import csv
from contextlib import ExitStack

import pytest

from checker.verdict import check
from tests.checker.federation import written
from tests.support.office import Office
from tests.web.conftest import client_of
from tests.web.visitor import content_of, data, ids, text_of

STRONG, RAPID_ONLY, UNRATED, LAPSED, DEAD, CHILD, PRIVATE, PUPIL, DUPLICATE, SLASHED = range(1, 11)
ROOKS, SLASH = "Château Rooks", "=Bray/Greystones <CC>"
# Club, birth year, last day of membership, and mark. The child's spelling would come first in the alphabet.
SHEET = {
    STRONG: (ROOKS, 1970, "2027-08-31", ""),
    RAPID_ONLY: (ROOKS, 1970, "2026-12-01", ""),
    UNRATED: (ROOKS, 1970, "", ""),
    LAPSED: (ROOKS, 1970, "2026-11-30", ""),
    DEAD: (ROOKS, 1970, "2027-08-31", "deceased"),
    CHILD: ("CHATEAU ROOKS", 2010, "2026-08-31", ""),
    PRIVATE: (ROOKS, 1970, "2027-08-31", ""),
    PUPIL: ("Zzschool", 2018, "2027-08-31", ""),
    DUPLICATE: (ROOKS, 1970, "", ""),
    SLASHED: (SLASH, 1970, "2027-08-31", ""),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    """On 1 December 2026. The strongest player renewed only after the list of 1 November."""
    office = Office(tmp_path_factory.mktemp("clubs")).init("--rulebook", "fide")
    ratings = {STRONG: 2100, LAPSED: 2200, DEAD: 2300, CHILD: 1500, PRIVATE: 1900}
    office.open_with("2026-11-01", {id: {"rating": ratings.get(id), "birth_year": SHEET[id][1]} for id in SHEET})
    office.open_with("2026-11-01", {STRONG: 2050, RAPID_ONLY: 1700}, "--pool", "rapid")
    office.run("player", "amend", STRONG, "--club", ROOKS, "--member-until", "2026-08-31", "--on", "2026-11-01")
    rows = [[id, club, until, mark] for id, (club, _, until, mark) in SHEET.items()]
    office.run("player", "import", office.table("id,club,member_until,membership", rows))
    office.run("player", "amend", PRIVATE, "--private")
    office.run("player", "merge", DUPLICATE, "--into", STRONG, "--reason", "Entered twice")
    return office


@pytest.fixture(scope="module")
def clubs(books):
    with ExitStack() as stack:
        yield client_of(books, stack)


def test_a_club_has_todays_members_with_their_ratings_side_by_side(clubs):
    found = data(clubs, "/clubs/chateau-rooks")
    assert (found["name"], found["date"], found["lapsed"]) == (ROOKS, "2026-12-01", 1)
    assert [(one["id"], one["ratings"]["standard"], one["ratings"]["rapid"]) for one in found["players"]] == [
        (STRONG, 2100, 2050),
        (RAPID_ONLY, None, 1700),
        (UNRATED, None, None),
    ]
    told = text_of(clubs, f"/clubs/{ROOKS}")
    assert "3 members on 1 December 2026" in told and "Invented 3 No membership on record" in told


def test_the_download_has_the_same_players(clubs):
    response = clubs.get(f"/clubs/{ROOKS}/download.csv")
    assert "club-chateau-rooks-2026-12-01.csv" in response.headers["content-disposition"]
    rows = [(row["id"], row["standard_rating"], row["rapid_rating"]) for row in csv.DictReader(response.iter_lines())]
    assert rows == [("1", "2100", "2050"), ("2", "", "1700"), ("3", "", "")]
    workbook = content_of(clubs.get(f"/clubs/{ROOKS}/download.xlsx"))
    assert [id for id in SHEET if f"Invented {id}<" in workbook] == [STRONG, RAPID_ONLY, UNRATED]


def test_no_count_spelling_or_club_tells_of_a_child_or_a_private_player(clubs):
    assert data(clubs, "/clubs")["clubs"] == [{"name": SLASH, "members": 1}, {"name": ROOKS, "members": 3}]
    assert data(clubs, "/clubs?q=zz")["clubs"] == data(clubs, "/players?q=zz")["clubs"] == []
    for address in ("/api/clubs/{}", "/clubs/{}/download.csv"):
        school, nothing = (clubs.get(address.format(name)) for name in ("Zzschool", "Nowhere"))
        assert (school.status_code, school.text.replace("Zzschool", "Nowhere")) == (404, nothing.text)


def test_the_federation_can_show_childrens_clubs(books, site_of):
    site = site_of(books, childrens_clubs=True)
    assert ids(data(site, "/clubs/Zzschool")["players"]) == [PUPIL]
    assert data(site, f"/clubs/{ROOKS}")["lapsed"] == 2
    assert "Children" not in text_of(site, "/clubs")


def test_search_finds_a_club_by_the_beginnings_of_its_words(clubs):
    assert data(clubs, "/players?q=roo chat")["clubs"] == [{"name": ROOKS, "members": 3}]
    assert "No player matches" not in text_of(clubs, "/players?q=rooks")
    assert data(clubs, "/players?q=ooks")["clubs"] == data(clubs, "/players?q=-")["clubs"] == []


def test_a_name_with_a_slash_and_markup_has_its_page_and_file(clubs):
    address = "/clubs/%3DBray%2FGreystones%20%3CCC%3E"
    assert f'href="{address}"' in clubs.get("/clubs").text and "<CC>" not in clubs.get(address).text
    assert ids(data(clubs, address)["players"]) == [SLASHED]
    assert "Invented 10" in clubs.get(f"{address}/download.csv").text


def test_a_lists_filters_state_their_date(clubs):
    address = f"/lists/2026-11-01?club={ROOKS}&members=true"
    assert STRONG not in ids(data(clubs, address)["players"])
    told = text_of(clubs, address)
    assert (
        "Paid-up members on 1 Nov 2026" in told and "memberships are those of 1 November 2026, the list's date" in told
    )


def test_a_clubs_file_can_be_checked(books, clubs, tmp_path):
    history = written(books, "history")
    for kind in "xlsx", "csv":
        (saved := tmp_path / f"ours.{kind}").write_bytes(clubs.get(f"/clubs/{ROOKS}/download.{kind}").content)
        verdict = check(history, [saved])
        assert verdict.ok and [(file.pool, file.rows) for file in verdict.files] == [("standard", 1), ("rapid", 2)]
    true = saved.read_text("utf-8")
    for old, new, id, fault in [
        (",2100,", ",2110,", STRONG, "rating 2110. The list has rating 2100."),
        (",2050", ",", STRONG, "rating none. The list has rating 2050."),
        (",,1700", ",1700,1700", RAPID_ONLY, "rated 1700, who is not on the list."),
    ]:
        saved.write_text(true.replace(old, new), "utf-8")
        (problem,) = check(history, [tmp_path]).problems
        assert f"player {id} " in problem.message and problem.message.endswith(fault)


def test_a_rating_under_a_merged_id_passes_the_check(tmp_path, site_of):
    office = Office(tmp_path).init("--rulebook", "fide")
    office.open_with("2026-11-01", {STRONG: {"birth_year": 1970}, DUPLICATE: 2100})
    office.run("player", "amend", STRONG, "--club", "Rooks")
    office.run("player", "merge", DUPLICATE, "--into", STRONG, "--reason", "Entered twice")
    (saved := tmp_path / "ours.csv").write_bytes(site_of(office).get("/clubs/Rooks/download.csv").content)
    assert [file.rows for file in check(written(office, "history"), [saved]).files] == [1]


def test_the_example_for_a_clubs_own_page_takes_the_largest_club(clubs):
    assert "api/clubs/Ch%C3%A2teau%20Rooks" in clubs.get("/data").text
