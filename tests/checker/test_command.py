"""checker.pyz as its user runs it, and what it says to files that are not what they should be."""

import ast
import json
import os
import subprocess
import sys
from copy import deepcopy
from random import Random
from typing import get_args, get_type_hints

import pytest

from checker.command import main
from checker.files import SEALED
from ledger.audit.history import checker_archive
from ledger.common.frozen import Frozen
from ledger.events.base import Holds
from ledger.events.codec import MODELS
from tests.checker.federation import checked, lines_of
from tests.rating.test_exactness import offences
from tests.support.programs import ROOT
from tests.support.scale import SOAK


def test_the_archive_runs_on_python_alone(federation, tmp_path):
    federation.run("audit", "history", tmp_path / "history.jsonl", "--checker", tmp_path / "checker.pyz")
    assert (tmp_path / "checker.pyz").read_bytes() == checker_archive()
    words = [sys.executable, "-I", "-S", "checker.pyz", "history.jsonl", "--format", "json"]
    found = json.loads(subprocess.run(words, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert (found["ok"], found["problems"]) == (True, [])
    published = {
        "pool": "standard",
        "date": "2025-02-01",
        "revision": 1,
        "digest": federation.read("list", "show")["digest"],
    }
    assert published.items() <= found["lists"][-1].items()


def test_an_old_python_is_told_what_it_needs(tmp_path):
    """$OLD_PYTHON may name a real one."""
    (tmp_path / "checker.pyz").write_bytes(checker_archive())
    pretence = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path('checker.pyz', run_name='__main__')"
    old = os.environ.get("OLD_PYTHON")
    words = [old, "checker.pyz", "history.jsonl"] if old else [sys.executable, "-I", "-c", pretence]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("NOT CHECKED. The checker needs Python 3.11 or later")


def test_it_imports_only_the_standard_library():
    nodes = [node for path in (ROOT / "checker").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {module.split(".")[0] for module in modules} - sys.stdlib_module_names == {"checker"}


def test_it_uses_no_float_round_clock_or_literal_date():
    found = {path: list(offences(path.read_text("utf-8"))) for path in (ROOT / "checker").rglob("*.py")}
    assert len(found) > 20 and not any(found.values()), found


def sealed_paths(annotation, path=()):
    if isinstance(annotation, type) and issubclass(annotation, Frozen):
        hints = get_type_hints(annotation, include_extras=True)
        for name in annotation.model_fields:
            yield from sealed_paths(hints[name], (*path, name))
    elif annotation is Holds.PERSONAL_TEXT:
        yield ".".join(path)
    for argument in get_args(annotation):
        yield from sealed_paths(argument, path)


def test_it_knows_every_field_of_personal_text():
    assert set(SEALED) == {path for model in MODELS.values() for path in sealed_paths(model)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "neither a public history nor an export"),
        (b"id,name,rating\n1,A,2000\n", "neither a public history nor an export"),
        (b"SQLite format 3\0\xff\xfe", "neither a public history nor an export"),
        (b"[" * 100_000, "neither a public history nor an export"),
        (b'{"format": "rating-ledger history 1", "entries": 1}\n{"seq": 1, "ty', "line 2: the line is damaged"),
        (b'{"format": "rating-ledger export 1"}\n{"seq": 1}', "is damaged"),
        (b'{"format": "rating-ledger history 1", "entries": 0}', "holds no list"),
        (None, "cannot be read"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_wrong_file_gets_a_verdict(tmp_path, capsys, content, message):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert main([str(tmp_path / "file")]) == 1
    said = capsys.readouterr().out
    assert message in said and "FAILED" in said


def test_a_file_as_an_editor_saves_it_passes(federation, tmp_path):
    (tmp_path / "saved").write_text(federation.export.read_text("utf-8") + "\n", encoding="utf-8-sig", newline="\r\n")
    assert main([str(tmp_path / "saved")]) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[7].update(dated_on="2025-01-01"), "hash does not follow"),
        (lambda lines: lines.pop(8), "stands where entry 8 should"),
        (lambda lines: lines.pop(), "not where its first line says"),
        (lambda lines: lines[3]["texts"][0].update(text="Another"), "was altered"),
        (lambda lines: lines[3]["texts"].pop(), "no erasure on record"),
        (lambda lines: lines[0].update(personal_text=False), "erased or never used"),
    ],
)
def test_a_changed_export_is_found(federation, tmp_path, change, message):
    change(lines := lines_of(federation.export))
    assert any(message in problem.message for problem in checked(tmp_path, lines).problems)


def test_no_nonsense_in_a_field_gives_a_traceback(federation, tmp_path):
    rng, whole, failed = Random(0), lines_of(federation.history), 0
    for _ in range(tries := 300 if SOAK else 20):
        holder = lines = deepcopy(whole)
        key = rng.randrange(len(lines))
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice([None, -1, 10**30, 1.5, "", "1E999999999", "9999-12-31", [], {}, [[1]], "\ud800"])
        failed += not checked(tmp_path, lines).ok
    assert failed > 0.3 * tries
