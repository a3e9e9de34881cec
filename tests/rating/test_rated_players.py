"""Rated players under the two editions of the default book. Expectations are read from FIDE's table by eye."""

from fractions import Fraction

import pytest

from ledger.rating.rounding import half_up, rounded
from tests.rating.cast import Cast, column, publish_due, publish_next

# The opening list and a start, for a period that lies wholly under one edition.
OLD, NEW = ("2009-01-01", "2009-02-10"), ("2009-07-01", "2009-07-10")


def test_the_start_date_picks_the_gap_limit_and_k(tmp_path):
    cast = Cast()
    high, low = cast.player(2300), cast.player(1700)
    gaps = [344, 345, 357, 358, 391, 392, 411, 412, 800]
    ladder = [cast.player(1500 + gap) for gap in gaps]
    ks = [
        cast.player(2000, total_games=29),
        cast.player(2000, total_games=30),
        cast.player(2399),
        cast.player(2400, total_games=30),
        cast.player(2400, total_games=29),
    ]
    games = [(high, low, 1), *(game for player in ladder + ks for game in cast.meets(player, [1500], [1]))]
    office = cast.opens(tmp_path, "2009-04-01")
    office.play("JUNE", "2009-06-30", games, end="2009-07-05")
    office.play("JULY", "2009-07-01", games, end="2009-07-05")
    june, july = office.entrants("JUNE"), office.entrants("JULY")

    assert column(june, "expected", *ladder) == [0.88] + [0.89] * 8
    assert column(july, "expected", *ladder) == [0.88, 0.89, 0.89, 0.90, 0.91] + [0.92] * 4
    assert column(june, "expected", high, low) == [0.89, 0.11]
    assert column(july, "expected", high, low) == [0.92, 0.08]
    assert column(june, "k", *ks) == [25, 15, 15, 10, 25]
    assert column(july, "k", *ks) == [25, 15, 15, 10, 10]
    # One list rates both, each by its own rules: 15 x (0.11 + 0.08) = 2.85.
    assert column(publish_due(office, "2009-09-01"), "rating", high, low) == [2303, 1697]


@pytest.mark.parametrize(("era", "late", "ks"), [(OLD, "2009-04-02", [10, 15]), (NEW, "2009-09-02", [15, 25])])
def test_k_is_read_from_the_latest_list_and_later_from_that_of_the_start(tmp_path, era, late, ks):
    cast = Cast()
    riser, learner = cast.player(2395), cast.player(2000, total_games=29)
    games = cast.meets(riser, [2395], [1]) + cast.meets(learner, [2000], [1])
    office = cast.opens(tmp_path, era[0])
    office.play("PROMPT", era[1], games)
    listed = publish_next(office)
    assert column(listed, "rating", riser, learner) == [2403, 2013]
    assert column(listed, "k", riser, learner) == [10, 15]

    office.play("LATE", era[1], games, received=late)
    entrants = office.entrants("LATE")
    assert column(entrants, "k", riser, learner) == ks
    assert column(entrants, "rating", riser, learner) == [2395, 2000]


def test_k_of_10_needs_a_published_2400_and_outlasts_a_fall(tmp_path):
    cast = Cast()
    fallen, passing = cast.player(2400), cast.player(2395)
    up, down = cast.meets(passing, [2395], [1]), cast.meets(passing, [2395], [0]) + cast.meets(fallen, [2400], [0])
    office = cast.opens(tmp_path, NEW[0])
    office.play("UP", "2009-07-10", up)
    office.play("DOWN", "2009-07-20", down)
    listed = publish_next(office)
    assert column(listed, "rating", fallen, passing) == [2395, 2395]
    assert column(listed, "k", fallen, passing) == [10, 15]


@pytest.mark.parametrize(("era", "floor"), [(OLD, 1401), (NEW, 1200)])
def test_rounding_the_floor_forfeits_and_unrated_opponents(tmp_path, era, floor):
    cast = Cast()
    up, down, twice = cast.player(2000), cast.player(2000), cast.player(2000)
    stays, leaves = cast.player(floor + 7), cast.player(floor + 6)
    idle = cast.player(1800)
    first = [(up, down, 1), *cast.meets(twice, [2000], [1])]
    first += cast.meets(stays, [floor + 7], [0]) + cast.meets(leaves, [floor + 6], [0])
    first += cast.meets(idle, [1800, 1800, 1800, None], ["+-", "-+", "--", 0])
    second = cast.meets(twice, [2000], [1])
    office = cast.opens(tmp_path, era[0])
    office.play("FIRST", era[1], first)
    office.play("SECOND", era[1], second)
    listed = publish_next(office)

    assert column(listed, "change", up, down) == [8, -7]  # 7.5 either way
    assert listed[twice]["change"] == 15  # not 8 + 8
    assert column(listed, "rating", stays, leaves) == [floor, None]
    assert (listed[idle]["rating"], listed[idle]["games"]) == (1800, 0)


def test_the_list_date_picks_the_floor(tmp_path):
    cast = Cast()
    player = cast.player(1401)
    games = cast.meets(player, [1401], [0])
    office = cast.opens(tmp_path, "2009-04-01")
    office.play("JUNE", "2009-06-10", games)
    assert office.publish("2009-07-01")[player]["rating"] == 1394


def test_a_player_who_falls_below_the_floor_starts_again(tmp_path):
    cast = Cast()
    fallen, opponent = cast.player(1200, k=10), cast.player(1200)
    loss, comeback = cast.meets(fallen, [1200], [0]), cast.scores(fallen, 4.5, 9, 1500)
    office = cast.opens(tmp_path, NEW[0])
    office.play("LOSS", "2009-07-10", loss)
    office.play("PENDING", "2009-08-28", [(opponent, fallen, 1)])
    assert fallen not in office.publish("2009-09-01")

    office.play("COMEBACK", "2009-09-10", comeback)
    listed = office.publish("2009-11-01")
    assert listed[opponent]["rating"] == 1208
    # Neither the pending loss, nor the 100 games, nor the K of 10 is held against the new rating.
    assert (listed[fallen]["rating"], listed[fallen]["k"], listed[fallen]["games"]) == (1500, 25, 9)

    office.play("FORGOTTEN", "2009-07-20", [(opponent, fallen, 1)], received="2009-11-10")
    assert column(office.publish("2010-01-01"), "rating", opponent, fallen) == [1216, 1500]


@pytest.mark.parametrize("year", [2007, 2010])
def test_a_year_without_a_game_makes_a_player_inactive(tmp_path, year):
    cast = Cast()
    idle, once, forfeits = cast.player(2200), cast.player(2100), cast.player(2000)
    games = cast.meets(once, [2100], [0.5]) + cast.meets(forfeits, [2000], ["+-"])
    office = cast.opens(tmp_path, f"{year}-01-01")
    office.play("JUNE", f"{year}-06-01", games)
    office.play("RETURN", f"{year + 1}-06-01", [(idle, forfeits, 0.5)])
    office.run("list", "publish", "--due", "--on", f"{year + 1}-07-01")
    lists = office.listed(f"{year}-{10 if year == 2007 else 11}-01"), office.listed(f"{year + 1}-01-01")

    assert column(lists[0], "status", idle, once, forfeits) == ["active"] * 3
    assert column(lists[1], "status", idle, once, forfeits) == ["inactive", "active", "inactive"]
    assert (lists[1][idle]["rating"], lists[1][idle]["rank"], lists[1][once]["rank"]) == (2200, None, 1)
    july = office.listed(f"{year + 1}-07-01")
    assert column(july, "status", idle, once) == ["active", "inactive"]
    assert july[idle]["rating"] == 2196  # 15 x (0.5 - 0.76), from the rating that was kept


@pytest.mark.parametrize(
    ("hundredths", "up", "away"), [(250, 3, 3), (249, 2, 2), (50, 1, 1), (-50, 0, -1), (-249, -2, -2), (-250, -2, -3)]
)
def test_the_two_ways_to_round(hundredths, up, away):
    assert rounded("half-up", hundredths, 100) == half_up(Fraction(hundredths, 100)) == up
    assert rounded("half-away-from-zero", hundredths, 100) == away
