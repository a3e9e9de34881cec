"""The changes in the book `fide`, each on both sides of its date. Those of K and the gap: test_twenty_years.py."""

import pytest

from tests.rating.cast import Cast, column, publish_due, publish_next
from tests.support.office import shift


def test_juniors(tmp_path):
    cast = Cast()
    players = [
        cast.player(2299, birth_year=2000),
        cast.player(2300, birth_year=2000),
        cast.player(2400, birth_year=2000, total_games=10),
        cast.player(2300, birth_year=2000, total_games=10),
        cast.player(2000, birth_year=1996),
        cast.player(2000, birth_year=1995),
        cast.player(2000, birth_year=None),
    ]
    games = [game for player in players for game in cast.meets(player, [cast.players[player]["rating"]], [0.5])]
    fall = cast.meets(players[1], [2300], [0])
    office = cast.opens(tmp_path, "2014-06-01", "fide")
    office.play("FALL", "2014-08-10", fall)
    wanted = {
        "2014-06-30": [15, 15, 10, 30, 15, 15, 15],
        "2014-07-01": [40, 20, 10, 40, 40, 20, 20],
        "2014-12-31": [40, 20, 10, 40, 40, 20, 20],
        "2015-01-01": [40, 20, 10, 40, 20, 20, 20],
    }
    for start in wanted:
        office.play(start, start, games)
    listed = publish_due(office, "2015-02-01")
    assert {start: column(office.entrants(start), "k", *players) for start in wanted} == wanted
    assert (listed[players[1]]["rating"], listed[players[1]]["k"]) == (2290, 20)


def test_k_times_the_games_of_the_whole_period(tmp_path):
    cast = Cast()
    before, after = cast.player(2000, total_games=10), cast.player(2000, total_games=10)
    june, july = cast.scores(before, 18, 18, 2000), [cast.scores(after, 9, 9, 2000) for _ in range(2)]
    office = cast.opens(tmp_path, "2017-06-01", "fide")
    office.play("JUNE", "2017-06-30", june)
    office.play("A", "2017-07-01", july[0])
    office.play("B", "2017-07-15", july[1])
    assert office.entrants("A")[after]["k"] == 38
    assert column(publish_due(office, "2017-08-01"), "change", before, after) == [40 * 9, 38 * 9]


def test_a_negative_half_goes_down_from_november_2018(tmp_path):
    cast = Cast()
    pairs = [(cast.player(2600), cast.player(2410)) for _ in range(2)]  # a draw is worth 10 x 0.25
    office = cast.opens(tmp_path, "2018-09-01", "fide")
    for pair, start, changes in zip(pairs, ("2018-09-10", "2018-09-30"), ([-2, 3], [-3, 3]), strict=True):
        office.play(start, start, [(*pair, 0.5)])
        assert column(publish_next(office), "change", *pair) == changes


@pytest.mark.parametrize(("day", "ratings"), [("2012-03-01", [1200, 1199]), ("2012-05-01", [1000, 999])])
def test_the_floor_falls_to_1000_in_july_2012(fide, day, ratings):
    fide.open_with(day, dict(enumerate(ratings, 1)))
    assert column(publish_next(fide), "rating", 1, 2) == [ratings[0], None]


def test_the_compression_happens_once_and_after_the_games(tmp_path):
    cast = Cast()
    winner, crosses, high, sinks, low = (cast.player(rating) for rating in (1500, 1995, 2000, 1005, 1000))
    straddles, entrant, waiting, short = cast.player(1500), cast.player(), cast.player(), cast.player()
    february = cast.meets(winner, [1500], [1]) + cast.meets(crosses, [1995], [1]) + cast.meets(sinks, [1005], [0])
    february += cast.scores(entrant, 2.5, 5, 1520) + cast.scores(waiting, 1, 2, 1500) + cast.scores(short, 2.5, 5, 1238)
    late = cast.meets(straddles, [1900], [1])
    march = cast.meets(low, [1000], [0]) + cast.scores(waiting, 1.5, 3, 1500)
    office = cast.opens(tmp_path, "2024-01-01", "fide")
    office.play("FEB", "2024-02-10", february)
    office.play("LATE", "2024-02-29", late)
    office.play("MAR", "2024-03-10", march)
    april = publish_due(office, "2024-04-01")
    before, listed = office.listed("2024-02-01"), office.listed("2024-03-01")

    assert column(before, "rating", winner, low) == [1500, 1000]
    assert [listed[winner][key] for key in ("rating", "change", "adjustment")] == [1706, 10, 196]
    assert column(listed, "rating", crosses, high, sinks, low) == [2005, 2000, None, 1400]
    assert listed[entrant]["rating"] == 1760  # (7600 + 3600) / 7 = 1600, then compressed
    assert short not in listed  # (6190 + 3600) / 7 = 1399 misses the floor before any compression
    assert column(april, "rating", winner, low) == [1706, None]  # 1390 is under the new floor
    assert april[straddles]["rating"] == 1700 + 18  # from February's gap of 400: 20 x 0.92
    assert april[waiting]["rating"] == 1671  # (2 x 1500 + 3 x 1700 + 3600) / 7


@pytest.mark.parametrize(
    ("eve", "day", "first", "second", "before", "after"),
    [
        # A later Swiss with two rated opponents.
        ("2011-06-30", "2011-07-01", (3.5, 7, 1800), (1, 2, 1800), None, 1800),
        # A first Swiss with two opponents and half a point, under the floor. Without it, four games are too few.
        ("2014-06-30", "2014-07-01", (0.5, 2, 1100), (2, 4, 1400), None, 1300 - 57),
        # A first Swiss without a point is dropped in every edition, and a later one is not.
        ("2021-12-31", "2022-01-01", (0, 3, 1800), (2.5, 5, 1800), 1800, 1800),
        ("2021-12-31", "2022-01-01", (2, 2, 1800), (0, 3, 1800), 1800 - 72, 1800 - 72),
    ],
)
def test_the_start_date_picks_which_results_count(tmp_path, eve, day, first, second, before, after):
    cast = Cast()
    players = {eve: cast.player(), day: cast.player()}
    events = {start: (cast.scores(id, *first), cast.scores(id, *second)) for start, id in players.items()}
    office = cast.opens(tmp_path, eve[:8] + "01", "fide")
    later_end = shift(day, 5)
    for start, (one, other) in events.items():
        office.play(f"A{start}", start, one)
        office.play(f"B{start}", start, other, end=later_end)
    listed = publish_due(office, shift(day, 62)[:8] + "01")
    assert column(listed, "rating", *players.values()) == [before, after]


@pytest.mark.parametrize(
    ("start", "wanted"),
    [
        ("2009-02-10", [None, None, 1813, None]),
        ("2011-03-10", [None, None, 1813, 1634]),
        ("2011-05-10", [None, None, 1815, 1634]),
        ("2014-05-10", [None, None, 1815, 1634]),
        ("2014-06-10", [None, 1820, 1820, 1634]),
        ("2024-01-10", [None, 1820, 1820, 1634]),
        ("2024-03-10", [None, 1850, 1836, 1667]),
    ],
)
def test_the_list_date_picks_the_games_needed_and_the_formula(tmp_path, start, wanted):
    cast = Cast()
    four, five, nine, blank = (cast.player() for _ in range(4))
    games = cast.scores(four, 2, 4, 1800) + cast.scores(five, 3, 5, 1800) + cast.scores(nine, 5, 9, 1800)
    games += cast.scores(blank, 2.5, 6, 1800)
    later = cast.scores(blank, 0, 3, 1800)  # the handbook of July 2009 asks no point of a later Swiss
    office = cast.opens(tmp_path, start[:8] + "01", "fide")
    office.play("A", start, games)
    office.play("B", start, later)
    assert column(publish_next(office), "rating", four, five, nine, blank) == wanted


def test_results_lapse_after_26_months(tmp_path):
    cast = Cast()
    lapsed, kept = cast.player(), cast.player()
    first = {player: cast.scores(player, 1, 2, 1800) for player in (lapsed, kept)}
    later = cast.scores(lapsed, 1.5, 3, 1800) + cast.scores(kept, 1.5, 3, 1800)
    office = cast.opens(tmp_path, "2014-12-01", "fide")
    office.play("EVE", "2014-12-31", first[lapsed])
    office.play("DAY", "2015-01-01", first[kept])
    office.play("LATER", "2017-02-10", later)
    assert column(publish_due(office, "2017-03-01"), "rating", lapsed, kept) == [None, 1800]


def test_matches(fide):
    fide.open_with("2025-01-01", {1: 2000, 2: 2000, 3: None})
    four = [(1, 2, 1), (2, 1, 0), (1, 2, 0.5), (2, 1, 1)]
    for code, games, options, counted in [
        ("WON", four, ["--match-games", 4], (3, 10 + 10)),
        ("LEVEL", [*four[:2], (1, 2, 0), (2, 1, 1)], [], (4, 0)),
        ("LONGER", four, ["--match-games", 6], (4, 10)),
        ("WAIVED", four, ["--whole-match"], (4, 10)),
        ("FORFEIT", [(1, 2, "+-"), *four[1:]], ["--match-games", 4], (2, 10)),
    ]:
        fide.play(code, "2025-01-10", games, "--system", "match", *options)
        entrant = fide.entrants(code)[1]
        assert (entrant["games"], entrant["change"]) == counted, code
    fide.play("UNRATED", "2025-01-10", [(1, 3, 0.5)] * 6, "--system", "match")
    assert 3 not in fide.publish("2025-02-01")


@pytest.mark.parametrize(("start", "change"), [("2021-12-10", -3.2), ("2022-01-10", -1.6), ("2024-02-10", -1.6)])
def test_the_lower_players_gap_counts_in_full_from_2022_to_february_2024(tmp_path, start, change):
    cast = Cast()
    outsider = cast.player(1242, total_games=10)
    games = cast.meets(outsider, [1750], [0])
    office = cast.opens(tmp_path, start[:8] + "01", "fide")
    office.play("GAP", start, games)
    assert office.entrants("GAP")[outsider]["change"] == change
