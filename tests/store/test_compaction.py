"""An erasure is finished only when the database's files have been written afresh."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from ledger.overview.consequences import Ledger
from ledger.players import erasure
from ledger.store import compaction
from tests.support.office import Office

# The process dies at its first VACUUM, when the erasure is already on record.
KILLED = """
import os, signal, sqlalchemy
from cli.main import cli

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "before_cursor_execute")
def die(connection, cursor, statement, *rest):
    if statement.startswith("VACUUM"):
        os.kill(os.getpid(), signal.SIGKILL)

cli()
"""


def with_players(office):
    for id in (1, 2):
        office.run("player", "add", "--id", id, "--name", f"Invented, Player{id}")
    return office


def erase_without_compacting(office, id):
    with Ledger(office.db, lambda: office.now) as ledger:
        ledger.write(lambda action: erasure.erase(action, id, "Asked"))


def test_a_finished_erasure_passes_the_check(either):
    with_players(either).run("player", "erase", 1, "--reason", "Asked")
    assert either.read("status", "--check")["erasure_faults"] == []


def test_a_killed_erasure_fails_the_check_until_the_command_that_it_names_has_run(new_target, tmp_path):
    office = Office(tmp_path, new_target())
    office.now = datetime.now(UTC)  # as in the other process
    with_players(office.init()).run("player", "erase", 2, "--reason", "Asked")
    command = [sys.executable, "-c", KILLED, "--db", office.db, "player", "erase", "1", "--reason", "Asked"]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL
    office.now = datetime.now(UTC)
    office.run("db", "rebuild")
    assert "Run `db compact`" in office.refused("status", "--check")
    office.run("db", "compact")
    office.run("status", "--check")


def test_an_unfinished_erasure_shows_in_the_status_and_outlasts_other_work(either):
    erase_without_compacting(with_players(either), 1)
    either.run("player", "add", "--name", "Invented, Later")
    assert "An erasure is not finished" in either.run("status").stdout
    assert len(either.read("status")["erasure_faults"]) == 1
    assert either.read("audit", "verify")["ok"]


@pytest.mark.parametrize("words", [["db", "upgrade"], ["player", "erase", 1, "--reason", "Again"]])
def test_an_upgrade_or_a_second_erasure_finishes_it(either, words):
    erase_without_compacting(with_players(either), 1)
    either.run(*words)
    either.run("status", "--check")


def test_a_restored_ledger_has_no_remains(office, new_target, tmp_path):
    erase_without_compacting(with_players(office), 1)
    office.run("db", "backup", tmp_path / "copy.db")
    Office(tmp_path, str(tmp_path / "copy.db")).refused("status", "--check")
    restored = Office(tmp_path, new_target())
    restored.run("db", "restore", tmp_path / "copy.db")
    restored.run("status", "--check")


def test_an_older_transaction_on_postgresql_leaves_the_erasure_unfinished(postgres_server, tmp_path, monkeypatch):
    import psycopg

    monkeypatch.setattr(compaction, "_TRIES", 1)
    office = with_players(Office(tmp_path, postgres_server.new_database()).init())
    with psycopg.connect(office.db) as other:
        other.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        other.execute("SELECT count(*) FROM events")
        assert "older transaction is open" in office.run("player", "erase", 1, "--reason", "Asked").stderr
        assert other.execute("SELECT 1 FROM personal_text WHERE text = 'Invented, Player1'").fetchall() == [(1,)]
    office.refused("status", "--check")
    office.run("db", "compact")
    office.run("status", "--check")


def test_a_reader_of_a_write_ahead_journal_leaves_the_erasure_unfinished(office, monkeypatch):
    monkeypatch.setattr("ledger.store.database.LOCK_WAIT_SECONDS", 0)
    with_players(office)
    with closing(sqlite3.connect(office.db, isolation_level=None)) as other:
        other.executescript("PRAGMA journal_mode = WAL; BEGIN; SELECT count(*) FROM events")
        assert "older transaction is open" in office.run("player", "erase", 1, "--reason", "Asked").stderr
    office.refused("status", "--check")


def test_copies_beside_the_ledger_are_named(office):
    with_players(office).run("db", "backup", office.folder / "ledger.db.before-upgrade-1")
    (office.folder / "backup.db.0123456789abcdef.partial").touch()
    warning = office.run("player", "erase", 1, "--reason", "Asked").stderr
    assert "ledger.db.before-upgrade-1" in warning
    assert "backup.db.0123456789abcdef.partial" in warning
