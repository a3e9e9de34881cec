import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.analysis.curves import CURVES, DEFAULT_CURVE, as_points, expected_half_points
from ledger.analysis.games import MATE, Evaluations
from ledger.analysis.intelligence import Loss, SideFigures, costliest, game_figures, missed_points, why_no_figures
from ledger.analysis.summary import summarise


@pytest.mark.parametrize("name", CURVES)
def test_the_curves_equal_those_of_python_chess(name):
    engine = pytest.importorskip("chess.engine")
    for value in [*range(-1300, 1301), -MATE, MATE]:
        wanted = engine.Cp(value).wdl(model=name, ply=30).expectation()
        assert as_points(expected_half_points(value, CURVES[name])) == pytest.approx(wanted)


@pytest.mark.parametrize(("result", "gi"), [("1-0", 176.12), ("1/2-1/2", 166.845), ("0-1", 157.57)])
def test_a_flawless_game(result, gi):
    white = game_figures(Evaluations((0, 0, 0, 0), result)).white
    assert (white.mp, white.gi) == (0, pytest.approx(gi))


def test_a_losing_blunder_costs_a_point_when_winning_and_half_when_level():
    assert missed_points(Evaluations((900, 900, -900), "0-1")) == (1, 0)
    assert missed_points(Evaluations((0, 0, -900), "0-1")) == (0.5, 0)


def test_the_first_ply_is_free_whoever_makes_it():
    assert missed_points(Evaluations((-900, 0), "1-0")) == (0, 0.5)
    assert missed_points(Evaluations((900, 0), "1-0", white_first=False)) == (0.5, 0)


def test_a_gap_does_not_swap_the_colours():
    game = Evaluations((0, None, 0, 900), "1-0")
    assert missed_points(game) == (0, 0.5)


def test_credit_takes_gi_past_a_flawless_win():
    white = game_figures(Evaluations((0, 0, 900), "1-0")).white
    assert (white.mp, white.gi) == (-0.5, pytest.approx(157.57 + 18.55 * 1.5))


@given(st.lists(st.integers(-MATE, MATE), min_size=1, max_size=30), st.booleans())
def test_the_losses_account_for_the_whole_swing(values, white_first):
    white, black = missed_points(Evaluations(tuple(values), "1-0", white_first))
    first, last = (expected_half_points(value, DEFAULT_CURVE) for value in (values[0], values[-1]))
    assert white - black == pytest.approx(as_points(first - last), abs=1e-9)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Evaluations((0, 0), None), "no result"),
        (Evaluations((), "1-0"), "not played"),
        (Evaluations((20,), "1-0"), "not played"),
        (Evaluations((0, None, None, None, None), "1-0"), "1 of 5 plies"),
    ],
)
def test_no_figures_rather_than_flattering_ones(game, cause):
    assert game_figures(game) is None
    assert cause in why_no_figures(game)


def test_exactly_a_quarter_is_enough():
    assert game_figures(Evaluations((0, None, None, None), "1-0")).white.mp == 0


def test_weighting_uses_the_opponents_rating_and_needs_both():
    game = Evaluations((0, 0), "1-0")
    # Against 2400, p is 1/11, which leaves 2/11 of the point.
    assert game_figures(game, ratings=(2800, 2400)).white.gi == pytest.approx(157.57 + 18.55 * 2 / 11)
    assert game_figures(game, ratings=(2400, 2800)).white.gi == pytest.approx(176.12)
    assert game_figures(game, ratings=(None, 2400)) == game_figures(game)


def test_costliest_moves_come_worst_first_and_own_up_to_gaps():
    game = Evaluations((0, 900, None, 900, -900, None, -900, 0), "0-1")
    assert costliest(game, 2) == [Loss(5, True, 1, after_gap=False), Loss(2, False, 0.5, after_gap=False)]
    assert costliest(Evaluations((0, None, -900), "0-1"), 5) == [Loss(3, True, 0.5, after_gap=True)]


def test_a_summary_takes_plain_means():
    found = summarise([SideFigures(1, 0, 100), SideFigures(0, 1, 110)], [SideFigures(0.5, 5, 150)])
    assert (found.games, found.points, found.mp, found.gi) == (3, 1.5, 2, 120)
    assert (found.gi_median, found.gi_as_white, found.gi_as_black) == (110, 105, 150)
    assert found.gi_deviation == pytest.approx(700**0.5)
    assert summarise([], []).gi is None


def test_stored_evaluations_need_no_python_chess():
    code = "import sys; from ledger.analysis import performance, report; print('chess' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
