"""Each check on its own. Every player is invented."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations
from math import exp, pi, sqrt

import pytest

from ledger.screening import chances
from ledger.screening.duplicates import duplicates
from ledger.screening.groups import closed_groups
from ledger.screening.scores import unlikely_scores
from ledger.screening.values import Meeting, People, ScreenedEvent
from ledger.screening.whereabouts import days_present, two_places

DAY = date(2010, 5, 8)
NOBODY = People()


def record(code, games, day=0, days=1, ratings=(), **details):
    """`games` are (round, one, other, the first one's half points). Everyone is rated 1800 unless told otherwise."""
    rating, own = defaultdict(lambda: 1800, ratings), defaultdict(list)
    for number, one, other, half_points in games:
        own[one].append(Meeting(number, other, half_points, rating[one], rating[other]))
        own[other].append(Meeting(number, one, 2 - half_points, rating[other], rating[one]))
    start = DAY + timedelta(day)
    return replace(
        ScreenedEvent(code, "standard", "rated", start, start + timedelta(days - 1), games=dict(own)), **details
    )


def all_play_all(players, result=lambda one, other: (one + other) % 3):
    return [(n, one, other, result(one, other)) for n, (one, other) in enumerate(combinations(players, 2), 1)]


def sweep(games, half_points=2, first_opponent=2):
    return [(n + 1, 1, first_opponent + n, half_points) for n in range(games)]


def test_the_chance_of_a_clean_sweep_agrees_with_a_fine_integral():
    def density(offset):
        expected = 1 / (1 + 10 ** ((300 - offset) / 480))
        win = expected - 0.4 * expected * (1 - expected)
        return win**6 * exp(-((offset / 90) ** 2) / 2) / (90 * sqrt(2 * pi))

    run = chances.run(1, record("A", sweep(6), ratings={1: 1500}).games[1], NOBODY)
    assert (run.high, run.chance) == (True, pytest.approx(sum(map(density, range(-900, 900))), rel=1e-3))


def test_a_sweep_is_flagged_for_an_adult_but_not_for_a_junior():
    event = record("A", sweep(7), ratings={1: 1550})
    [flag] = unlikely_scores(event, NOBODY)
    assert flag.players == [1] and "7/7" in flag.summary and len(flag.evidence) == 7
    assert not list(unlikely_scores(event, People(unsettled=frozenset({1}))))


def test_a_collapse_is_flagged_but_not_one_upset_or_an_unrated_players_score():
    [flag] = unlikely_scores(record("A", sweep(6, 0), ratings={1: 2250}), NOBODY)
    assert "so low" in flag.summary
    assert not list(unlikely_scores(record("A", sweep(1, 0), ratings={1: 3400}), NOBODY))
    assert not list(unlikely_scores(record("A", sweep(9), ratings={1: None}), NOBODY))


def test_a_copy_is_found_whatever_its_rounds_and_with_a_result_changed():
    games = all_play_all(range(1, 8))
    copy = [(50 - n, other, one, 2 - points) for n, one, other, points in games]
    copy[0] = (*copy[0][:3], (copy[0][3] + 1) % 3)
    [flag] = duplicates(record("B", copy, 30), [record("A", games)], NOBODY)
    assert (flag.tournaments, len(flag.evidence)) == (["A"], 20)
    assert flag.chance == pytest.approx(22 / 2**21)  # 20 or 21 heads in 21 tosses


def test_the_same_players_meeting_again_are_no_copy():
    earlier = record("A", all_play_all(range(1, 8)))
    assert not list(duplicates(record("B", all_play_all(range(1, 8), lambda a, b: a * b % 3), 30), [earlier], NOBODY))
    ladder = {id: 2900 - 300 * id for id in range(1, 7)}
    by_rating = record("A", all_play_all(ladder, lambda a, b: 2), ratings=ladder)
    assert not list(duplicates(replace(by_rating, code="B", end=DAY + timedelta(1)), [by_rating], NOBODY))


def test_a_short_report_is_a_copy_only_on_the_same_days():
    games = all_play_all(range(1, 4))
    assert [flag.chance for flag in duplicates(record("B", games), [record("A", games)], NOBODY)] == [None]
    assert not list(duplicates(record("B", games, 7), [record("A", games)], NOBODY))


def test_solvers_scores_are_a_copy_unless_they_are_zeros():
    event = record("A", [], scores={id: Decimal(id) for id in range(1, 6)})
    assert [flag.players for flag in duplicates(event, [replace(event, code="B")], NOBODY)] == [[1, 2, 3, 4, 5]]
    zeros = replace(event, scores=dict.fromkeys(range(1, 6), Decimal(0)))
    assert not list(duplicates(zeros, [zeros], NOBODY))


@pytest.mark.parametrize(
    ("there", "excuse"),
    [
        ({"place": "Fernlake"}, None),
        ({}, None),
        ({"place": "Town Hall, Ballyquill"}, "same place"),
        ({"pool": "blitz", "place": "Fernlake"}, "time for both"),
        ({"days": 150, "round_dates": {1: DAY, 2: DAY + timedelta(149)}}, "spread over many days"),
    ],
)
def test_two_places_and_their_excuses(there, excuse):
    here = record("A", sweep(2), place="Ballyquill")
    [found] = two_places(here, [record("B", sweep(2, first_opponent=10), **there)], NOBODY)
    assert found.evidence == ["Player (1): 2010-05-08"]
    assert excuse in found.excuse if excuse else found.excuse is None


def test_only_a_day_of_which_every_round_was_played_counts():
    sunday = DAY + timedelta(1)
    games = [(1, 1, 2, 1), (2, 1, 3, 1), (3, 1, 2, 1)]
    assert days_present(record("A", games, days=2), [1, 2, 3]) == {1: {DAY, sunday}, 2: set(), 3: set()}
    dated = record("A", games, days=2, round_dates={1: DAY, 2: DAY, 3: sunday})
    assert days_present(dated, [1, 2, 3]) == {1: {DAY, sunday}, 2: {sunday}, 3: set()}
    assert not any(days_present(record("A", games, days=4), [1, 2, 3]).values())


def monthly(result, months=4):
    return [record(f"M{n}", all_play_all(range(1, 7), result), -30 * n) for n in range(months)]


def gifts(one, other):
    return 2 if one == 1 else 1


def test_a_closed_group_is_flagged_only_if_the_points_flow_one_way():
    last, *earlier = monthly(gifts)
    [flag] = closed_groups(last, earlier, NOBODY)
    assert (flag.players, flag.tournaments) == ([1, 2, 3, 4, 5, 6], ["M1", "M2", "M3"])
    assert "20/20" in flag.summary and "Against Player (2): 4/4" in flag.evidence
    last, *earlier = monthly(lambda one, other: 1)
    assert not list(closed_groups(last, earlier, NOBODY))


def test_wins_elsewhere_or_long_ago_clear_a_player():
    last, *earlier = monthly(gifts)
    strong = dict.fromkeys(range(10, 30), 2100)
    elsewhere = record("OPEN", sweep(20, first_opponent=10), -10, ratings=strong)
    assert not list(closed_groups(last, [*earlier, elsewhere], NOBODY))
    assert not list(closed_groups(last, [replace(r, end=DAY - timedelta(366)) for r in earlier], NOBODY))
