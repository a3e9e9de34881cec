"""Newcomers in Swisses under the default book."""

import pytest

from tests.rating.cast import Cast, column, publish_due, publish_next

OLD, NEW = ("2009-01-01", "2009-02-10"), ("2009-07-01", "2009-07-10")


@pytest.mark.parametrize(("era", "floor"), [(OLD, 1401), (NEW, 1200)])
def test_which_results_count(tmp_path, era, floor):
    cast = Cast()
    # Two results each, as points, games and the opponents' rating; then the first rating.
    cases = {
        "nine games": ((1.5, 3, 1800), (3, 6, 1800), 1800),
        "eight games": ((1.5, 3, 1800), (2.5, 5, 1800), None),
        "two opponents first": ((2, 2, 2200), (4.5, 9, 1800), 1800),
        "two opponents later": ((4.5, 9, 1800), (2, 2, 2200), 1800),
        "half a point first": ((0.5, 3, 2200), (4.5, 9, 1800), 1800),
        "half a point later": ((4.5, 9, 1800), (0.5, 3, 2200), 1800),
        "one point": ((1, 3, 1800), (2, 6, 1800), 1800 - 125),
        "first at the floor": ((1, 3, floor + 125), (2, 6, floor + 125), floor),
        "first under the floor": ((1, 3, floor + 124), (3, 9, 1800), 1800 - 125),
        "later under the floor": ((2, 6, floor + 225), (1, 3, floor + 75), floor + 50),
        "together under the floor": ((2, 6, floor + 125), (1, 3, floor + 122), None),
    }
    ids = {name: cast.player() for name in cases}
    events = [[game for name, case in cases.items() for game in cast.scores(ids[name], *case[n])] for n in (0, 1)]
    office = cast.opens(tmp_path, era[0])
    office.play("A", era[1], events[0])
    office.play("B", era[1], events[1], "--system", "team")
    listed = publish_next(office)

    assert {name: listed.get(id, {}).get("rating") for name, id in ids.items()} == {n: c[2] for n, c in cases.items()}
    assert office.entrants("A")[ids["half a point first"]]["first_rating"] == 2200 - 273  # shown, though dropped
    assert {row["games"] for id, row in listed.items() if id not in ids.values()} == {0}


def test_ru_for_an_event(tmp_path):
    cast = Cast()
    rounded_twice, eighth, perfect, mixed, repeats = (cast.player() for _ in range(5))
    games = cast.meets(rounded_twice, [1800, 1800, 1801, 1801], [1, 1, 0.5, 0])
    games += cast.scores(eighth, 1, 8, 1800) + cast.scores(perfect, 9, 9, 1800)
    games += cast.meets(mixed, [1800, 1800, 1800, None, 2400], [1, 0.5, 0, 1, "+-"])
    games += cast.meets(repeats, [1800, 1800], [0.5, 0.5]) * 5
    office = cast.opens(tmp_path, NEW[0])
    office.play("OPEN", NEW[1], games)
    entrants = office.entrants("OPEN")

    assert entrants[rounded_twice]["first_rating"] == 1814  # 1800.5 is 1801, and 1813.5 is 1814
    assert entrants[eighth]["first_rating"] == 1800 - 322  # 0.125 is 0.13
    assert entrants[perfect]["first_rating"] == 1913  # nine half points
    assert (entrants[mixed]["first_rating"], entrants[mixed]["games"]) == (1800, 3)
    assert column(publish_next(office), "rating", perfect, repeats) == [1913, None]  # ten games, but two opponents


def test_the_list_date_picks_how_events_are_combined(tmp_path):
    cast = Cast()
    player = cast.player()
    events = cast.scores(player, 1, 4, 2000), cast.scores(player, 4, 5, 2000)
    office = cast.opens(tmp_path, "2009-04-01")
    office.play("A", "2009-05-01", events[0])
    office.play("B", "2009-06-01", events[1])
    # 5 of 9 as one event. The mean of 1807 and 2038 would be 1935.
    assert office.publish("2009-07-01")[player]["rating"] == 2013


@pytest.mark.parametrize("year", [2007, 2010])
def test_a_result_lapses_after_two_years(tmp_path, year):
    cast = Cast()
    lapsed, kept = cast.player(), cast.player()
    first = {player: cast.scores(player, 2, 4, 1800) for player in (lapsed, kept)}
    later = cast.scores(lapsed, 2.5, 5, 1800) + cast.scores(kept, 2.5, 5, 1800)
    office = cast.opens(tmp_path, f"{year - 1}-11-01")
    office.play("EVE", f"{year - 1}-12-31", first[lapsed])
    office.play("DAY", f"{year}-01-01", first[kept])
    office.play("LATER", f"{year + 1}-12-01", later)
    assert column(publish_due(office, f"{year + 2}-01-01"), "rating", lapsed, kept) == [None, 1800]


def test_the_thirty_games_include_those_behind_the_first_rating(tmp_path):
    cast = Cast()
    short, complete = cast.player(), cast.player()
    first = cast.scores(short, 4.5, 9, 1800) + cast.scores(complete, 4.5, 9, 1800)
    more = cast.scores(short, 10, 20, 1800) + cast.scores(complete, 10.5, 21, 1800)
    office = cast.opens(tmp_path, NEW[0])
    office.play("FIRST", "2009-07-10", first)
    office.play("MORE", "2009-09-10", more)
    assert column(publish_due(office, "2009-11-01"), "k", short, complete) == [25, 15]


@pytest.mark.parametrize(("era", "late"), [(OLD, "2009-04-02"), (NEW, "2009-09-02")])
def test_a_first_rating_while_an_event_is_pending(tmp_path, era, late):
    cast = Cast()
    newcomer, opponent = cast.player(), cast.player(1900)
    first = cast.scores(newcomer, 4.5, 9, 1800)
    office = cast.opens(tmp_path, era[0])
    office.play("FIRST", era[1], first)
    assert publish_next(office)[newcomer]["rating"] == 1800

    office.play("PENDING", era[1], [(newcomer, opponent, 1)], received=late)
    listed = publish_next(office)
    assert column(listed, "rating", newcomer, opponent) == [1816, 1900]  # 25 x 0.64, and nothing for the opponent
    assert column(listed, "games", newcomer, opponent) == [1, 0]
