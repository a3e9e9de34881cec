import pytest

from ledger.analysis.performance_ratings import Performance, cpr, performance, tpr
from ledger.errors import Refusal


def test_an_even_score_performs_at_the_average():
    assert performance(4.5, 9, 2100) == Performance(2100, "TPR")


def test_odds_of_ten_to_one_are_400_points():
    assert performance(10, 11, 2000).value == pytest.approx(2400)
    assert performance(1, 11, 2000).value == pytest.approx(1600)


def test_perfect_and_zero_scores_get_a_cpr():
    perfect, zero = performance(9, 9, 2585), performance(0, 9, 2585)
    assert (perfect.kind, round(perfect.value)) == ("CPR", 3153)
    assert (zero.kind, round(zero.value)) == ("CPR", 2585 - 568)


@pytest.mark.parametrize(("score", "games"), [(0, 1), (3, 3), (6.5, 9)])
def test_cpr_is_the_tpr_after_a_draw_against_itself(score, games):
    rating = cpr(score, games, 1900)
    assert tpr(score + 0.5, games + 1, (1900 * games + rating) / (games + 1)) == pytest.approx(rating)


@pytest.mark.parametrize(
    ("score", "games", "average", "cause"),
    [(0, 0, 2000, "one game"), (10, 9, 2000, "impossible"), (-1, 9, 2000, "impossible"), (5, 9, 2.585, "separator")],
)
def test_impossible_input_is_refused(score, games, average, cause):
    with pytest.raises(Refusal, match=cause):
        performance(score, games, average)
