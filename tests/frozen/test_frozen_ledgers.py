"""Ledgers of invented players as an earlier release stored them, each beside the digests that it published.

Every later release must open them whole and replay them. They are never made again: add another instead.
"""

import gzip
import runpy
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from checker.files import SEALED
from ledger.events.codec import MODELS
from tests.support.office import Office

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in HERE.glob("*.txt"))


def thawed(folder, name):
    office = Office(folder / name)
    office.now = datetime(2027, 1, 1, 12, tzinfo=UTC)  # After the last entry of each, and not before its next list.
    Path(office.db).write_bytes(gzip.decompress((HERE / f"{name}.db.gz").read_bytes()))
    office.run("db", "upgrade")
    return office


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_verifies_and_replays_to_its_digests(tmp_path, name):
    office, published = thawed(tmp_path, name), (HERE / f"{name}.txt").read_text().splitlines()
    assert office.read("audit", "verify")["ok"]
    replayed = office.read("audit", "replay")["lists"]
    assert [f"{one['pool']} {one['date']} {one['revision']} {one['digest']}" for one in replayed] == published
    for line, one in zip(published, replayed, strict=True):
        pool, day, revision, digest = line.split()
        if one["annulled"]:
            assert digest in [gone["digest"] for gone in office.read("list", "dates", "--pool", pool)["annulled"]]
            continue
        assert office.read("list", "show", "--pool", pool, "--date", day, "--revision", revision)["digest"] == digest
    office.run("list", "publish", "--date", office.read("status")["pools"][0]["next_list"], "--by", "Chair")
    assert office.replays()


@pytest.mark.parametrize("name", NAMES)
def test_the_example_verifier_passes_its_export(tmp_path, name):
    script = runpy.run_path(str(HERE.parents[1] / "examples" / "verify_export.py"))
    thawed(tmp_path, name).run("audit", "export", export := tmp_path / "export.jsonl")
    assert script["main"](export) == 0
    assert set(script["SEALED"].split()) == set(SEALED)


def test_together_they_hold_every_kind_and_version_of_event(tmp_path):
    kinds = set()
    for name in NAMES:
        with closing(sqlite3.connect(thawed(tmp_path, name).db)) as connection:
            kinds.update(connection.execute("SELECT type, version FROM events"))
    assert kinds == set(MODELS)
