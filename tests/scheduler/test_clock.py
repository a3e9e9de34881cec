"""A clock that is wrong, and dates that were forgotten."""

import os
import pty
import subprocess
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from ledger.overview.consequences import Ledger
from scheduler.clock import Watch
from scheduler.rounds import Rounds
from tests.scheduler.steps import at, dates, once, opened
from tests.support.office import COMMAND
from tests.support.programs import ROOT

REASON = ["--reason", "Mended"]


def test_a_round_three_years_ahead_is_noticed_and_can_be_taken_back(tmp_path):
    office = opened(tmp_path, "2026-12-01", "--rulebook", "fide")
    once(office, "2029-12-10T12:00")
    assert len(dates(office)) == 36
    at(office, "2026-12-10T12:00")
    for said in (office.refused("status", "--check"), office.invoke("audit", "verify").stdout):
        assert "The clock is behind the last entry, which was recorded at 2029-12-10 12:00 UTC" in said
        assert "36 standard lists" in said and "`list annul --pool standard --from 2027-01-01`" in said
    assert "Dated after today" in once(office, "2026-12-10T12:00")
    assert office.invoke("audit", "verify").exit_code == 1
    office.run("db", "backup", tmp_path / "before.db")
    office.run("list", "annul", "--from", "2027-01-01", *REASON)
    office.run("status", "--check")
    office.run("audit", "verify")
    assert "2027-01-01" in office.play("A", "2026-12-10", [(1, 2, 1)]).stdout


def test_a_later_entry_does_not_hide_a_list_dated_after_today(tmp_path):
    office = opened(tmp_path, "2010-01-01")
    once(office, "2010-03-01T00:00")
    at(office, "2010-02-01T12:00").run("scheduler", "disable")
    said = office.refused("status", "--check")
    assert "Dated after today: 1 standard list" in said and "behind" not in said


def test_hosts_may_differ_by_a_few_minutes(tmp_path):
    office = opened(tmp_path, "2010-01-01")
    once(office, "2010-03-01T00:00")
    at(office, "2010-02-28T23:56").run("status", "--check")
    assert "behind the last entry" in at(office, "2010-02-28T23:54").refused("status", "--check")


@pytest.mark.parametrize(("jump", "way"), [(timedelta(1000), "forward"), (timedelta(hours=-2), "back")])
def test_a_running_scheduler_stops_while_the_clock_is_off_and_goes_on_when_it_is_back(tmp_path, caplog, jump, way):
    office, seconds = at(opened(tmp_path, "2010-01-01"), "2010-02-28T12:00"), 0
    with Ledger(office.db, lambda: office.now) as ledger:
        rounds = Rounds(ledger, ZoneInfo("UTC"), watch=Watch(office.now, lambda: seconds))
        assert rounds.run()
        seconds += 86_400
        office.now += timedelta(1) + jump
        assert not rounds.run() and not rounds.run()
        assert f"The clock has jumped {way} since 2010-02-28T12:00:00Z" in caplog.text
        assert dates(office) == []
        office.now -= jump
        assert rounds.run()
    assert dates(office) == ["2010-03-01"]


def typed(office, answer, *words):
    """The exit status of a command in a terminal, by the real clock, and what it showed."""
    ours, theirs = pty.openpty()
    os.write(ours, f"{answer}\n".encode())
    streams = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.DEVNULL}
    status = subprocess.run([*COMMAND, "--db", office.db, *words], cwd=ROOT, **streams).returncode
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    return status, shown


def test_a_terminal_is_asked_before_many_empty_lists(tmp_path):
    office = at(opened(tmp_path, "2010-01-01"), "2010-02-10T12:00")
    office.play("A", "2010-02-10", [(1, 2, 1)])
    status, shown = typed(office, "n", "list", "publish", "--due", "--on", "2010-09-01")
    assert (status, dates(office)) == (1, [])
    assert "3 standard lists from 2010-05-01 to 2010-09-01 would rate no game" in shown
    assert typed(office, "n", "list", "publish", "--due", "--on", "2010-07-01")[0] == 0
    assert typed(office, "y", "list", "publish", "--due", "--on", "2011-01-01")[0] == 0
    assert len(dates(office)) == 6


def test_a_release_without_its_date_warns(tmp_path):
    office = at(opened(tmp_path, "2010-01-01"), "2015-06-15T12:00")
    office.run("list", "hold", *REASON, "--on", "2010-02-20")
    assert not office.run("list", "release", *REASON, "--on", "2010-03-05", "--dry-run").stderr
    assert "moves the cutoff of the list of 2010-03-01 to 2015-06-16" in office.run("list", "release", *REASON).stderr


def test_status_counts_overdue_lists(tmp_path):
    office = at(opened(tmp_path, "2009-11-01"), "2026-12-01T12:00")
    assert "102 lists overdue" in (said := office.run("status").stdout) and "2015" not in said
    assert len(office.read("status")["pools"][0]["overdue"]) == 102
