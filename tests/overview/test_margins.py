"""How far chance may have moved an average over the games of several events."""

from random import Random
from statistics import stdev

import pytest

from ledger.overview.books.margins import margin, student_t


@pytest.mark.parametrize(
    ("confidence", "degrees", "in_tables"),
    [(0.95, 1, 12.706), (0.95, 2, 4.303), (0.95, 4, 2.776), (0.95, 9, 2.262), (0.99, 5, 4.032), (0.95, 1000, 1.962)],
)
def test_students_t_is_that_of_the_tables(confidence, degrees, in_tables):
    assert student_t(confidence, degrees) == pytest.approx(in_tables, abs=0.0005)


def test_events_of_one_size_give_the_textbook_interval_of_their_averages():
    averages = [0.1, 0.3, 0.2, 0.25, 0.05]
    totals, standard_error = [10 * average for average in averages], stdev(averages) / 5**0.5
    assert margin(totals, [10] * 5) == pytest.approx(2.776 * standard_error, rel=0.001)
    assert margin(totals, [10] * 5, comparisons=5) == pytest.approx(4.604 * standard_error, rel=0.001)


def test_four_events_give_no_margin():
    assert margin([1, 2, 3, 4], [10] * 4) is None


def test_chance_passes_the_margin_about_once_in_twenty_though_an_events_games_share_their_luck():
    chance, games, false_findings = Random(1), [5, 10, 10, 20, 20, 20, 30, 30, 40, 40, 60, 150], 0
    for _ in range(2000):
        totals = [count * chance.gauss(0, 0.3) + chance.gauss(0, count**0.5) for count in games]
        false_findings += abs(sum(totals) / sum(games)) > margin(totals, games)
    assert 0.025 < false_findings / 2000 < 0.075
