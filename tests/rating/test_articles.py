"""The table of articles in docs/code.md names real keys, functions and tests."""

import ast
import re
from pathlib import Path

import pytest

from ledger.rules.editions import FideEdition, SolvingEdition

ROOT = Path(__file__).parents[2]
SECTION = (ROOT / "docs" / "code.md").read_text(encoding="utf-8").split("## From article to code")[1].split("\n## ")[0]
ROWS = [line.strip("| ").split(" | ") for line in SECTION.splitlines() if line.startswith("| ")][1:]


def functions(folder):
    for path in sorted(folder.rglob("*.py")):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                yield ".".join([*path.relative_to(folder).with_suffix("").parts, node.name])


RULES = set(functions(ROOT / "ledger" / "rating"))
TESTS = [name.split(".")[1] for name in functions(Path(__file__).parent)]


def names(cell):
    return re.findall("`(.+?)`", cell)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[2])
def test_the_names_in_the_table_exist(row):
    _, keys, (function,), (test,) = map(names, row)
    assert set(keys) <= {*FideEdition.model_fields, *SolvingEdition.model_fields}
    assert function in RULES
    assert len([name for name in TESTS if test in name]) == 1
