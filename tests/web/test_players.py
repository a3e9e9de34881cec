import pytest

from tests.web.season import ADA, ADAS_FIDE_ID, ASSIGNED, BJORN, DARA, DUPLICATE, IDLE, NEWCOMER, PRIVATE, PRIVATE_TWIN
from tests.web.visitor import data, ids, text_of
from web.pages import search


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


def test_a_wide_search_says_that_it_is_cut(site, monkeypatch):
    monkeypatch.setattr(search, "MOST_MATCHES", 3)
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
            "Revision 2 gives 2025 instead of 2018 ( +7 ). It takes in LATE , which the revision before left out.",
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
