"""Files written by other programs. They are not ours to ship, so these tests need a copy beside the project."""

import json
from pathlib import Path

import pytest

from ledger.formats.lists.reader import read_list
from ledger.formats.reports.reader import read_report
from ledger.formats.trf.writer import write_trf

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the real files are not beside the project")


@pytest.mark.parametrize("path", sorted(DATA.glob("reports/*.trf")), ids=lambda path: path.name)
def test_a_report_has_its_independent_counts_and_survives_export(path):
    expected = json.loads((DATA / "reports/expected.json").read_text())[path.name]
    report = read_report(path.read_bytes(), path.name)
    found = {"players": len(report.entrants), "games": report.games_played, "start": str(report.start)}
    found |= {"end": str(report.end), "unfinished": True}
    assert {field: found[field] for field in expected} == expected
    assert bool(report.errors) == ("unfinished" in expected)
    again = read_report(write_trf(report), "export.trf")
    assert (again.games, again.byes, again.errors) == (report.games, report.byes, ())


@pytest.mark.parametrize("path", sorted(DATA.glob("lists/*")), ids=lambda path: path.name)
def test_every_player_of_a_list_is_read(path):
    data = path.read_bytes()
    found = read_list(data, path.name)
    assert (len(found.rows), found.errors) == (data.count(b"</player>") or data.count(b"\n") - 1, ())


@pytest.mark.parametrize("path", sorted(DATA.glob("solving/real_*")), ids=lambda path: path.name)
def test_every_solver_is_read(path):
    data = path.read_bytes()
    report = read_report(data, path.name)
    assert (len(report.solutions), report.errors) == (len(data.splitlines()) - 1, ())
