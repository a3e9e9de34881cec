import shutil
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

from tests.support.office import Office
from tests.support.programs import missing
from tests.web import season
from web.public.app import create_app
from web.public.reader import Reader


def client_of(office, stack, **settings):
    reader = stack.enter_context(closing(Reader(office.db, lambda: office.now, **settings)))
    return stack.enter_context(TestClient(create_app(reader, "Invented Chess Union")))


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The season, for tests that only read it."""
    return season.build(tmp_path_factory.mktemp("season"))


@pytest.fixture(scope="session")
def site(played):
    with ExitStack() as stack:
        yield client_of(played, stack)


@pytest.fixture
def own(played, tmp_path):
    """A copy of the season, for a test that writes."""
    office = Office(tmp_path)
    office.now = played.now
    shutil.copy(played.db, office.db)
    return office


@pytest.fixture
def site_of():
    with ExitStack() as stack:
        yield lambda office, **settings: client_of(office, stack, **settings)


@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same browser without its windows, and is quicker.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = found or missing("Chromium (Debian's package `chromium-headless-shell`)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
