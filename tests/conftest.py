import gc
import os
import shutil
import sys
from itertools import count
from types import SimpleNamespace

import pytest

from tests.support import postgres, speed
from tests.support.office import Office


def pytest_configure():
    # The collector and the libraries are set as the command line sets them.
    gc.set_threshold(50_000, 50, 50)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Without bytecode, each process that a test starts would compile the whole program.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    if folder := speed.fast_folder():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(folder))


@pytest.fixture(scope="session", autouse=True)
def _work_kept_between_commands():
    # What was loaded to collect the tests stays to the end, so the collector need not go through it.
    gc.freeze()
    with pytest.MonkeyPatch.context() as monkeypatch:
        speed.keep_compiled_sql(monkeypatch)
        speed.keep_migrated_tables(monkeypatch)
        speed.keep_rule_books(monkeypatch)
        speed.keep_templates(monkeypatch)
        speed.keep_routes(monkeypatch)
        yield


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


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("demo"))
    return SimpleNamespace(db=office.db, output=office.run("demo").stdout)


@pytest.fixture
def demo(tmp_path, demo_run):
    """A copy of the ledger that `demo` leaves."""
    office = Office(tmp_path / "demo")
    shutil.copy(demo_run.db, office.db)
    return office


@pytest.fixture
def either(tmp_path, new_target):
    """A new ledger under the default rule book, on each database."""
    return Office(tmp_path, new_target()).init()
