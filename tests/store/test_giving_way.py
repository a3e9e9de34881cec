"""A reader of a SQLite file holds no writer up, and goes on seeing the moment at which it began."""

import pytest

from ledger.errors import NotFound, StoreError
from ledger.queries.lists import rating_list
from ledger.queries.tournament_figures import tournament_details
from ledger.service.ledger import Ledger
from ledger.store import database, giving_way, schema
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
