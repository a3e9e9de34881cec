"""A reader of a SQLite file holds no writer up, and goes on seeing the moment at which it began."""

import sqlite3
from contextlib import closing, suppress
from itertools import count

import pytest

from ledger.errors import NotFound, StoreError
from ledger.explanations.tournament_figures import tournament_details
from ledger.lists.rating_lists import rating_list
from ledger.overview.consequences import Ledger
from ledger.store import backup, database, giving_way, schema, texts
from tests.support.office import Office


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 10)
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


def test_a_reader_that_could_not_keep_its_moment_says_so(office, monkeypatch):
    def out_of_memory(driver):
        driver.execute("ROLLBACK")
        raise MemoryError

    monkeypatch.setattr(giving_way, "_read_from_copies", out_of_memory)
    with pytest.raises(StoreError, match="Try again"), Ledger(office.db) as ledger, ledger.reading():
        office.register("SECOND", "2009-09-10")


def test_every_table_is_copied_or_only_grows():
    assert schema.metadata.tables.keys() - giving_way._CHANGING == {"events", "layers", "personal_text"}


@pytest.mark.parametrize("writes", [1, 10**6])
def test_a_writer_passes_a_copy_in_the_making_which_still_ends_and_is_of_one_moment(office, monkeypatch, writes):
    monkeypatch.setattr(backup, "PAGES_AT_ONCE", 2)
    passed = []

    def write_between_the_steps():
        with closing(sqlite3.connect(office.db, timeout=0, isolation_level=None)) as writer:
            for step in count():
                if step % 3 == 2 and len(passed) < writes:
                    with suppress(sqlite3.OperationalError):  # once the copy has lost patience
                        writer.execute("UPDATE personal_text SET text = ?", [f"Write {step}"])
                        passed.append(f"Write {step}")
                yield step

    monkeypatch.setattr(backup, "count", write_between_the_steps)
    with backup.one_moment(database.Database(office.db)) as connection:
        assert {text.text for text in texts.all_texts(connection)} == {passed[-1]}
    assert (len(passed) > 1) == (writes > 1)
