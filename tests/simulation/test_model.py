"""The model stands on its own: it imports nothing of the program, and gives the figures of the worked examples."""

import ast
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tests.simulation.model.arithmetic import JULY_2009, figure
from tests.simulation.model.ratings import Result, first_rating, round_robin_results


def test_the_model_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in Path(__file__).with_name("model").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    outside = {name for name in imported if not name.startswith("tests.simulation.model")}
    assert outside and outside <= sys.stdlib_module_names


def test_the_newcomer_of_july_2009():
    events = [(3, Fraction(3, 2), 2000), (4, 1, 2100), (5, 4, 2200)]
    results = [Result(games, score, average, figure(average, score, games), False) for games, score, average in events]
    assert [result.figure for result in results] == [2000, 1907, 2238]
    assert first_rating(results, JULY_2009.replace(month=4)) == 2068
    assert first_rating(results, JULY_2009) == 2130


@pytest.mark.parametrize(("limit", "figures"), [(350, [2414, 2386, 2139, 1989]), (400, [2411, 2386, 2144, 2006])])
def test_the_round_robin_of_ten(limit, figures):
    ratings = {"A": 2600, "B": 2500, "D": 2400, "F": 2150, "G": 2300, "J": 2300}
    scores = dict(zip("ABCDEFGHIJ", [8, 7, 7, 6, 6, 4, 3, 2, 1, 1], strict=True))
    # Only the totals matter, so each is spread evenly over the nine games.
    cards = {id: [(other, Fraction(scores[id], 9)) for other in scores if other != id] for id in scores}
    results = round_robin_results(cards, ratings, limit)
    assert [results[id].figure for id in "CEHI"] == figures
