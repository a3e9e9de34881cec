"""The pages of a league that reports by match cards."""

from tests.reports.test_match_cards import card, league, sending  # noqa: F401


def test_a_leagues_pages_show_its_cards_by_round_and_by_list(league, site_of):  # noqa: F811
    league.run(*sending(card(league, "Ashford", "Harbour", round=2, day="2026-09-15")))
    league.run(*sending(card(league, results="0-1 -+", players=((1, ""), (3, 4)))))
    league.publish("2026-10-01")
    site = site_of(league)
    pages = {
        name: site.get(f"/tournaments/L/{name}") for name in ("crosstable", "rounds", "ratings", "statistics", "record")
    }
    assert {page.status_code for page in pages.values()} == {200}
    assert "2 cards submitted" in pages["record"].text and ">2 cards<" in pages["ratings"].text
    assert "No player" in pages["rounds"].text
    rounds = site.get("/api/tournaments/L/rounds").json()["rounds"]
    matches = [match for round in rounds for match in round["matches"]]
    assert [(match["teams"], match["points"]) for match in matches] == [
        (["Harbour", "Hill"], [0, 2]),
        (["Ashford", "Harbour"], [2, 0]),
    ]
    assert {game["colour"] for match in matches for game in match["games"]} == {None}
