"""One history gives the same lists on any database and any machine."""

import json
import os
import subprocess

import pytest

from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT
from tests.support.scale import sample


def digests(office):
    return [(listed["pool"], listed["date"], listed["digest"]) for listed in office.read("audit", "replay")["lists"]]


@pytest.fixture
def expected(demo):
    found = digests(demo)
    assert len({digest for *_, digest in found}) == 6
    return found


def test_on_postgresql_and_after_a_rebuild(tmp_path, postgres_server, expected):
    office = Office(tmp_path, postgres_server.new_database())
    office.run("demo")
    listed = office.read("list", "show")
    office.run("db", "rebuild")
    assert digests(office) == expected
    assert office.read("list", "show") == listed


MACHINES = [
    {"PYTHONHASHSEED": "1", "TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    {"PYTHONHASHSEED": "77", "TZ": "America/Adak", "LC_ALL": "C.UTF-8"},
]


@pytest.mark.parametrize("machine", sample(MACHINES, every=2), ids=lambda machine: machine["LC_ALL"])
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
