"""Who has earned a title, and what the others lack."""

import pytest

from tests.players.test_refresh import refresh


def earned(office):
    found = office.read("title", "candidates")["candidates"]
    return {(one["id"], one["title"]): one["rating"] for one in found if one["complete"]}


def missing(office, title):
    (towards,) = (one for one in office.read("title", "progress", 1)["progress"] if one["title"] == title)
    return [condition["key"] for condition in towards["conditions"] if not condition["met"]]


def test_rating_titles_on_a_list(fide):
    players = {
        1: 2199,
        2: 2200,
        3: 2300,
        4: {"rating": 2100, "sex": "F"},
        5: {"rating": 2350, "title": "FM", "sex": "F"},
    }
    fide.open_with(
        "2025-01-01", players | {6: {"rating": 2300, "total_games": 29}, 7: {"rating": 2200, "total_games": 30}}
    )
    assert set(earned(fide)) == {(2, "CM"), (3, "FM"), (4, "WFM"), (7, "CM")}


def test_thirty_games_were_not_asked_before_july_2017(fide):
    fide.open_with("2017-06-01", {1: {"rating": 2300, "total_games": 9}})
    assert set(earned(fide)) == {(1, "FM")}


def test_a_rating_reached_in_mid_period_is_not_undone(fide):
    """With K 20, a win between equals gives 10. The loss takes it away again."""
    fide.open_with("2025-01-01", {1: 2290, 2: 2290, 3: 2289, 4: 2289})
    fide.play("PEAK", "2025-01-10", [(1, 2, 1), (2, 1, 1), (3, 4, 1), (4, 3, 1)])
    assert earned(fide)[1, "FM"] == "2300 after round 1 of PEAK, which the next list has yet to confirm"
    assert fide.publish("2025-02-01")[1]["rating"] == 2290
    assert {key: how for key, how in earned(fide).items() if key[1] == "FM"} == {
        (1, "FM"): "2300 after round 1 of PEAK"
    }
    fide.run("tournament", "decline", "PEAK", "--reason", "invented")
    assert (1, "FM") not in earned(fide)


def test_the_thirtieth_game_may_come_in_mid_period(fide):
    fide.open_with("2025-01-01", {1: {"rating": 2300, "total_games": 28}, 2: 2300})
    fide.play("OPEN", "2025-01-10", [(1, 2, 0.5), (2, 1, 0.5), (1, 2, 0)])
    assert earned(fide)[1, "FM"].startswith("2300 after round 2")


def test_once_fides_list_is_taken_national_ratings_earn_no_fide_title(fide):
    fide.open_with("2025-01-01", {1: 2350, 2: 1900})
    refresh(fide, "2025-01-01", (1, "Invented 1", "", "", 2150, ""), (2, "Invented 2", "", "", 2210, ""))
    assert earned(fide) == {(2, "CM"): "2210 on FIDE's list of 2025-01-01, if 30 games were rated by then"}


def test_national_titles_by_rating(fide):
    fide.open_with("2025-01-01", {1: 2000, 2: 1999, 3: {"rating": 1800, "sex": "F"}, 4: 1800})
    book = fide.folder / "ours.toml"
    amendment = 'extends = "current"\n[[titles]]\neffective = 2025-01-01\nnational_womens_titles = [["WNM", 1800]]\n'
    book.write_text(amendment + 'national_titles = [["FM", 2000]]')
    assert "FM is taken" in fide.refused("rules", "adopt", book)
    book.write_text(amendment + 'national_titles = [["NM", 2000]]')
    fide.run("rules", "adopt", book)
    assert set(earned(fide)) == {(1, "NM"), (3, "WNM")}
    fide.run("title", "award", 1, "NM")
    assert set(earned(fide)) == {(3, "WNM")}
    assert fide.read("player", "show", 1)["title"] is None  # lists print FIDE's titles alone


ALL = "--open-event --single-round-days"


@pytest.mark.parametrize(
    ("title", "norms", "lacks"),
    [
        ("GM", [f"2024 {ALL}", "2023", "2021"], []),
        ("IM", [f"2024 {ALL}", "2023", "2021"], []),  # GM norms serve for IM
        ("GM", [f"2024 {ALL}", "2023", "2021 --title IM"], ["games"]),
        ("GM", [f"2024 {ALL} --games 13", "2023 --games 13"], ["games"]),
        ("IM", [f"2024 {ALL}", "2024 --title IM", "2023"], ["games"]),  # one event counts once
        ("GM", [f"2024 {ALL}", "2023 --one-game-short", "2021"], []),
        ("GM", [f"2024 {ALL}", "2023 --one-game-short", "2021 --one-game-short"], ["games"]),
        ("GM", [f"{year} {ALL} --needs-exemption" for year in (2021, 2023, 2024)], ["federations"]),
        ("GM", ["2024 --open-event", "2023", "2021"], ["single_round_days"]),
        ("IM", ["2024 --open-event", "2023", "2021"], []),
        ("IM", ["2023", "2022", "2021"], ["open_event"]),
        ("IM", ["2023", "2022", "2021", "2020"], []),  # three are from before July 2022
    ],
)
def test_from_norms_to_a_title(fide, title, norms, lacks):
    fide.open_with("2025-01-01", {1: 2500})
    for year, *options in map(str.split, norms):
        dates = "--start", f"{year}-06-20", "--end", f"{year}-06-30"
        fide.run("norm", "record", 1, "--title", "GM", "--tournament", "Fjord Open", *dates, *options)
    assert missing(fide, title) == lacks


@pytest.mark.parametrize(("rating", "lacks"), [(2400, False), (2399, True)])
def test_the_rating_for_a_title_with_norms(fide, rating, lacks):
    fide.open_with("2025-01-01", {1: rating})
    assert ("rating" in missing(fide, "IM")) == lacks
    assert "does not show" in fide.run("title", "award", 1, "IM").stderr
