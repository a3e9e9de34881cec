"""The benchmarks' histories are what they are said to be. This program stands in for the release."""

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
    return Program(Path(sys.executable), Path(sys.executable), tmp_path, scale=0.004)


@soak_only
def test_the_corrected_history_goes_through_and_replays(program, tmp_path):
    db = program.db("corrected/rated")
    assert len(set(program.replay(db).answer)) == 13
    office = Office(tmp_path, str(db))
    assert len(office.read("appeal", "list")["appeals"]) == 12
    assert any(row["correction"] for row in office.listed("2012-01-01").values())


def test_a_run_stops_where_the_programs_disagree(program):
    answers = iter(["a digest", "a digest", "a digest", "another"])
    bench = Bench(program, program, runs=1)
    assert (
        bench.row("Case", lambda _: Cost(3, answer=next(answers)), "few", lambda _: Cost(2))
        == "|Case|3.00|3.00|1.50× few|"
    )
    with pytest.raises(SystemExit, match="different answers"):
        bench.row("Case", lambda _: Cost(1, answer=next(answers)))
