"""Nothing outside `ledger/rating` asks which method is in use. `ledger/rules` only declares each method's keys."""

import ast
import re
from pathlib import Path

import pytest

from ledger.rules.editions import CommonRules, FideKeys, SolvingEdition
from ledger.rules.irish import IrishKeys
from ledger.rules.us_chess import UsChessKeys

ROOT = Path(__file__).parents[2]
SOURCES = [
    path
    for folder in ("ledger", "cli", "scheduler", "web")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if path.relative_to(ROOT).parts[:2] not in (("ledger", "rating"), ("ledger", "rules"))
]
NAMES = {"FideEdition", "FideKeys", "SolvingEdition", "FIDE", "SOLVING"}
NAMES |= {"UsChessEdition", "IrishEdition", "US_CHESS", "IRISH"}
EDITION = re.compile(r"[\w.]*edition(\(.*\))?")  # as in `contest.edition` and `history.edition(day)`
CHOICES = {"elo", "regression", "proportional", "us-chess", "irish"}
# `team_scores` decides the standings of a scoresheet, and no rating.
MODELS = FideKeys, SolvingEdition, UsChessKeys, IrishKeys
KEYS = {key for model in MODELS for key in model.model_fields} - {*CommonRules.model_fields, "team_scores"}


def questions(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module), names=names) if module.startswith("ledger.r"):
                yield from NAMES & {alias.name for alias in names}
            case ast.Attribute(value=ast.Name(id="methods" | "editions"), attr=name) if name in NAMES:
                yield name
            case ast.Attribute(value=value, attr=key) if EDITION.fullmatch(ast.unparse(value)):
                yield from KEYS & {key}
            case ast.Call(func=ast.Name(id="getattr" | "hasattr"), args=[_, ast.Constant(value=key), *_]):
                yield from KEYS & {key}
            case ast.Compare(comparators=[ast.Constant(value=name)]) | ast.MatchValue(value=ast.Constant(value=name)):
                yield from CHOICES & {name}


def test_nothing_outside_rating_asks():
    assert len(SOURCES) > 100
    asking = {str(path.relative_to(ROOT)): list(questions(path.read_text(encoding="utf-8"))) for path in SOURCES}
    assert {path: found for path, found in asking.items() if found} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("from ledger.rules.editions import FideEdition", "FideEdition"),
        ("chosen is methods.FIDE", "FIDE"),
        ("contest.edition.k_games_limit", "k_games_limit"),
        ("edition.method", "method"),
        ("getattr(rules, 'junior_age', 18)", "junior_age"),
        ("name == 'elo'", "elo"),
    ],
)
def test_the_check_finds(source, found):
    assert list(questions(source)) == [found]
