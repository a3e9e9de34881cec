import pytest

from tests.titles.events import open_ledger


@pytest.fixture
def club(fide):
    return open_ledger(fide)
