import pytest

from tests.audit import sample as samples
from tests.support.office import Office


@pytest.fixture(autouse=True)
def _no_signing_key(monkeypatch):
    monkeypatch.delenv("RATING_LEDGER_SIGNING_KEY", raising=False)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return samples.build(Office(tmp_path_factory.mktemp("sample")).init("--on", "2009-06-01", "--by", "Founder"))


@pytest.fixture
def sample(original, tmp_path):
    """A copy of the sample ledger, for a test to change."""
    return samples.copy_of(original, tmp_path)
