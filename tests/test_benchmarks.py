"""The benchmarks' histories are what they are said to be."""

import sys
from pathlib import Path

import pytest

from benchmarks.cases import Bench
from benchmarks.programs import Program
from benchmarks.timing import Cost
from tests.support.office import Office
from tests.support.scale import soak_only


@pytest.fixture
def program(tmp_path):
    return Program(tmp_path, scale=0.004)


@soak_only
def test_the_corrected_history_goes_through_and_replays(program, tmp_path):
    db = program.db("corrected/rated")
    office = Office(tmp_path, str(db))
    assert len({one["digest"] for one in office.read("audit", "replay")["lists"]}) == 13
    assert len(office.read("appeal", "list")["appeals"]) == 12
    assert any(row["correction"] for row in office.listed("2012-01-01").values())


def test_a_row_has_the_shortest_run_of_each_task(program):
    seconds, bench = iter([5, 3]), Bench(program, Path(sys.executable), runs=2)
    assert bench.row("Case", lambda _: Cost(next(seconds)), "few", lambda _: Cost(2)) == "|Case|3.00|1.50× few|"
