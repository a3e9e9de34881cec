"""Opening lists, and what is assumed where they are silent."""

from datetime import date

import pytest

from ledger.formats.rulebooks import shipped
from ledger.rating.opening import last_rated_assumed
from tests.rating.cast import Cast, column

SILENT = {"total_games": None}


def test_what_an_import_assumes_and_reports(office):
    cast = Cast()
    plain, marked, high = cast.player(2000, **SILENT), cast.player(2300, k=10, **SILENT), cast.player(2400, **SILENT)
    short, complete = cast.player(1800, k=25, **SILENT), cast.player(1800, k=25, **SILENT)
    under, at_floor = cast.player(1199), cast.player(1200)
    games = cast.scores(short, 10, 20, 1800) + cast.scores(complete, 10.5, 21, 1800)
    result = office.open_with("2009-07-01", cast.players)

    assert "3 players: established" in result.stdout
    assert "2 players: 9 games so far" in result.stdout
    assert "2 players: 2400 has been published" in result.stdout
    assert f"under the floor of 1200 will leave the first computed list: {under}." in result.stderr
    opening = office.listed("2009-07-01")
    assert column(opening, "k", plain, marked, high, short) == [15, 10, 10, 25]
    assert opening[under]["rating"] == 1199

    office.play("OPEN", "2009-07-10", games)
    listed = office.publish("2009-09-01")
    assert column(listed, "k", marked, short, complete) == [10, 25, 15]
    assert column(listed, "rating", under, at_floor) == [None, 1200]


def test_each_import_is_the_whole_list_and_the_latest_goes_on(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000, 4: 2410})
    office.open_with("2009-09-01", {1: 2100, 2: 1900, 4: 2390})
    assert "import-out-of-order" in office.refusal(
        "list", "import", office.list_file({1: 2000}), "--date", "2009-05-01"
    )
    office.play("AUGUST", "2009-08-28", [(1, 2, 1), (1, 3, 1)])
    office.register("JUNE", "2009-06-30")
    early = office.refused("results", "submit", "JUNE", office.games([(1, 2, 1)]), "--rate", "--on", "2009-07-01")
    assert "began before the earliest standard list" in early

    listed = office.publish("2009-11-01")
    assert column(listed, "rating", 1, 2, 3) == [2115, 1893, None]  # from July's ratings, added to September's
    assert listed[4]["k"] == 10
    late = office.refused("list", "import", office.list_file({1: 2000}), "--date", "2010-01-01")
    assert "before the first computed list" in late


def test_a_newcomers_k_does_not_erase_an_earlier_2400(office):
    office.open_with("2008-10-01", {1: {"rating": 2410, "k": 25, "total_games": 20}})
    office.open_with("2009-01-01", {1: {"rating": 2390, "k": 25, "total_games": 29}, 2: 2390})
    office.play("OPEN", "2009-02-10", [(1, 2, 0.5)])
    assert office.publish("2009-04-01")[1]["k"] == 10


def test_a_juniors_k_of_20_means_that_2300_was_published(fide):
    junior = {"rating": 2250, "birth_year": 2010}
    fide.open_with("2025-01-01", {1: junior | {"k": 20}, 2: junior | {"k": 40}, 3: junior})
    assert column(fide.publish("2025-02-01"), "k", 1, 2, 3) == [20, 40, 40]


def test_a_newcomers_games_so_far_are_pooled_with_new_ones(tmp_path):
    cast = Cast()
    newcomer = cast.player(newcomer_games=6, newcomer_score=3.5, newcomer_average=1700)
    games = cast.scores(newcomer, 1.5, 3, 2000)
    office = cast.opens(tmp_path, "2009-07-01")
    office.play("OPEN", "2009-07-10", games)
    assert office.publish("2009-09-01")[newcomer]["rating"] == 1813  # 5 of 9 against 1800


@pytest.mark.parametrize(
    ("last_game", "last_rated"),
    [
        (None, date(2025, 6, 1)),
        (date(2025, 1, 31), date(2025, 2, 1)),
        (date(2025, 6, 20), date(2025, 6, 1)),
        (date.max, date(2025, 6, 1)),
        (date(2019, 3, 5), date(2024, 7, 1)),  # the file calls the player active, and so does the opening list
    ],
)
def test_the_year_without_games_runs_from_the_last_game_where_the_file_gives_it(last_game, last_rated):
    assert last_rated_assumed(shipped("fide").standard[-1], date(2025, 6, 1), last_game) == last_rated
