from datetime import date
from itertools import pairwise

import pytest

from ledger.rules.calendar import add_months
from web import wording
from web.public import charts


def history(ratings, months_apart=2):
    days = (add_months(date(2009, 7, 1), n * months_apart) for n in range(len(ratings)))
    return [{"date": day, "rating": r, "correction": 0, "adjustment": 0} for day, r in zip(days, ratings, strict=True)]


@pytest.mark.parametrize(
    "ratings", [[1500], [1500, 1500], [1201, 2850], list(range(1400, 1408)), list(range(1400, 1700))]
)
def test_a_rating_chart_keeps_its_marks_inside_and_its_labels_apart(ratings):
    chart = charts.rating_chart(history(ratings))
    assert len(chart.dots) == len(ratings)
    assert all(0 <= coordinate <= 100 for dot in chart.dots for coordinate in dot.at)
    for axis in (chart.x, chart.y):
        places = [axis.at(value) for value, _ in axis.ticks]
        assert places and all(0 <= place <= 100 for place in places)
        assert all(b - a > 15 for a, b in pairwise(places))


def test_a_higher_rating_is_drawn_higher_and_the_line_breaks_off_the_list():
    chart = charts.rating_chart(history([1400, 1500, None, 1450]))
    assert [dot.at[1] for dot in chart.dots] == [100, 0, 50]
    assert chart.lines == [(chart.dots[0].at, chart.dots[1].at)]


def test_the_fitted_line_runs_through_solvers_who_score_as_expected():
    solvers = [{"name": None, "place": 1, "rating": rating, "points": rating / 20 - 80} for rating in (2000, 2400)]
    chart = charts.solving_chart(solvers, {"slope": 0.05, "intercept": -80})
    assert chart.lines == [tuple(dot.at for dot in chart.dots)]


def test_a_span_of_days_says_no_more_than_it_needs():
    start = date(2009, 10, 9)
    ends = [start, date(2009, 10, 11), date(2009, 11, 1), date(2010, 10, 11)]
    expected = ["9 Oct 2009", "9–11 Oct 2009", "9 Oct – 1 Nov 2009", "9 Oct 2009 – 11 Oct 2010"]
    assert [wording.span(start, end) for end in ends] == expected


def test_rounds_are_given_as_ranges():
    assert [wording.ranges(rounds) for rounds in ([4], [1, 2, 3], [1, 2, 4, 6, 7])] == ["4", "1–3", "1–2, 4 and 6–7"]


def test_a_name_that_would_cover_another_gives_way_to_its_number():
    figures = [("Alpha, A", 0.0, 170), ("Beta, B", 0.9, 120.2), ("Gamma, C", 0.7, 120.1), ("Delta, D", 0.6, 120)]
    chart = charts.intelligence_chart([{"name": name, "mp": mp, "gi": gi, "analysed": 1} for name, mp, gi in figures])
    texts = [label.text for label in chart.labels]
    assert texts[0] == "1 Alpha" and [text[0] for text in texts] == list("1234") and "3 Gamma" not in texts
