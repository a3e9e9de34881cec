"""`stats fees`, against a year small enough to count by hand. All players and organisers are invented."""

import stat
from datetime import date
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from ledger import overview
from tests.support.office import Office

YEAR = ("stats", "fees", "--since", "2010-01-01", "--until", "2010-12-31")


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("fees")).init()
    office.open_with("2010-03-01", dict.fromkeys(range(1, 6), 2000))
    office.register("OLD", "2010-01-09", "--organiser", "Rooks")
    office.run("results", "submit", "OLD", office.games([(1, 2, 1)]), "--history-only", "--on", "2010-03-01")
    office.play("A", "2010-03-06", [(1, 2, 1), (1, 3, 0.5), (4, 5, "+-")], "--organiser", "Rooks")
    office.play("B", "2010-04-06", [(1, 2, 0)], "--organiser", "rooks")
    office.register("C", "2010-05-06", "--organiser", "<b>Pawns</b>")
    guest = office.table("round,white,black,black_rating,result", [[1, 4, "Visitor, Vi", 1900, "1-0"]])
    office.run("results", "submit", "C", guest, "--guests", "--on", "2010-05-06")
    office.play("D", "2010-12-31", [(3, 4, 0)])
    office.play("BAD", "2010-06-05", [(1, 5, 1)], "--organiser", "Rooks")
    office.run("tournament", "decline", "BAD", "--reason", "Invented games", "--on", "2010-06-06")
    office.play("AWAY", "2010-07-05", [(2, 5, 1)], "--abroad")
    office.play("NEXT", "2010-12-30", [(1, 5, 0)], "--organiser", "Rooks", end="2011-01-01")
    office.register("SILENT", "2010-08-01", "--organiser", "Rooks")
    return office


def test_each_organiser_owes_for_the_games_and_players_of_rated_tournaments(year):
    found = year.read(*YEAR, "--per-game", "0,10", "--per-player", "1.5")
    keys = ("name", "tournaments", "games", "players", "amount")
    assert [[organiser[key] for key in keys] for organiser in found["organisers"]] == [
        ["<b>Pawns</b>", 1, 1, 2, 3.1],
        ["Rooks", 2, 3, 5, 7.8],
        [None, 1, 1, 2, 3.1],
    ]
    assert (found["amount"], found["awaited"]) == (14, ["SILENT"])
    assert "no-organiser" in year.causes(*YEAR)


def test_the_next_period_has_the_tournament_that_ran_into_it(year):
    found = year.read("stats", "fees", "--since", "2011-01-01", "--until", "2011-01-01")
    assert [event["code"] for event in found["organisers"][0]["events"]] == ["NEXT"]


def test_an_organiser_can_be_given_their_own_fees_alone(year):
    assert [each["name"] for each in year.read(*YEAR, "--organiser", "ROOKS")["organisers"]] == ["Rooks"]
    assert "<b>Pawns</b>; Rooks" in year.refused(*YEAR, "--organiser", "Rocks")
    with overview.Ledger(year.db) as ledger, ledger.reading() as view:
        own = overview.fees_due(view, date(2010, 1, 1), date(2010, 12, 31), overview.FeeRates(Decimal(2)), codes=["a"])
    assert (own.tournaments, own.amount, own.awaited) == (1, 4, [])


def test_the_paper_is_private_and_has_exact_amounts_on_a_page_for_each_organiser(year, tmp_path):
    for _ in range(2):  # an earlier paper is replaced
        year.run(*YEAR, "--per-game", "0.125", "--currency", "EUR", "--out", tmp_path / "fees.html")
    page = BeautifulSoup((tmp_path / "fees.html").read_text(encoding="utf-8"), "html.parser")
    assert [(section.h2.text, section.strong.text) for section in page.select("section")] == [
        ("<b>Pawns</b>", "0.125 EUR"),
        ("Rooks", "0.375 EUR"),
        ("No organiser on record", "0.125 EUR"),
    ]
    assert stat.S_IMODE((tmp_path / "fees.html").stat().st_mode) == 0o600


def test_days_in_the_wrong_order_and_a_negative_or_ambiguous_fee_are_refused(year):
    assert "before the first" in year.refused("stats", "fees", "--since", "2010-12-31", "--until", "2010-01-01")
    year.refused(*YEAR, "--per-game", "-1", status=2)
    assert "1500 or 1.5000" in year.refused(*YEAR, "--per-player", "1,500", status=2)


def test_a_congress_is_one_tournament_on_its_last_day_and_a_player_in_two_sections_is_one(office):
    office.open_with("2010-03-01", dict.fromkeys(range(1, 6), 2000))
    sections = [
        ["C", "Congress", name, "2010-03-30", end, office.games(games).name]
        for name, end, games in (
            ("Open", "2010-04-01", [(1, 2, 1), (1, 3, 1)]),
            ("Minor", "2010-03-31", [(3, 4, 0)]),
            ("Void", "2010-03-31", [(4, 5, 0)]),
        )
    ]
    office.run("backfill", office.table("code,name,section,start,end,file", sections))
    office.run("tournament", "decline", "C", "--section", "Void", "--reason", "Invented games")
    assert office.read("stats", "fees", "--since", "2010-03-01", "--until", "2010-03-31")["organisers"] == []
    found = office.read("stats", "fees", "--since", "2010-04-01", "--until", "2010-04-30", "--per-player", 2)
    [event] = found["organisers"][0]["events"]
    assert [event[key] for key in ("code", "games", "players", "amount")] == ["C", 3, 4, 8]
    assert (sorted(event["sections"]), found["tournaments"], found["awaited"]) == (["Minor", "Open"], 1, [])
