"""A snapshot of a SQLite file holds no writer up, and goes on seeing the moment at which it began."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from ledger.errors import NotFound
from ledger.explanations.tournament_figures import tournament_details
from ledger.lists.rating_lists import rating_list
from ledger.overview.consequences import Ledger
from ledger.store import database
from tests.support.office import Office


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    office = Office(tmp_path).init()
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000})
    office.play("FIRST", "2009-07-10", [(1, 2, 1)])
    office.publish("2009-09-01")
    return office


def test_writers_commit_while_a_reader_keeps_its_moment(office):
    with Ledger(office.db) as ledger, ledger.reading() as view:
        office.run(
            "results", "correct", "FIRST", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2009-09-02"
        )
        office.play("SECOND", "2009-09-10", [(1, 3, 1)])
        office.run("player", "amend", 3, "--name", "Renamed, Rae", "--reason", "Married")
        office.publish("2009-11-01")
        office.run("db", "rebuild")

        latest = rating_list(view, corrected=True)
        assert (str(latest.date), latest.corrections_since) == ("2009-09-01", [])
        assert [(p.name, p.rating) for p in latest.players] == [
            ("Invented 1", 2008),
            ("Invented 3", 2000),
            ("Invented 2", 1993),
        ]
        assert (view.texts.players_named("renamed"), view.state.rosters.codes([3])) == ([], set())
        with pytest.raises(NotFound):
            tournament_details(view, "SECOND")
    assert office.ratings("2009-11-01")[2] == 2008


def test_the_file_is_compacted_while_it_is_read(office):
    with Ledger(office.db) as ledger, ledger.reading() as view:
        office.run("db", "compact")
        assert len(rating_list(view).players) == 3


def test_a_snapshot_keeps_a_name_that_is_erased_meanwhile_in_no_file(office):
    office.run("player", "amend", 3, "--name", "Zyxwort, Rae", "--reason", "Married")
    with Ledger(office.db) as ledger, ledger.database.snapshot() as snapshot:
        office.run("player", "erase", 3, "--reason", "Asked")
        with Ledger(snapshot).reading() as view, snapshot.reading() as connection:
            assert view.names([3]) == {3: "Zyxwort, Rae"}
            assert [row.file for row in connection.exec_driver_sql("PRAGMA database_list")] == [""]
        assert b"Zyxwort" not in Path(office.db).read_bytes()


def test_a_brief_reading_holds_writers_up_unless_a_correction_reaches_far_back(office):
    def writer_passes():
        with Ledger(office.db) as ledger, ledger.brief_reading():
            return office.invoke("player", "add", "--name", "Invented, Later").exit_code == 0

    office.publish_through("2010-03-01")
    assert not writer_passes()
    office.run("results", "correct", "FIRST", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2010-03-02")
    assert writer_passes()


def test_a_busy_ledger_is_not_waited_for_without_end(office):
    with closing(sqlite3.connect(office.db)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert "is busy" in office.invoke("list", "review").stderr


@pytest.mark.parametrize("way", [Ledger.brief_reading, Ledger.reading])
def test_no_connection_serves_a_second_thread(office, way):
    with Ledger(office.db) as ledger, way(ledger) as view, ThreadPoolExecutor(1) as other:
        assert "same thread" in str(other.submit(view.names, [1]).exception())
