"""Each fault is mailed once, and once more when it has cleared, whatever restarts come between."""

import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

import pytest

from ledger import audit
from scheduler.clock import Watch
from scheduler.logs import logging_to_stderr
from tests.audit.sample import unguarded
from tests.service.support import alerts
from tests.support.mail import body


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=60m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this account may not mount a file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_backup_disk_stops_no_list_and_loses_no_backup(mailing, server, small_disk):
    [earlier] = mailing.configure(backups={"folder": str(small_disk)}).started().work().backups()
    assert alerts(server) == []
    with (filler := small_disk / "filler").open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(small_disk).free - 50_000)
    mailing.work("2026-12-01T00:00").started().work("2026-12-02T03:00")
    assert sorted(alerts(server)) == ["Alert: backup", "Alert: disk space"]
    assert mailing.published() == ["2026-12-01"]
    assert {path.name for path in small_disk.iterdir()} == {earlier, "filler"}
    filler.unlink()
    mailing.work("2026-12-02T03:01")
    assert sorted(alerts(server)) == ["Cleared: backup", "Cleared: disk space"]
    assert mailing.backups() == [earlier, "ledger-2026-12-02T030100Z-nightly.db"]


def test_a_backup_that_failed_before_a_list_is_made_up_for(mailing, server):
    mailing.started().work("2026-11-30T03:00")
    away = (folder := mailing.folder / "backups").rename(mailing.folder / "away")
    folder.touch()
    mailing.work("2026-12-01T00:00")
    folder.unlink()
    away.rename(folder)
    assert mailing.started().work("2026-12-01T00:01").backups()[-1] == "ledger-2026-12-01T000100Z-nightly.db"
    assert alerts(server) == ["Alert: backup", "Cleared: backup"]


def test_an_overdue_list(mailing, server):
    mailing.run("list", "hold", "--reason", "A doubt about Quillfeather")
    mailing.started().work("2026-12-01T23:59")
    assert alerts(server) == []
    mailing.work("2026-12-02T00:00").started().work("2026-12-03T00:00")
    [alert] = [body(message) for message in server.received if message["Subject"] == "Alert: overdue list"]
    assert "The standard list of 2026-12-01 has been on hold" in alert and "Quillfeather" not in alert
    mailing.run("list", "release", "--reason", "Settled")
    mailing.work()
    assert alerts(server) == ["Alert: overdue list", "Cleared: overdue list"]


def test_a_failed_audit(mailing, server):
    with unguarded(mailing.db) as connection:
        connection.execute("DELETE FROM rosters")
    mailing.started().work().work("2026-11-21T03:00").started().work()
    assert alerts(server) == ["Alert: audit"]
    mailing.run("db", "rebuild")
    mailing.work("2026-11-22T03:00")
    assert alerts(server) == ["Cleared: audit"]
    assert ["FAILED" in name for name in mailing.backups()] == [True, True, False]


@pytest.mark.parametrize("wrong", ["2030-01-01T00:00", "2020-01-01T00:00"])
def test_a_wrong_clock_publishes_and_removes_nothing(mailing, server, wrong):
    right = mailing.started().work().work("2026-11-21T12:00").backups()
    mailing.jobs.rounds.watch = Watch(mailing.now, lambda: 0)
    mailing.work(wrong)
    assert alerts(server) == ["Alert: clock"]
    mailing.work("2026-11-21T12:01")
    assert alerts(server) == ["Cleared: clock"]
    assert mailing.published() == [] and mailing.backups() == right


def test_a_ledger_that_is_gone(mailing, server):
    mailing.started().work()
    away = Path(mailing.db).rename(mailing.folder / "away.db")
    mailing.work("2026-11-20T12:01")
    assert alerts(server) == ["Alert: database"]
    away.rename(mailing.db)
    mailing.work("2026-11-20T12:02")
    assert alerts(server) == ["Cleared: database"]


def test_a_bug_in_one_job_stops_no_other_and_its_words_stay_out_of_the_log(mailing, server, monkeypatch, capsys):
    name = mailing.read("player", "show", 1)["name"]
    monkeypatch.setattr(audit, "verify", lambda *_, **__: {}[name])
    with logging_to_stderr(lambda: mailing.now):
        mailing.started().work("2026-12-01T03:00")
    log = capsys.readouterr().err
    assert "KeyError" in log and "Quillfeather" not in log
    assert (mailing.published(), len(mailing.backups()), alerts(server)) == (["2026-12-01"], 2, ["Alert: audit"])


@pytest.mark.parametrize("steps", [0, 1, 2, 4])
def test_stopping_during_the_nights_work_is_no_fault_and_leaves_no_scrap(mailing, server, steps):
    asked = count()
    mailing.started().jobs.rounds.stopping = lambda: next(asked) >= steps
    mailing.jobs.nightly()
    assert next(asked) > steps and list((mailing.folder / "backups").iterdir()) == []
    assert len(mailing.started().work().backups()) == 1 and alerts(server) == []
