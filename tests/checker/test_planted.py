"""A program with faulty arithmetic replays its own lists without complaint. The checker finds them wrong."""

from importlib import import_module
from itertools import combinations

import pytest

from checker.verdict import check
from tests.audit.sample import copy_of
from tests.checker.federation import written
from tests.support.office import Office
from tests.support.planted import edition_changed

RATINGS = dict(enumerate([2000, 2000, 2450, 1800, 1205, 1900, 2100, 1700, 1950, None, 2000, 2000, None], 1))


@pytest.fixture(scope="module")
def unpublished(tmp_path_factory):
    """A period with newcomers in a round robin and a Swiss, a change of 7.5, and a solving event with a steep line."""
    office = Office(tmp_path_factory.mktemp("unpublished")).init()
    office.open_with("2009-07-01", RATINGS)
    games = [(white, black, int(black not in (3, 10))) for white, black in combinations(range(1, 11), 2)]
    office.play("ALL", "2009-07-10", games, "--system", "round-robin")
    office.play("SWISS", "2009-07-15", [(13, other, 0.5) for other in range(1, 10)])
    office.play("HALF", "2009-07-20", [(11, 12, 1)])
    office.open_with("2009-07-01", {1: 1800, 2: 2000, 3: 2200}, "--pool", "solving")
    office.register("SOLVE", "2009-08-01", "--pool", "solving", "--coefficient", 2, "--max-score", 50)
    scores = office.table("id,score", [[1, 20], [2, 50], [3, 50], [4, 46]])
    office.run("results", "submit", "SOLVE", scores, "--on", "2009-08-02")
    return office


def problems_after_publishing(unpublished, folder):
    office = copy_of(unpublished, folder)
    office.run("list", "publish", "--date", "2009-09-01")
    office.run("list", "publish", "--date", "2009-10-01", "--pool", "solving")
    assert office.replays()
    return [problem.message for problem in check(written(office, "history")).problems]


def test_without_a_fault_nothing_is_found(unpublished, tmp_path):
    assert problems_after_publishing(unpublished, tmp_path) == []


@pytest.mark.parametrize(
    "values",
    [
        {"largest_gap": 0},
        {"rounding": "half-away-from-zero"},
        {"round_robin": "as-swiss"},
        {"above_half": "table"},
        {"first_rating_games": 10},
        {"floor": 1750},
        {"out_of_range": "none"},
        {"results_for_full_rating": 1},
    ],
    ids=str,
)
def test_a_misread_rule_is_found(unpublished, tmp_path, values):
    with edition_changed(values):
        assert any("gives player" in problem for problem in problems_after_publishing(unpublished, tmp_path))


def one_more(real, *arguments):
    return real(*arguments) + 1


# Each replaces one function of the program, and is given the real one first.
FAULTS = {
    "rating.fide.elo.k_factor": one_more,
    "rating.fide.elo.counted_gaps": lambda real, edition, own, gaps: list(gaps),
    "rating.period.rounded": lambda real, method, total, unit: total // unit,
    "rating.fide.first_rating.ru": one_more,
    "rating.fide.round_robin.has_unplayed_game": lambda real, games: True,
    "rating.solving.line.mean_performance": one_more,
}


@pytest.mark.parametrize("function", FAULTS)
def test_a_fault_in_the_code_is_found(unpublished, tmp_path, monkeypatch, function):
    path, name = function.rsplit(".", 1)
    real = getattr(module := import_module(f"ledger.{path}"), name)
    monkeypatch.setattr(module, name, lambda *arguments: FAULTS[function](real, *arguments))
    monkeypatch.setattr("ledger.rating.fide.method.VERSIONS_IN_ARRAYS", set())  # so that the replay shares the fault
    assert any("gives player" in problem for problem in problems_after_publishing(unpublished, tmp_path))
