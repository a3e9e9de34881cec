"""The line of score against rating. Every field is invented."""

import csv
from fractions import Fraction
from statistics import linear_regression

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ledger.formats import rulebooks
from ledger.rating.solving.line import Unratable, fit
from tests.support.programs import SHARED, needs_shared

BOUNDED = rulebooks.shipped("fide-2009").solving[0]
PLAIN = BOUNDED.model_copy(update={"out_of_range": "none"})
PROPORTIONAL = BOUNDED.model_copy(update={"method": "proportional"})
briefly = settings(max_examples=30, deadline=None)


def line(edition, field, maximum=90, winner=None):
    rated = [(rating, Fraction(score)) for rating, score in field]
    return fit(edition, rated, Fraction(maximum), Fraction(winner or max(score for _, score in rated)))


@st.composite
def fields(draw):
    """Ratable, and often steep enough to need the correction."""
    ratings = draw(st.lists(st.integers(1601, 2900), min_size=2, max_size=12, unique=True))
    quarters = draw(st.lists(st.integers(0, 360), min_size=len(ratings), max_size=len(ratings)))
    field = [(rating, Fraction(score, 4)) for rating, score in zip(ratings, quarters, strict=True)]
    covariance = len(field) * sum(r * s for r, s in field) - sum(ratings) * sum(s for _, s in field)
    assume(covariance)
    return field if covariance > 0 else [(rating, 90 - score) for rating, score in field]


def test_a_line_worked_by_hand():
    found = line(BOUNDED, [(1800, 20), (2000, 50), (2200, 50)])
    assert (found.ave_rat, found.ave_sco, found.var_rat, found.covar) == (2000, 40, Fraction(80000, 3), 2000)
    assert (found.slope, found.intercept, found.correction) == (Fraction(3, 40), -110, None)
    assert (found.expected(2200), found.performance(Fraction(46))) == (55, 2080)


@pytest.mark.parametrize(("scores", "rating", "limit"), [((30, 90, 90), 2200, 90), ((0, 0, 60), 1800, 0)])
def test_the_bounded_line_just_fits(scores, rating, limit):
    field = list(zip((1800, 2000, 2200), scores, strict=True))
    assert abs(line(PLAIN, field).expected(rating) - limit) == 10
    turned = line(BOUNDED, field)
    assert (turned.expected(rating), turned.slope, turned.correction) == (limit, Fraction(1, 10), "bounded")


def test_the_proportional_line_and_its_correction_for_the_winner():
    field = [(1800, 30), (2000, 40), (2200, 50)]
    plain = line(PROPORTIONAL, field, winner=60)  # an unrated winner
    assert (plain.expected(1600), plain.expected(2200), plain.correction) == (0, 60, None)
    corrected = line(PROPORTIONAL, field)
    assert (corrected.expected(2200), corrected.correction) == (50, "winner")


@pytest.mark.parametrize(
    ("edition", "field", "reason"),
    [
        (BOUNDED, [(2000, 10)], "at least two"),
        (BOUNDED, [(2000, 10), (2000, 20)], "whose ratings differ"),
        (BOUNDED, [(1900, 20), (2000, 20)], "did not score more"),
        (PLAIN, [(1900, 20), (2000, 10)], "did not score more"),
        (PROPORTIONAL, [(1500, 10), (1700, 20)], "not above 1600"),
        (PROPORTIONAL, [(1900, 0), (2000, 0)], "no rated solver scored"),
        (PROPORTIONAL, [(1900, 5), (2000, 5)], "has the winner's score"),
    ],
)
def test_fields_without_a_line(edition, field, reason):
    with pytest.raises(Unratable, match=reason):
        line(edition, field)


@briefly
@given(fields())
def test_changes_add_up_to_nothing(field):
    for found in (line(edition, field) for edition in (PLAIN, BOUNDED, PROPORTIONAL)):
        assert sum(score - found.expected(rating) for rating, score in field) == 0


@briefly
@given(fields(), st.integers(1, 50))
def test_adding_to_all_scores_changes_nothing_when_uncorrected(field, extra):
    before, after = line(PLAIN, field), line(PLAIN, [(rating, score + extra) for rating, score in field])
    for rating, score in field:
        assert score + extra - after.expected(rating) == score - before.expected(rating)
        assert after.performance(score + extra) == before.performance(score)


@briefly
@given(fields())
def test_the_fit_is_the_standard_librarys(field):
    found, other = line(PLAIN, field), linear_regression([r for r, _ in field], [float(s) for _, s in field])
    assert (found.slope, found.intercept) == pytest.approx(tuple(other), abs=1e-6)


@briefly
@given(fields())
def test_the_bounded_line_is_turned_only_if_it_must_be_and_no_further(field):
    plain, bounded = ([line(edition, field).expected(r) for r, _ in field] for edition in (PLAIN, BOUNDED))
    assert min(bounded) >= 0 and max(bounded) <= 90
    assert bounded == plain if min(plain) >= 0 and max(plain) <= 90 else min(bounded) == 0 or max(bounded) == 90


@needs_shared
@pytest.mark.parametrize("case", ["plain", "top_overflow", "negative_expected"])
@pytest.mark.parametrize(("edition", "prefix"), [(PLAIN, "reg"), (PROPORTIONAL, "old")])
def test_the_synthetic_examples(case, edition, prefix):
    with (SHARED / "data/solving/synthetic_examples.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["case"] == case]
    rated = [(int(row["rating"]), row["score"]) for row in rows if row["rating"]]
    found = line(edition, rated, winner=max(Fraction(row["score"]) for row in rows))
    assert len(rows) == 12 and bool(found.correction) == (prefix == "old" and rows[0]["old_corrected"] == "1")
    for row in rows:
        score = Fraction(row["score"])
        values = {"performance": found.performance(score)}
        if row["rating"]:
            expected = found.expected(int(row["rating"]))
            values |= {"expected": expected, "change": int(row["tc"]) * (score - expected)}
        assert values == pytest.approx({name: float(row[f"{prefix}_{name}"]) for name in values}, abs=0.000051)
