import pytest

from tests.features.titles.events import open_ledger


@pytest.fixture
def club(fide):
    return open_ledger(fide)
