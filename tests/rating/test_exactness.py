"""Whatever reaches a list is exact, and depends on the rule book rather than on the clock or a date in the code."""

import ast
import re
from pathlib import Path

import pytest

LEDGER = Path(__file__).parents[2] / "ledger"
# A list is worked out from the events by `projections`, which can import only from the layers below it.
LAYERS = "projections", "rating", "events", "rules", "common"
# These show answers and compare names, with floats. Importing one is an offence in all the rest.
LEFT_OUT = {LEDGER / "common" / name for name in ("plain.py", "names.py", "likeness.py")}
SOURCES = sorted({path for layer in LAYERS for path in (LEDGER / layer).rglob("*.py")} - LEFT_OUT)
NAMES = {"float": "a float", "round": "the built-in round"}
CLOCKS = {"now", "today", "utcnow", "time", "monotonic"}
INEXACT_MODULES = {"math", "statistics", "numpy", *(f"ledger.common.{path.stem}" for path in LEFT_OUT)}
# All that may be asked of NumPy, as `np`. None of these makes a float of integers.
EXACT_IN_NUMPY = {
    *("int64", "uint8", "bool_", "array", "asarray", "fromiter", "frombuffer", "zeros", "empty", "full", "arange"),
    *("abs", "sign", "add", "cumsum", "maximum", "any", "count_nonzero", "bincount", "where", "select", "isin"),
    *("argsort", "searchsorted", "unique", "union1d", "flatnonzero", "repeat", "insert", "concatenate"),
    *("sort", "min_scalar_type", "minimum", "take", "transpose"),
}
FLOATS_BY_DEFAULT = {"zeros", "empty", "fromiter", "frombuffer"}  # unless they are given a type
INEXACT_METHODS = {"mean", "std", "var", "round", "total_seconds", "timestamp"}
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
            case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
                yield "a division"
            case ast.BinOp(op=ast.Pow(), right=ast.UnaryOp(op=ast.USub())):
                yield "a float"
            case ast.Import(names=[ast.alias(name="numpy", asname="np")]):
                pass
            case ast.Import(names=names) if INEXACT_MODULES & {alias.name for alias in names}:
                yield "a float"
            case ast.Attribute(value=ast.Name(id="np"), attr=name) if name not in EXACT_IN_NUMPY:
                yield "a float"
            case ast.Call(func=ast.Attribute(attr=name), args=[_], keywords=[]) if name in FLOATS_BY_DEFAULT:
                yield "a float"
            case ast.Call(func=ast.Attribute(attr=name)) if name in INEXACT_METHODS:
                yield "a float"
            case ast.keyword(arg="weights"):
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
        ("a / b", "a division"),
        ("total /= games", "a division"),
        ("10 ** -2", "a float"),
        ("import numpy", "a float"),
        ("np.divide(a, b)", "a float"),
        ("np.zeros(size)", "a float"),
        ("np.bincount(seats, weights=scores)", "a float"),
        ("ratings.mean()", "a float"),
        ("from ledger.common.plain import plain", "a float"),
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
