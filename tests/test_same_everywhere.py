"""One history gives the same lists on any database and any machine."""

import json
import os
import subprocess

import pytest

from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT


def digests(office):
    return [(listed["pool"], listed["date"], listed["digest"]) for listed in office.read("audit", "replay")["lists"]]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("demo"))
    office.run("demo")
    assert len({digest for *_, digest in digests(office)}) == 6
    return digests(office)


def test_on_each_database_and_after_a_rebuild(tmp_path, new_target, expected):
    office = Office(tmp_path, new_target())
    office.run("demo")
    listed = office.read("list", "show")
    office.run("db", "rebuild")
    assert digests(office) == expected
    assert office.read("list", "show") == listed


@pytest.mark.parametrize(
    "machine",
    [
        {
            "PYTHONHASHSEED": "1",
            "TZ": "Pacific/Kiritimati",
            "LC_ALL": "C",
            "PYTHONUTF8": "0",
            "PYTHONCOERCECLOCALE": "0",
        },
        {"PYTHONHASHSEED": "77", "TZ": "America/Adak", "LC_ALL": "C.UTF-8"},
    ],
    ids=["ascii", "utf-8"],
)
def test_under_another_hash_seed_time_zone_and_locale(tmp_path, expected, machine):
    office = Office(tmp_path)

    def run(*words):
        command = [*COMMAND, "--db", office.db, *words]
        return subprocess.run(command, env=os.environ | machine, cwd=ROOT, capture_output=True, check=True).stdout

    run("demo")
    assert digests(office) == expected
    assert "Wrzosek, Łucja" in [row["name"] for row in json.loads(run("list", "show", "--format", "json"))["players"]]


def test_the_demo_never_touches_an_existing_ledger(office):
    assert "already exists" in office.refused("demo")
