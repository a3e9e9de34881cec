import pytest

from tests.support.office import Office
from tests.web.season import ADA, ADAS_FIDE_ID, ASSIGNED, BJORN, DARA, DUPLICATE, IDLE, NEWCOMER, PRIVATE, PRIVATE_TWIN
from tests.web.visitor import data, ids, text_of
from web.public.pages import search


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bjorn", [BJORN]),
        ("ADA inventee", [ADA]),
        (ADAS_FIDE_ID, [ADA]),
        (DUPLICATE, [DARA]),
        ("%25", []),
        ("%00'", []),
    ],
)
def test_search(site, text, expected):
    assert ids(data(site, f"/players?q={text}")["players"]) == expected


def test_a_wide_search_says_that_it_is_cut(played, site_of, monkeypatch):
    monkeypatch.setattr(search, "MOST_MATCHES", 3)
    site = site_of(played)  # The shared site may have kept this page.
    assert "7 players found. Only 3 are shown" in text_of(site, "/players?q=inv")


@pytest.mark.parametrize("number", [PRIVATE, PRIVATE_TWIN, 7654321])
def test_a_private_player_looks_like_nobody(site, number):
    assert data(site, f"/players?q={number}") == data(site, "/players?q=zzsecret") == data(site, "/players?q=nobody")
    for address in ("/players/{}", "/api/players/{}", "/players/{}/lists/2009-07-01"):
        private, unknown = site.get(address.format(number)), site.get(address.format(987654))
        assert (private.status_code, private.text) == (404, unknown.text.replace("987654", str(number)))


def test_either_kind_of_id_or_a_merged_one_finds_the_page(site):
    assert data(site, f"/players/{ADAS_FIDE_ID}") == data(site, f"/players/{ADA}")
    assert data(site, f"/players/{DUPLICATE}") == data(site, f"/players/{DARA}")
    assert f"Earlier ids {DUPLICATE}" in text_of(site, f"/players/{DUPLICATE}")


def test_a_number_with_two_meanings_names_both(site):
    page = text_of(site, f"/players/{IDLE}")
    assert page.startswith("Invented, Idle") and f"{IDLE} is also the FIDE id of Invented, Bjørn" in page
    assert data(site, f"/players/{IDLE}?ids=fide")["id"] == BJORN


def test_the_history_is_the_command_lines_and_the_chart_marks_the_correction(site, played):
    assert data(site, f"/players/{ADA}")["lists"] == played.read("player", "history", ADA)["lists"]
    page = site.get(f"/players/{ADA}").text
    assert (page.count("<circle"), page.count('<circle class="corrected"')) == (3, 1)
    assert "<title>1 Nov 2009: 2192, correction −15</title>" in page


def test_the_calculation_is_the_command_lines_less_a_private_opponents_name(site, played):
    expected = played.read("player", "explain", ADA, "--date", "2009-09-01")
    (game,) = [game for game in expected["tournaments"][0]["games"] if game["opponent"] == PRIVATE]
    game["opponent_name"] = None
    found = data(site, f"/players/{ADA}/lists/2009-09-01")
    assert (found["tournaments"][0]["games"], found["steps"]) == (
        expected["tournaments"][0]["games"],
        expected["steps"],
    )
    assert "15 × (4 − 4.1) = −1.50" in text_of(site, f"/players/{ADA}/lists/2009-09-01")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        (f"{ADA}/lists/2009-11-01", "Visitor, Invented guest"),
        (f"{ADA}/lists/2009-11-01", "Correction The report of Event CUP was corrected on 10 September 2009."),
        (f"{ADA}/lists/2009-11-01", "Invented, Bjørn – Inventée, Ada : now 1–0 , and was 0–1 . −15"),
        (
            f"{ADA}/lists/2009-09-01",
            "is expected to score 4.10 in the games that count. The score was 4 , which is 0.10 less.",
        ),
        (
            f"{BJORN}",
            "Revision 2 gives 2025 instead of 2018 ( +7 ). It takes in Event LATE , which the revision before left",
        ),
        (f"{ADA}/lists/2010-01-01", "This list is not published yet"),
        (f"{ADA}/lists/2010-01-01", "Event LEAGUE , part 2"),
        (f"{ADA}/lists/2009-09-01?corrected=true", "Rating on 1 September 2009 2184"),
        (f"{BJORN}/lists/2009-11-01?revision=1", "Rating on 1 November 2009 2018"),
        (f"{BJORN}/lists/2009-11-01", "Rating on 1 November 2009 2025"),
        (f"{ASSIGNED}/lists/2009-11-01", "Rating of 1850 assigned from elsewhere"),
        (f"{NEWCOMER}", "4 games counted, of 9 needed"),
    ],
)
def test_what_a_players_pages_explain(site, address, words):
    assert words in text_of(site, f"/players/{address}")


@pytest.fixture
def modern(tmp_path):
    office = Office(tmp_path).init("--rulebook", "fide")
    office.open_with("2025-01-01", {1: 2000, 2: 2000, 3: 2000, 4: None})
    return office


def test_whoever_enters_rapid_at_their_standard_rating_is_not_told_to_earn_a_first_one(modern, site_of):
    modern.open_with("2025-01-01", {1: 1900}, "--pool", "rapid")
    site = site_of(modern)
    assert "rated from their standard rating" in text_of(site, "/players/2?pool=rapid")
    assert "A first rating needs five games" in text_of(site, "/players/4?pool=rapid")


def test_an_event_that_misses_the_next_list_stands_beside_the_provisional_rating(modern, site_of):
    modern.play("SOON", "2025-01-10", [(1, 2, 1)])
    modern.play("LATER", "2025-01-30", [(1, 3, 0)])
    page = text_of(site_of(modern), "/players/1")
    assert "Rating so far: 2010 ( +10 ) Event SOON +10.00" in page
    assert "Event LATER Goes on a later list, that of 1 March 2025 −10.00" in page


def test_a_correction_names_the_games_whose_results_changed_and_no_others(modern, site_of):
    modern.play("OPEN", "2025-01-10", [(1, 2, 1), (1, 3, 1), (2, 3, 1), (1, 4, 1)])
    modern.publish("2025-02-01")
    # The first game only changes colours, and the third its round.
    games = modern.games([(2, 1, 0), (3, 1, 1), (3, 4, 1), (2, 3, 1)])
    modern.run("results", "correct", "OPEN", games, "--reason", "Slips", "--on", "2025-02-02")
    (corrected,) = data(site_of(modern), "/players/1")["corrected_tournaments"]
    found = [(game["round"], ids(game["players"]), game["before"], game["after"]) for game in corrected["games"]]
    assert found == [(2, [3, 1], "0–1", "1–0"), (3, [3, 4], None, "1–0"), (4, [1, 4], "1–0", None)]
    modern.run("list", "reissue", "--reason", "Slips", "--on", "2025-02-03")
    told = modern.run("player", "explain", 1).output
    assert "Revision 2, of 2025-02-03, moved the rating from 2020 to 2000: the report of OPEN was corrected" in told


def test_nobody_can_ask_for_a_record_against_a_private_player(site):
    assert site.get(f"/players/{ADA}/games?opponent={PRIVATE}").status_code == 404
    assert data(site, f"/players/{ADA}/games?opponent={DUPLICATE}")["against"]["id"] == DARA
