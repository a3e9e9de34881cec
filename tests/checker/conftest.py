import pytest

from tests.checker import federation as federations
from tests.support.office import Office


@pytest.fixture(scope="session")
def federation(tmp_path_factory):
    """No test changes it. Its `export` and `history` are files."""
    return federations.build(Office(tmp_path_factory.mktemp("federation")))
