from datetime import date
from itertools import combinations, pairwise, product
from random import Random

import pytest

from ledger.rules.calendar import add_months
from web import wording
from web.public import charts
from web.public.templating import environment
from web.rendering import FOLDER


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
    texts = [label.text for label in chart.labels["narrow"]]
    assert texts[0] == "1 Alpha" and [text[0] for text in texts] == list("1234") and "3 Gamma" not in texts


@pytest.mark.parametrize("width", [340, 680, 1280])
def test_in_a_crowd_every_dot_has_a_label_that_covers_no_other(browser, width):
    chance = Random(1)
    missed = [chance.gauss(2, 0.5) for _ in range(30)]
    players = [{"name": "Invented", "mp": mp, "gi": chance.gauss(170 - 20 * mp, 4), "analysed": 1} for mp in missed]
    template = environment("").from_string(
        '{% import "parts.html" as ui %}{% call ui.plot(chart, "", "") %}{% endcall %}'
    )
    figure = template.render(chart=charts.intelligence_chart(players))
    with browser.new_page(viewport={"width": width, "height": 700}) as page:
        page.set_content(f'<main><div class="wrap page"><section class="card">{figure}</section></div></main>')
        page.add_style_tag(path=FOLDER / "static" / "site.css")
        labels, dots = (
            page.locator(f"{kind}:visible").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
            for kind in (".label", "circle")
        )
    assert len(labels) == len(dots) == 30
    assert not [pair for pair in [*combinations(labels, 2), *product(labels, dots)] if overlap(*pair)]


def overlap(one, other):
    """By more than the pixel that rounding gives."""
    sides = ("x", "width"), ("y", "height")
    return all(min(one[a] + one[size], other[a] + other[size]) - max(one[a], other[a]) > 1 for a, size in sides)
