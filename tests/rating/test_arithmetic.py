"""Each rule of FIDE's arithmetic alone, without a ledger. The figures are worked by hand from the regulations."""

from datetime import date

import pytest

from ledger.formats.rulebooks import shipped
from ledger.rating.adjustments import compressed, is_below_floor
from ledger.rating.conversion import difference, expected_score
from ledger.rating.fide import elo, first_rating
from ledger.rating.values import NewcomerResult, RatingState


def rules(day):
    return shipped("fide").in_force("standard", date.fromisoformat(day))


def result(edition, points, games, against, end=date(2024, 6, 1)):
    """A newcomer's Swiss against different opponents of one rating."""
    score, total = round(100 * points), games * against
    ru = first_rating.ru(edition, games, score, total)
    return NewcomerResult("OPEN", end, games, score, total, ru, opponents=tuple(range(games)))


@pytest.mark.parametrize(
    ("gap", "hundredths"),
    [(0, 50), (3, 50), (4, 51), (197, 75), (198, 76), (391, 91), (392, 92), (735, 99), (736, 100)],
)
def test_the_expected_score_at_the_edges_of_bands(gap, hundredths):
    tables = rules("2024-03-01").tables
    assert (expected_score(tables, gap), expected_score(tables, -gap)) == (hundredths, 100 - hundredths)


@pytest.mark.parametrize(("points", "games", "dp"), [(0, 5, -800), (1, 8, -322), (1, 3, -125), (2, 4, 0), (3, 4, 193)])
def test_the_difference_for_a_score(points, games, dp):
    assert difference(rules("2024-03-01").tables, 100 * points, games) == dp


@pytest.mark.parametrize(
    ("day", "rating", "counted"),
    [
        ("2009-06-30", 2000, [300, 350, 350, -350]),
        ("2009-07-01", 2000, [300, 400, 400, -400]),
        ("2022-01-01", 2000, [300, 450, 400, -500]),
        ("2024-03-01", 2650, [300, 400, 400, -400]),
        ("2025-10-01", 2649, [300, 400, 400, -400]),
        ("2025-10-01", 2650, [300, 450, 600, -500]),
    ],
)
def test_which_gaps_are_limited(day, rating, counted):
    assert elo.counted_gaps(rules(day), rating, [300, 450, 600, -500]) == counted


@pytest.mark.parametrize(
    ("day", "peak", "games", "born", "k"),
    [
        ("2009-07-01", 2000, 29, 1970, 25),
        ("2009-07-01", 2399, 30, 1970, 15),
        ("2009-07-01", 2400, 30, 1970, 10),
        ("2011-07-01", 2000, 29, 1970, 30),
        ("2014-06-30", 2000, 30, 2000, 15),
        ("2014-07-01", 2000, 29, 1970, 40),
        ("2014-07-01", 2299, 30, 1996, 40),
        ("2014-07-01", 2300, 30, 1996, 20),
        ("2014-07-01", 2299, 30, 1995, 20),
        ("2014-07-01", 2299, 30, None, 20),
    ],
)
def test_the_development_coefficient(day, peak, games, born, k):
    edition, player = rules(day), RatingState(rating=1900, total_games=games, peak=peak)
    assert elo.k_factor(edition, elo.k_rule(edition, player, born, year=int(day[:4]))) == k


@pytest.mark.parametrize(
    ("day", "k", "games", "limited"),
    [("2017-06-30", 40, 18, 40), ("2017-07-01", 40, 18, 38), ("2017-07-01", 20, 35, 20), ("2017-07-01", 20, 36, 19)],
)
def test_the_product_of_k_and_games_stays_within_700(day, k, games, limited):
    assert elo.limited_k(rules(day), k, games) == limited


@pytest.mark.parametrize(
    ("day", "points", "games", "against", "ru"),
    [
        ("2009-07-01", 4.5, 9, 1800, 1800),
        ("2009-07-01", 5, 9, 1800, 1813),  # 12.5 for the half point
        ("2009-07-01", 3, 9, 1800, 1675),  # 0.33 is -125
        ("2014-07-01", 4, 5, 1800, 1860),  # 20 for each of three half points
        ("2024-03-01", 3, 6, 1600, 1650),  # two draws against 1800 are added
        ("2024-03-01", 5, 6, 1600, 1843),  # 6 of 8 is 193
        ("2024-03-01", 6, 6, 2400, 2200),  # the ceiling
    ],
)
def test_the_rating_that_a_score_stands_for(day, points, games, against, ru):
    assert result(rules(day), points, games, against).ru == ru


@pytest.mark.parametrize(
    ("day", "games", "against", "rating"),
    [
        ("2009-07-01", 8, 1800, None),
        ("2009-07-01", 9, 1200, 1200),
        ("2009-07-01", 9, 1199, None),
        ("2024-03-01", 4, 1800, None),
        ("2024-03-01", 5, 1240, 1400),  # (6200 + 3600) / 7
        ("2024-03-01", 5, 1238, None),
    ],
)
def test_half_the_points_give_a_rating_with_enough_games_and_from_the_floor(day, games, against, rating):
    edition = rules(day)
    assert first_rating.first_rating(edition, [result(edition, games / 2, games, against)]) == rating


@pytest.mark.parametrize(("end", "lapsed"), [(date(2024, 3, 31), True), (date(2024, 4, 1), False)])
def test_a_result_is_kept_for_26_months(end, lapsed):
    edition = rules("2026-06-01")
    assert first_rating.has_lapsed(edition, result(edition, 1, 2, 1800, end), date(2026, 6, 1)) is lapsed


@pytest.mark.parametrize(("before", "after"), [(1000, 1400), (1501, 1701), (1999, 1999), (2000, 2000), (2300, 2300)])
def test_two_fifths_of_the_shortfall_under_2000_are_added(before, after):
    assert compressed(rules("2024-03-01"), RatingState(before)).rating == after


@pytest.mark.parametrize(("day", "floor"), [("2009-07-01", 1200), ("2012-07-01", 1000), ("2024-03-01", 1400)])
def test_the_lowest_rating_that_is_listed(day, floor):
    assert [is_below_floor(rules(day), RatingState(rating)) for rating in (floor - 1, floor)] == [True, False]
