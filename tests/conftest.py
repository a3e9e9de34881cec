from itertools import count

import pytest

from tests.support import postgres
from tests.support.office import Office


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    for name in ("RATING_LEDGER_DB", "RATING_LEDGER_BY", "RATING_LEDGER_SIGNING_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.throwaway_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def new_target(request, tmp_path):
    """Makes places for new ledgers. A test that uses it runs on each database."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_server").new_database
    numbers = count(1)
    return lambda: str(tmp_path / f"ledger-{next(numbers)}.db")


@pytest.fixture
def office(tmp_path):
    """A new SQLite ledger under the default rule book."""
    return Office(tmp_path).init()


@pytest.fixture
def fide(tmp_path):
    """A new SQLite ledger under the rule book with every edition."""
    return Office(tmp_path / "fide").init("--rulebook", "fide")


@pytest.fixture
def either(tmp_path, new_target):
    """A new ledger under the default rule book, on each database."""
    return Office(tmp_path, new_target()).init()
