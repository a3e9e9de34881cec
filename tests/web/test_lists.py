import csv
from hashlib import sha256

import pytest

from tests.web.season import ADA, ASSIGNED, BJORN, CLEO, DARA, IDLE, MARKUP, PLAYERS, PRIVATE, PRIVATE_TWIN
from tests.web.visitor import data, ids, text_of

WITHHELD = dict.fromkeys(("name", "fide_id", "federation", "birth_year", "sex", "title"))


@pytest.mark.parametrize(
    ("day", "pool", "revision"),
    [
        ("2009-07-01", "standard", 1),
        ("2009-11-01", "standard", 1),
        ("2009-11-01", "standard", 2),
        ("2009-10-01", "solving", 1),
    ],
)
def test_the_pages_of_a_list_add_up_to_the_command_lines(site, played, day, pool, revision):
    expected = played.read("list", "show", "--date", day, "--pool", pool, "--revision", revision)
    rows = [row | WITHHELD if row["id"] in (PRIVATE, PRIVATE_TWIN) else row for row in expected.pop("players")]
    address = f"/lists/{day}?pool={pool}&revision={revision}&per_page=2"
    first = data(site, address)
    pages = [data(site, f"{address}&page={n}")["players"] for n in range(1, first["paging"]["pages"] + 1)]
    assert [row for page in pages for row in page] == rows
    assert {key: first[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("federation=nor", [BJORN]),
        ("women=true", [ADA, CLEO]),  # not the private player, or the filter would tell her sex
        ("juniors=true", [CLEO, DARA]),  # born in 1991 is a junior in 2009, and in 1990 is not
        ("women=on&juniors=on&federation=", [CLEO]),
        ("federation=USA", []),
        ("under=18", [CLEO, DARA]),
        ("under=15&juniors=true", [CLEO]),
        ("under=99&women=true", [ADA, CLEO]),
        ("active=true", [ADA, BJORN, PRIVATE, CLEO, DARA, ASSIGNED, MARKUP]),
    ],
)
def test_filters(site, filters, expected):
    found = data(site, f"/lists/2009-11-01?{filters}")
    assert (ids(found["players"]), found["paging"]["total"]) == (expected, len(expected))


def test_biggest_gains_follow_the_filters_and_withhold_a_private_name(site):
    gains = data(site, "/lists/2009-09-01")["gains"]
    # 15 × (5 − 2.43) and 15 × (3 − 2.80)
    assert [(p["id"], p["name"], p["change"]) for p in gains] == [(PRIVATE, None, 39), (BJORN, "Invented, Bjørn", 3)]
    assert ids(data(site, "/lists/2009-09-01?federation=NOR")["gains"]) == [BJORN]


def test_the_next_page_keeps_the_filters(site):
    assert (
        'href="?active=true&amp;per_page=2&amp;page=2">Next'
        in site.get("/lists/2009-11-01?active=true&per_page=2").text
    )


def test_the_front_page_has_the_active_top_and_the_dates(site, played):
    standard, solving = data(site, "")["pools"]
    assert ids(standard["players"]) == ids(played.read("list", "show", "--top", 10)["players"])
    assert IDLE not in ids(standard["players"])
    assert solving["latest_list"] == "2009-10-01"
    assert "Next list 1 Jan 2010 Closing date 25 Dec 2009 For official events 31 Dec 2009" in text_of(site, "/")


def test_a_reissued_list_shows_its_revision_and_keeps_the_earlier_one(site):
    latest, replaced = text_of(site, "/lists/2009-11-01"), text_of(site, "/lists/2009-11-01?revision=1")
    assert "1 November 2009 revision 2" in latest and "LATE" in latest and "replaced" not in latest
    assert "This revision has been replaced" in replaced and "LATE" not in replaced
    assert "revision 1, replaced" in text_of(site, "/lists")


def test_an_assigned_rating_is_an_entry(site):
    assert data(site, "/lists/2009-11-01")["entries"] == [ASSIGNED]
    assert "Invented, Arrival IRL 1970 1850 new" in text_of(site, "/lists/2009-11-01")


def test_a_list_says_what_has_been_corrected_since(site, played):
    assert "Corrected since publication: the report of Event CUP was corrected" in text_of(site, "/lists/2009-09-01")
    expected = played.read("list", "diff", "--date", "2009-09-01")["players"]
    found = data(site, "/lists/2009-09-01/corrections")["players"]
    assert found == [row | {"name": None} if row["id"] == PRIVATE_TWIN else row for row in expected]
    assert {p["id"]: p["difference"] for p in found if p["difference"]} == {ADA: -15, BJORN: 15}


def test_the_digest_can_be_checked_from_a_download(site):
    response = site.get("/lists/2009-11-01/download.csv")
    assert response.headers["content-disposition"] == 'attachment; filename="standard-2009-11-01-r2.csv"'
    rows = sorted(csv.DictReader(response.content.decode("utf-8-sig").splitlines()), key=lambda row: int(row["id"]))
    lines = ["rating-ledger list 1", "standard", "2009-11-01"]
    lines += ["{id},{rating},{k},{games},{status}".format(**row) for row in rows]
    assert sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest() in text_of(site, "/lists/2009-11-01")


def test_a_corrected_download_has_the_corrected_ratings(site, played):
    players = site.get("/lists/2009-09-01/download.json?corrected=true").json()["players"]
    assert {p["id"]: p["rating"] for p in players} == played.ratings("2009-09-01", "--corrected")


def test_clubs_and_members_leave_a_private_player_out_of_pages_and_downloads(own, site_of):
    rows = [
        [id, PLAYERS[id]["name"], "Harbour", "2009-12-31" if id != DARA else "2009-10-31"]
        for id in (CLEO, DARA, PRIVATE)
    ]
    own.run("player", "import", own.table("id,name,club,member_until", rows), "--on", "2009-07-02")
    site = site_of(own, childrens_clubs=True)
    for filters, expected in [("club=harbour", [CLEO, DARA]), ("members=true", [CLEO])]:
        found = data(site, f"/lists/2009-11-01?{filters}")
        assert (ids(found["players"]), found["part_ranks"]) == (expected, [1, 2][: len(expected)])
        assert ids(site.get(f"/lists/2009-11-01/download.json?{filters}").json()["players"]) == expected
    assert "Club Harbour" in text_of(site, f"/players/{CLEO}")


def test_the_front_page_and_the_list_give_the_same_change(site):
    for address in ("/", "/lists/2009-11-01"):
        assert "2192 +8 correction −15" in text_of(site, address)


def test_an_annulled_list_is_on_record_in_the_archive(office, site_of):
    office.open_with("2009-07-01", {1: 2000})
    office.publish("2009-09-01")
    office.run("list", "annul", "--from", "2009-09-01", "--reason", "Zzsecret slip", "--on", "2009-09-02")
    page = text_of(site_of(office), "/lists")
    assert "Annulled Digest 1 September 2009 1 Sep 2009 2 Sep 2009" in page and "Zzsecret" not in page
