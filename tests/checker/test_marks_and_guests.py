"""History-only parts and guests' numbers, as entries that are given straight to the checker."""

from datetime import date

import pytest

from tests.checker.test_worked_examples import History, report_of
from tests.rating.cast import Cast

PLAYED = date(2018, 1, 6)
MARK = "results.kept_as_history", {"part": 1}
REPORT = {"part": 1, "began": None, "through": None, "report": report_of([(1, 2, 1)])}
SUBMITTED, CORRECTED = ("results.submitted", REPORT), ("results.corrected", REPORT)
WITHDRAWN = "results.withdrawn", {"from_part": 1}


def history_of(*ratings, book="fide"):
    cast = Cast()
    for rating in ratings:
        cast.player(rating)
    return History(book, PLAYED, cast)


@pytest.mark.parametrize("rated_first", [False, True])
@pytest.mark.parametrize(
    ("steps", "rating"),
    [([], 2010), ([MARK], 2000), ([MARK, CORRECTED], 2000), ([MARK, WITHDRAWN, SUBMITTED], 2010)],
    ids=["no mark", "marked", "corrected", "withdrawn and sent again"],
)
def test_a_part_that_is_kept_as_history_moves_no_rating(rated_first, steps, rating):
    """A win between equals is worth 20 x 0.5."""
    history = history_of(2000, 2000)
    history.play("CUP", "swiss", PLAYED, [(1, 2, 1)])
    if rated_first:
        history.publish_next()
    for type, fields in steps:
        history.add(type, PLAYED, code="CUP", **fields)
    assert history.publish_next()[1].rating == rating


@pytest.mark.parametrize("last_day", [date(2018, 1, 20), date(2018, 3, 10)], ids=["one list", "two lists"])
@pytest.mark.parametrize(("numbers", "rating"), [((1, 2, 3), 1800), ((1, 2, 1), None), ((None, None, None), None)])
def test_guests_with_one_number_are_one_opponent(last_day, numbers, rating):
    """Each of three parts has three draws against a guest of 1800. In 2009's book a result needs three opponents."""
    history = history_of(None, book="fide-2009")
    history.register("CLUB", "swiss", PLAYED, last_day)
    for part, (on, number) in enumerate(zip((PLAYED, date(2018, 1, 13), last_day), numbers, strict=True), 1):
        report = report_of([(1, "Guest", 0.5)] * 3, {"Guest": 1800})
        report["guests"][0]["number"] = number
        history.submit("CLUB", part, on, report)
    history.publish_next()
    row = history.publish_next().get(1)
    assert (row and row.rating) == rating
