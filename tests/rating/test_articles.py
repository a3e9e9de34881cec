"""The table of articles in docs/rules.md names real keys, functions and tests, and every rule names its source."""

import ast
import re
from pathlib import Path

import pytest

from ledger import rating
from ledger.rules.editions import FideEdition, SolvingEdition

ROOT = Path(__file__).parents[2]
SECTION = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8").split("## From article to code")[1].split("\n## ")[0]
ROWS = [line.strip("| ").split(" | ") for line in SECTION.splitlines() if line.startswith("| ")][1:]
SOURCES = "B.02", "July 2009", "October 2022", "March 2024", "Rapid (2024)", "WFCC (2019)", "Reading"
# These carry out no rule of their own: they choose, add up or pass on.
PLUMBING = {
    *("engines", "methods", "pairings.pairings_by_seat", "first_rating.totals"),
    *("period.close", "period.outcomes_by_player", "period.settle"),
    *("listing.carried_over", "listing.changed_rows"),
}


def functions(folder):
    for path in sorted(folder.glob("*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                yield f"{path.stem}.{node.name}", ast.get_docstring(node) or ""


RULES = dict(functions(ROOT / "ledger" / "rating"))
TESTS = [name.split(".")[1] for name, _ in functions(Path(__file__).parent)]


def names(cell):
    return re.findall("`(.+?)`", cell)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[2])
def test_the_names_in_the_table_exist(row):
    _, keys, (function,), (test,) = map(names, row)
    assert set(keys) <= {*FideEdition.model_fields, *SolvingEdition.model_fields}
    assert function in RULES
    assert len([name for name in TESTS if test in name]) == 1


def test_the_table_is_in_the_order_of_reading():
    order = re.findall(r"\w+", " ".join(re.findall(r"^    (\w+(?:, \w+)*)  ", rating.__doc__, flags=re.MULTILINE)))
    modules = [names(row[2])[0].split(".")[0] for row in ROWS]
    assert len(modules) > 20
    assert modules == sorted(modules, key=order.index)


def test_every_rule_names_its_source():
    silent = {name for name, docstring in RULES.items() if not any(source in docstring for source in SOURCES)}
    assert {name for name in silent if not PLUMBING & {name, name.split(".")[0]}} == set()
