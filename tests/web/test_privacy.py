"""Children's clubs, and private members who are in a report as guests. All players are invented."""

from datetime import UTC, datetime

import pytest

from tests.web.visitor import content_of, crawl, data, ids, text_of

ADULT, SEVENTEEN, SIXTEEN, SMALL, UNKNOWN = range(1, 6)
# The ledger's day is in 2026. Someone born on 31 December 2010 is 15 until its last day.
BORN = {ADULT: 1980, SEVENTEEN: 2009, SIXTEEN: 2010, SMALL: 2018, UNKNOWN: None}
LIST = "/lists/2025-01-01"


@pytest.fixture
def club(office):
    """All play for Rooks, but for the smallest, who is alone in a school and a region."""
    office.open_with("2025-01-01", {id: {"rating": 2000 - id, "birth_year": year} for id, year in BORN.items()})
    for id in BORN:
        places = ("Zzschool", "Zzshire") if id == SMALL else ("Rooks", "North")
        office.run("player", "amend", id, "--club", places[0], "--region", places[1], "--on", "2025-01-01")
    return office


def found_anywhere(site, word, *typed):
    pages = crawl(site, ["/", *typed])
    assert [address for address, response in pages.items() if response.status_code >= 500] == []
    return {address for address, response in pages.items() if word in content_of(response).lower()}


def in_part(site, filters):
    """The page and its download must agree."""
    listed = ids(data(site, f"{LIST}?{filters}")["players"])
    assert ids(site.get(f"{LIST}/download.json?{filters}").json()["players"]) == listed
    return listed


def test_a_childs_club_and_region_are_on_no_page(club, site_of):
    assert found_anywhere(site_of(club), "zzs", "/players?q=invented") == set()


def test_a_child_is_in_no_part_or_count_by_club_or_region(club, site_of):
    site = site_of(club)
    assert in_part(site, "club=Rooks") == in_part(site, "region=North") == [ADULT, SEVENTEEN]
    assert in_part(site, "club=Zzschool&under=10") == in_part(site, "region=Zzshire") == []
    assert in_part(site, "under=10") == [SMALL]
    told = text_of(site, f"{LIST}?club=Rooks")
    assert "2 of 5 players. Children born in 2010 or later are not listed by club or region." in told
    assert [player["club"] for player in data(site, "/players?q=invented")["players"]] == [
        *("Rooks", "Rooks", None, None, None)
    ]


def test_the_federation_can_show_them(club, site_of):
    site = site_of(club, childrens_clubs=True)
    assert in_part(site, "club=Zzschool") == in_part(site, "region=Zzshire") == [SMALL]
    assert (
        data(site, f"/players/{SMALL}")["club"] == data(site, f"/players?q={SMALL}")["players"][0]["club"] == "Zzschool"
    )
    assert "not listed by club" not in text_of(site, f"{LIST}?club=Rooks")
    assert site.get(LIST).headers["etag"] != site_of(club).get(LIST).headers["etag"]


def test_a_running_site_shows_the_club_from_the_year_in_which_the_child_turns_17(club, site_of):
    site = site_of(club)
    for now, shown in [(datetime(2026, 12, 31, 23, tzinfo=UTC), False), (datetime(2027, 1, 1, tzinfo=UTC), True)]:
        club.now = now
        assert (SIXTEEN in in_part(site, "club=Rooks")) == shown
        assert data(site, f"/players/{SIXTEEN}")["club"] == ("Rooks" if shown else None)


@pytest.mark.parametrize(
    ("survivor", "born", "club_shown"), [(ADULT, 2016, None), (UNKNOWN, 2016, None), (UNKNOWN, 1990, "Rooks")]
)
def test_a_birth_year_under_a_merged_id_counts(club, site_of, survivor, born, club_shown):
    site = site_of(club)
    club.run("player", "add", "--id", 50, "--name", "Invented, Twin", "--birth-year", born)
    assert (survivor in in_part(site, "club=Rooks")) == (survivor == ADULT)
    club.run("player", "merge", 50, "--into", survivor, "--reason", "The same")
    assert (survivor in in_part(site, "club=Rooks")) == bool(club_shown)
    assert data(site, f"/players/{survivor}")["club"] == club_shown


def test_staff_still_see_them(club):
    assert list(club.listed("2025-01-01", "--club", "Zzschool")) == [SMALL]


def play_for_teams(office, *options, guest_born=2017):
    office.register("CUP", "2025-01-10", *options)
    header = "round,white,black,result,white_team,black_team,black_name,black_birth_year"
    rows = [
        [1, ADULT, SEVENTEEN, "1-0", "Rooks", "Hill School", None, None],
        [1, SMALL, UNKNOWN, "0-1", "Hill School", "Rooks", None, None],
        [1, SIXTEEN, 900, "1-0", "Rooks", "Hill School", "Visitor, Small", guest_born],
    ]
    office.run("results", "submit", "CUP", office.table(header, rows), "--guests", "--on", "2025-01-11")


def teams_of(site):
    return {row["id"]: row["team"] for row in data(site, "/tournaments/CUP")["standings"]["players"] if row["team"]}


def test_a_team_event_keeps_its_scores_and_does_not_say_whom_a_child_played_for(club, site_of):
    play_for_teams(club, "--system", "team")
    site = site_of(club)
    assert teams_of(site) == {ADULT: "Rooks", SEVENTEEN: "Hill School"}
    teams = data(site, "/tournaments/CUP")["standings"]["teams"]
    assert [(team["team"], team["points"], len(team["members"])) for team in teams] == [
        *(("Rooks", 3, 1), ("Hill School", 0, 1))
    ]
    match, others = data(site, "/tournaments/CUP/rounds")["rounds"][0]["matches"]
    assert (match["points"], [ids(game["players"]) for game in match["games"]]) == ([3, 0], [[ADULT, SEVENTEEN]])
    assert (others["teams"], len(others["games"])) == ([], 2)
    assert "Other games" in text_of(site, "/tournaments/CUP/rounds")
    shown = site_of(club, childrens_clubs=True)
    assert len(teams_of(shown)) == 6
    assert len(data(shown, "/tournaments/CUP/rounds")["rounds"][0]["matches"]) == 1


@pytest.mark.parametrize(("born", "team"), [(None, None), (1990, "Hill School")])
def test_a_guests_team_is_shown_only_with_an_adults_birth_year(club, site_of, born, team):
    play_for_teams(club, "--system", "team", guest_born=born)
    assert teams_of(site_of(club)).get(None) == team


def test_an_individual_event_names_the_club_of_no_child_and_no_private_player(club, site_of):
    play_for_teams(club)
    club.run("player", "amend", ADULT, "--private")
    assert teams_of(site_of(club)) == {SEVENTEEN: "Hill School"}


def test_a_private_players_federation_is_on_no_page_and_in_no_filter(club, site_of):
    club.run("player", "amend", ADULT, "--private", "--federation", "ZZQ")
    club.play("CUP", "2025-01-10", [(ADULT, SMALL, 1)])
    site = site_of(club)
    assert found_anywhere(site, "zzq") == set()
    assert in_part(site, "federation=ZZQ") == []


def play_as_guest(office, name):
    """The guest wins an event of a series, which is rated and then corrected. They join afterwards, as player 50."""

    def report(result):
        rows = [[1, 900, ADULT, result, name, 1900], [2, 901, ADULT, "0-1", "Visitor, Public", 1800]]
        return office.table("round,white,black,result,white_name,white_rating", rows)

    office.register("CUP", "2025-01-10", "--series", "Cup")
    office.run("results", "submit", "CUP", report("1/2-1/2"), "--guests", "--on", "2025-01-11")
    office.publish("2025-03-01")
    office.run("results", "correct", "CUP", report("1-0"), "--guests", "--reason", "Slip", "--on", "2025-03-02")
    office.run("player", "add", "--id", 50, "--name", "Zzmüller, Ilse Maria")


def test_a_member_who_is_marked_private_later_is_named_nowhere_as_a_guest(club, site_of):
    play_as_guest(club, "Zzmüller, Ilse Maria")
    site = site_of(club)
    named = {address.partition("?")[0] for address in found_anywhere(site, "zzm")}
    assert named >= {
        *("/tournaments/CUP/rounds", "/tournaments/CUP/record", "/tournaments/CUP/statistics", "/series/Cup"),
        *(f"/players/{ADULT}/games", f"/players/{ADULT}/lists/2025-03-01", "/lists/2025-03-01/corrections"),
    }
    club.run("player", "amend", 50, "--private")
    assert found_anywhere(site, "zzm") == set()
    assert guests(site) == [None, "Visitor, Public"]
    club.run("player", "amend", 50, "--public")
    assert guests(site) == ["Zzmüller, Ilse Maria", "Visitor, Public"]


def guests(site):
    return [guest["name"] for guest in data(site, "/tournaments/CUP")["guests"]]


@pytest.mark.parametrize(
    ("name", "is_shown"),
    [
        ("Ilse ZZMUELLER", False),
        ("Zzmuller, I.", False),
        ("Zzmuler, Ilse", False),
        ("Ззмуллер, Илсе", False),
        ("Zzmüller, Otto", True),
        ("Ilse Maria Other", True),
    ],
)
def test_a_guests_name_is_withheld_however_the_report_spelt_it(club, site_of, name, is_shown):
    play_as_guest(club, name)
    club.run("player", "amend", 50, "--private")
    assert guests(site_of(club))[0] == (name if is_shown else None)


def test_a_short_form_of_the_given_name_is_withheld(club, site_of):
    play_as_guest(club, "Zzholt, Bill")
    club.run("player", "amend", 50, "--private", "--name", "Zzholt, William")
    assert guests(site_of(club))[0] is None


def test_a_former_name_and_a_merged_ids_name_are_withheld_too(club, site_of):
    play_as_guest(club, "Zzmüller, Ilse")
    club.run("player", "amend", 50, "--name", "Married, Ilse")
    club.run("player", "add", "--id", 51, "--name", "Invented, Again", "--private")
    club.run("player", "merge", 50, "--into", 51, "--reason", "The same")
    assert guests(site_of(club))[0] is None


def test_staff_hear_of_a_tournament_that_is_named_after_a_private_player(club):
    club.run("player", "amend", ADULT, "--name", "Zzmüller, Ilse")
    club.play("CUP", "2025-01-10", [(ADULT, SMALL, 1)])
    club.run("tournament", "amend", "CUP", "--name", "Match Zzmueller v Invented", "--reason", "Its name")
    assert "these have the surname: CUP" in club.run("player", "amend", ADULT, "--private").stderr


@pytest.mark.parametrize("change", ["amend 50 --private", "erase 50 --reason Asked"])
def test_a_guest_with_the_fide_id_of_a_private_or_erased_member_is_named_nowhere(club, site_of, change):
    play_as_guest(club, "Zzmaiden, Orla")
    club.run("player", "amend", 50, "--fide-id", 900)
    site = site_of(club)
    assert guests(site) == ["Zzmaiden, Orla", "Visitor, Public"]
    club.run("player", *change.split())
    assert found_anywhere(site, "zzmaiden") == set()
    assert guests(site) == [None, "Visitor, Public"]


def test_a_withheld_guest_has_no_federation_and_no_club(club, site_of):
    club.register("CUP", "2025-01-10")
    header = "round,white,black,result,white_name,white_federation,white_team"
    games = club.table(header, [[1, 900, ADULT, "1-0", "Zzmaiden, Orla", "ZZQ", "Zzqueens"]])
    club.run("results", "submit", "CUP", games, "--guests", "--on", "2025-01-11")
    club.run("player", "add", "--id", 50, "--name", "Zzmaiden, Orla", "--private")
    assert found_anywhere(site_of(club), "zzq") == set()
