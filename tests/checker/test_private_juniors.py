"""A private junior's birth year is found without working out any list, and tells no more than the published K."""

import pytest

from checker.rating import period
from checker.verdict import check
from ledger.store import cache
from tests.checker.federation import written
from tests.checker.test_history import birth_years
from tests.support.calls import counting
from tests.support.junior_years import both_ways
from tests.support.office import Office

JUNIOR, GROWN_UP, BEGINNER, CORRECTED, MASTER, ADULT = range(1, 7)


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("juniors")).init("--rulebook", "fide", "--on", "2024-09-01")
    players = {
        JUNIOR: {"rating": 1600, "birth_year": 2013},
        GROWN_UP: {"rating": 1600, "birth_year": 2006},
        BEGINNER: {"rating": 1600, "birth_year": 2013, "total_games": 10},
        CORRECTED: {"rating": 1600, "birth_year": 2013, "total_games": 28},
        MASTER: {"rating": 2350, "birth_year": 2010},
        ADULT: 1600,
    }
    office.open_with("2024-11-01", players)
    office.play("A", "2024-11-10", [(CORRECTED, ADULT, 1), (BEGINNER, ADULT, 0)])
    office.publish_through("2025-01-01")
    # Only with this second game had the player 30 games, and so a K that depends on age.
    games = office.games([(CORRECTED, ADULT, 1), (BEGINNER, ADULT, 0), (ADULT, CORRECTED, 1)])
    office.run("results", "correct", "A", games, "--reason", "A game was left out", "--on", "2025-01-10")
    office.publish("2025-02-01")
    for id in players:
        office.run("player", "amend", id, "--private")
    return office


# A junior's K lasts through the year of the 18th birthday, so K = 40 in 2025 shows a birth in 2007 or later.
SHOWN = {JUNIOR: 2007, GROWN_UP: 2006, CORRECTED: 2007}


def test_the_years_are_found_without_working_out_a_list(office):
    with counting(period, "computed") as calls:
        office.history = written(office, "history")
    assert not calls
    assert birth_years(office) == SHOWN
    assert check(office.history).ok


def test_they_are_those_that_a_whole_check_finds(office):
    needed, found = both_ways(office.db)
    assert found == needed


def test_the_history_is_the_same_while_the_cached_tables_are_out_of_date(office, monkeypatch):
    quick = written(office, "history").read_bytes()
    monkeypatch.setattr(cache, "is_current", lambda *_: False)
    with counting(period, "computed") as calls:
        assert written(office, "history").read_bytes() == quick
    assert calls
