"""Norms and titles on the site."""

from tests.support.office import Office
from tests.titles.events import ANN, ANN_IN_REPORT, BOB, chair, entrant, file, gauntlet, open_ledger
from tests.web.visitor import data, text_of


def test_a_norm_goes_from_the_tournaments_page_to_the_players(fide, site_of):
    club, site = open_ledger(fide), site_of(fide)
    file(club, "OPEN", gauntlet(club))
    page = site.get("/tournaments/OPEN").text
    assert "GM norm, counting for 9 games: 6/9 against 2480, performance 2605." in page
    assert "Not certified" in page
    own = text_of(site, f"/players/{ANN}")
    assert "GM norm of 9 games, Event OPEN not certified" in own and "For the certificate" not in own
    chair(club, "norm", "certify", "OPEN", ANN, "--title", "GM", "--reason", "a private remark")
    assert "Certified" in site.get("/tournaments/OPEN").text
    page = site.get(f"/players/{ANN}").text
    for expected in "GM norm of 9 games", "Towards GM", "9 games in 1 norm, 18 short", "For the certificate":
        assert expected in page
    norms = data(site, f"/players/{ANN}")["titles"]["norms"]
    assert [norm["certified"] for norm in norms if norm["title"] == "GM"] == [True]
    assert "private remark" not in page + site.get(f"/api/players/{ANN}").text
    chair(club, "tournament", "decline", "OPEN", "--reason", "clocks")
    assert "under review" in site.get(f"/players/{ANN}").text


def test_an_old_norm_stays_on_the_page_of_a_player_with_a_low_rating(fide, site_of):
    club = open_ledger(fide)
    file(club, "OPEN", gauntlet(club, player=ANN_IN_REPORT._replace(id=BOB, name="Invented, Bob", sex="M", title=None)))
    club.now = club.now.replace(year=club.now.year + 3)
    assert "GM norm of 9 games, Event OPEN not certified" in text_of(site_of(club), f"/players/{BOB}")


def test_the_norms_of_private_players_and_guests_are_not_shown(fide, site_of):
    club = open_ledger(fide)
    file(club, "OPEN", gauntlet(club))
    file(club, "GUEST", gauntlet(club, player=entrant(1, 2400, "FM", "ENG")), "--name", "Other")
    chair(club, "norm", "certify", "OPEN", ANN, "--title", "GM")
    chair(club, "player", "amend", ANN, "--private")
    site = site_of(club)
    assert [site.get(f"/api/tournaments/{code}").json()["norms"] for code in ("OPEN", "GUEST")] == [[], []]


def test_a_title_with_a_past_date_reaches_a_list_that_was_already_served(fide, site_of):
    club, site = open_ledger(fide), site_of(fide)
    assert "IM" not in site.get("/lists/2025-01-01/download.csv").text
    chair(club, "title", "award", ANN, "IM", "--since", "2024-06-01")
    assert "IM" in site.get("/lists/2025-01-01/download.csv").text


def test_a_national_list_says_that_a_title_needs_fides_rating(fide, tmp_path_factory, site_of):
    club = Office(tmp_path_factory.mktemp("national")).init("--rulebook", "national")
    club.now = fide.now
    file(open_ledger(club), "OPEN", gauntlet(club))
    assert "A FIDE rating of 2500 No FIDE rating on record Not known" in text_of(site_of(club), f"/players/{ANN}")
    assert "no FIDE rating on record" in club.run("title", "progress", ANN).stdout
