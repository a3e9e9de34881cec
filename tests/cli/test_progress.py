import time

import pytest

from cli.support import output
from ledger.overview.consequences import Ledger


@pytest.fixture
def slow(office, monkeypatch):
    """Every command outlasts the wait for a sign of life."""
    office.open_with("2009-07-01", {1: 2000})
    begin = Ledger._begin
    monkeypatch.setattr(output, "LOG_SECONDS", 0.01)
    monkeypatch.setattr(Ledger, "_begin", lambda *arguments: time.sleep(0.2) or begin(*arguments))
    return office


def test_a_redirected_answer_has_no_progress_lines(slow):
    assert slow.run("list", "show").stderr == ""


def test_a_long_jobs_log_has_them(slow):
    assert "s so far" in slow.run("list", "publish", "--date", "2009-09-01").stderr
