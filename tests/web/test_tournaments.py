from urllib.parse import quote

import pytest

from tests.web.season import PRIVATE, SERIES
from tests.web.visitor import data, text_of


def test_a_tournament_has_the_command_lines_figures(site, played):
    found = data(site, "/tournaments/CUP")
    for players, command in [(found["players"], "show"), (found["stats"]["players"], "stats")]:
        expected = played.read("tournament", command, "CUP")["players"]
        assert players == [row | {"name": None} if row["id"] == PRIVATE else row for row in expected]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("CUP", "Rating list 1 Sep 2009"),
        ("CUP", "1 Name withheld 1950 5 2460 +38.55"),  # 15 × (5 − 2.43)
        ("CUP/crosstable", "1 Name withheld 5 2w 1 3w 1"),
        ("CUP/statistics", "Name withheld 5/5 1960 2460 CPR"),  # 1960 + 6/5 × 400 × log10(11)
        ("CUP/statistics", "Only 2 of the 19 games were analysed"),
        ("CUP/statistics", "Inventée, Ada 1 of 5 games"),
        ("LEAGUE/ratings", "1 Round 1 15 Sep – 1 Oct 2009 1 Sep 2009 1 Nov 2009"),
        (
            "LEAGUE/ratings",
            "2 Round 2 15 Nov – 1 Dec 2009 1 Nov 2009 1 Jan 2010 to come",
        ),
        ("LEAGUE/rounds", "Round 1 Harbour 1½ – ½ Lakeside Inventée, Ada 1 – 0 Visitor, Invented guest"),
        ("LEAGUE/record", "Visitor, Invented, part 1 2200"),
        ("SOLVE", "2 Name withheld 2100 37.5 90"),
        ("SPRING/crosstable", "Registered"),
    ],
)
def test_what_a_tournaments_page_shows(site, code, words):
    assert words in text_of(site, f"/tournaments/{code}")


def test_charts_have_a_dot_for_each_player_with_figures(site):
    cup, solve, late = (
        site.get(f"/tournaments/{page}").text for page in ("CUP/statistics", "SOLVE/ratings", "LATE/statistics")
    )
    assert (cup.count("<circle"), solve.count("<circle"), late.count("<circle")) == (4, 4, 0)
    assert solve.count('class="trend"') == 1


def test_a_series_names_its_winners(site):
    (cup,) = data(site, f"/series/{quote(SERIES.lower(), safe='')}")["tournaments"]
    assert cup["winners"] == [{"id": PRIVATE, "name": None, "points": 5}]


def test_a_forfeit_has_no_colours_that_its_report_lacks(office, site_of):
    office.open_with("2009-07-01", {1: 2000, 2: 1900})
    office.register("OPEN", "2009-08-01")
    rounds = {1: "   2 w 1     2 - +", 2: "   1 b 0     1 - -"}
    lines = [f"001 {id:>4}      {f'Invented {id}':<33}{id:>21}{'':23}{cells}" for id, cells in rounds.items()]
    (report := office.folder / "open.trf").write_text("\n".join(["012 Invented Open", *lines]), "utf-8")
    office.run("results", "submit", "OPEN", report, "--on", "2009-08-02")
    site = site_of(office)
    assert "1 Invented 1 2 2w 1 2 +" in text_of(site, "/tournaments/OPEN/crosstable")
    marks = [
        site.get(page).text.count('class="colour')
        for page in ("/tournaments/OPEN/rounds", "/players/1/lists/2009-09-01")
    ]
    assert marks == [2, 1]


def test_a_withheld_name_has_no_place_in_the_order_of_names(site):
    page = text_of(site, "/tournaments/CUP?sort=name")
    assert page.index("Invented, Bjørn") < page.index("Inventée, Ada") < page.index("Name withheld")
    assert "No game of round 99" in text_of(site, "/tournaments/CUP/rounds?round=99", 404)


def test_a_congress_is_one_event_whose_page_leads_to_each_section(office, site_of):
    office.open_with("2009-07-01", dict.fromkeys(range(1, 5), 2000))
    office.register("C", "2009-07-10")
    for section, games in ("Open", [(1, 2, 1)]), ("<b>Minor</b>", [(3, 4, 1)]):
        office.run("results", "submit", "C", office.games(games), "--section", section, "--on", "2009-07-11")
    office.publish("2009-09-01")
    site = site_of(office)
    for query in "", "?list=2009-09-01", "?q=minor":
        assert [(t["code"], t["prospect"]) for t in data(site, f"/calendar{query}")["tournaments"]] == [("C", "rated")]
    assert site.get("/calendar.ics").text.count("BEGIN:VEVENT") == 1
    assert "<b>Minor</b> Standard · Swiss 2 1 1 Sep 2009 Rated" in text_of(site, "/tournaments/C")
    assert 'href="/tournaments/C-OPEN"' in site.get("/tournaments/C").text
    assert 'href="/tournaments/C"' in site.get("/tournaments/C-OPEN/crosstable").text
    assert "Event C: Open" in text_of(site, "/players/1")
