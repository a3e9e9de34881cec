import shutil
from contextlib import ExitStack
from functools import lru_cache

import pytest
from argon2 import PasswordHasher, profiles

from ledger.accounts import passwords
from tests.support.office import Office
from tests.support.scale import sample
from tests.web.desk.browsing import SCREENS, served
from tests.web.desk.support import OpenDesk, add_people
from tests.web.visitor import PATIENCE_MS
from web.desk import app

_environment = lru_cache(app.environment)


@pytest.fixture(scope="session", autouse=True)
def _quick_hashes_and_templates():
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(passwords, "HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))
        monkeypatch.setattr(app, "environment", _environment)
        yield


@pytest.fixture(scope="session")
def _with_two_events(tmp_path_factory, _quick_hashes_and_templates):
    office = Office(tmp_path_factory.mktemp("desk")).init("--rulebook", "fide")
    office.open_with("2026-11-01", {id: 1500 + 50 * id for id in range(1, 9)})
    office.register("OPEN", "2026-11-28")
    office.register("OTHER", "2026-11-28")
    add_people(office)
    with ExitStack() as stack:
        desk = OpenDesk(office, stack)
        desk.give("organiser", "OPEN")
        desk.give("other", "OTHER")
    return office


@pytest.fixture
def desk(_with_two_events, tmp_path):
    """On 1 December 2026, with players 1 to 8. OPEN is the organiser's event, and OTHER the other organiser's."""
    office = Office(tmp_path)
    shutil.copy(_with_two_events.db, office.db)
    with ExitStack() as stack:
        yield OpenDesk(office, stack)


@pytest.fixture
def desk_of():
    """Opens a desk on any office's ledger, and adds the usual people. Its commands need --by from then on."""
    with ExitStack() as stack:

        def open_desk(office):
            add_people(office)
            return OpenDesk(office, stack)

        yield open_desk


@pytest.fixture(params=sample(SCREENS, every=2))
def browse(request, browser):
    """`browse(desk, who)` gives a browser's page on a phone. The soak also uses a desktop.

    JavaScript is on for axe alone: the content security policy lets no page of the desk run any.
    """
    with ExitStack() as stack:
        addresses = {}

        def page_of(desk, who=None):
            if desk not in addresses:
                addresses[desk] = stack.enter_context(served(desk.app))
            context = browser.new_context(base_url=addresses[desk], viewport=SCREENS[request.param])
            stack.enter_context(context).set_default_timeout(PATIENCE_MS)
            if who:
                context.add_cookies([{"name": "desk", "value": desk.session(who), "url": addresses[desk]}])
            return context.new_page()

        yield page_of
