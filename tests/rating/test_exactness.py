"""Whatever reaches a list is exact, and depends on the rule book rather than on the clock or a date in the code."""

import ast
import re
from pathlib import Path

import pytest

LEDGER = Path(__file__).parents[2] / "ledger"
SOURCES = sorted(path for package in ("rating", "rules") for path in (LEDGER / package).rglob("*.py"))
NAMES = {"float": "a float", "round": "the built-in round"}
CLOCKS = {"now", "today", "utcnow", "time", "monotonic"}
INEXACT_MODULES = {"math", "statistics", "numpy"}
EXACT_IN_THEM = {"gcd", "lcm", "isqrt", "floor", "ceil", "comb", "prod"}


def is_literal_date(node):
    match node:
        case ast.Constant(value=int(year)):
            return 1900 <= year <= 2200
        case ast.Constant(value=str(text)):
            return bool(re.match(r"\d{4}-\d\d", text))
    return False


def offences(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(value=float()):
                yield "a float"
            case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
                yield NAMES[name]
            case ast.Import(names=names) if INEXACT_MODULES & {alias.name for alias in names}:
                yield "a float"
            case ast.ImportFrom(module=module, names=names) if module in INEXACT_MODULES:
                yield from ("a float" for alias in names if alias.name not in EXACT_IN_THEM)
            case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if name in CLOCKS:
                yield "a clock"
            case ast.Compare() if any(map(is_literal_date, ast.walk(node))):
                yield "a literal date"


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(LEDGER)))
def test_no_float_round_clock_or_literal_date(path):
    assert list(offences(path.read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize(
    ("source", "offence"),
    [
        ("bonus = 12.5", "a float"),
        ("float(score)", "a float"),
        ("from statistics import fmean", "a float"),
        ("import math", "a float"),
        ("map(round, changes)", "the built-in round"),
        ("date.today()", "a clock"),
        ("start.year < 2014", "a literal date"),
        ("start >= date(2009, 7, 1)", "a literal date"),
        ("str(start) >= '2009-07-01'", "a literal date"),
    ],
)
def test_the_check_finds(source, offence):
    assert SOURCES
    assert list(offences(source)) == [offence]
