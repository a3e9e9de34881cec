from itertools import count

import pytest

from tests.faults.script import rehearse
from tests.support.office import Office


@pytest.fixture(scope="session")
def rehearsals(tmp_path_factory):
    """For a kind of database: a ledger that went through the script unharmed, and the script's steps."""
    done = {}

    def rehearsal(new_target):
        target = new_target()
        if (on_sqlite := "://" not in target) not in done:
            office = Office(tmp_path_factory.mktemp("unharmed"), None if on_sqlite else target)
            done[on_sqlite] = office, rehearse(office)
        return done[on_sqlite]

    return rehearsal


@pytest.fixture
def new_file(tmp_path):
    numbers = count(1)
    return lambda: str(tmp_path / f"ledger-{next(numbers)}.db")
