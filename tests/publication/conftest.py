import shutil

import pytest

from tests.support.office import Office

# All invented. Player 2 is private, and player 4 has no FIDE id.
PLAYERS = {
    1: {"name": "Ní Fhearnóg, Síle", "rating": 2200, "sex": "F", "title": "WFM", "fide_id": 2500011},
    2: {"name": "Hushwell, Tam", "rating": 2000, "birth_year": 1997, "sex": "M", "fide_id": 2500022},
    3: {"name": '=HYPERLINK("x") <b>&', "rating": 2000, "fide_id": 2500033},
    4: {"name": "-Dash", "rating": 1800},
    5: {"name": "+Plus", "rating": 1700, "fide_id": 2500055},
    6: {"name": "@At", "rating": 1600, "fide_id": 2500066},
}


@pytest.fixture(scope="package")
def march_ledger(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("march")).init("--on", "2010-01-01")
    office.open_with("2010-01-01", PLAYERS)
    office.run("player", "amend", 2, "--private")
    office.play("A", "2010-02-10", [(2, 3, 1)])
    office.publish("2010-03-01")
    return office.db


@pytest.fixture
def march(tmp_path, march_ledger):
    """A ledger whose list of March 2010 rated one game: player 2 beat player 3, and they stand at 2008 and 1993."""
    office = Office(tmp_path)
    shutil.copy(march_ledger, office.db)
    return office
