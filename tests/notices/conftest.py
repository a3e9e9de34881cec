"""A federation's folder with its mail server, on 2 November 2026. All people are invented."""

import shutil
from datetime import UTC, date, datetime, timedelta

import pytest
import tomli_w

from ledger import accounts, api, audit, inbox, notices, tournaments
from scheduler.mail import prepare_mail, send_mail
from scheduler.settings import load_settings
from scheduler.values import SETTINGS_FILE
from tests.support.desk import Desk
from tests.support.mail import MailServer
from tests.support.office import Office

SITE = "https://ratings.example"
PLAYERS = {id: {"name": name, "rating": 1900} for id, name in enumerate(("Ash, Anna", "Birch, Ben", "Cedar, Cora"), 1)}
START = datetime(2026, 11, 2, 12, tzinfo=UTC)


class Federation(Desk):
    """Chair, Clerk, Olive and Oscar have the addresses chair@example.org and so on."""

    def __init__(self, books, server):
        self.office, self.server, self.ledger = books, server, api.Ledger(books.db, lambda: books.now)
        with self.ledger.brief_reading() as view:
            self.chair, self.clerk, self.olive, self.oscar = (one.id for one in accounts.people(view))
        audit.create_pair(books.folder / "signing.key")
        self.configure()

    def configure(self, by_mail=True, witnesses=("witness@example.org",), **mail):
        written = {"name": "Invented Chess Union", "address": SITE, "database": self.office.db}
        table = {key: value for key, value in (self.server.table | mail).items() if value is not None}
        written |= {"witnesses": list(witnesses)} | ({"mail": table} if by_mail else {})
        (self.office.folder / SETTINGS_FILE).write_text(tomli_w.dumps(written))
        self.settings = load_settings(self.office.folder)
        prepare_mail(self.ledger, self.settings)

    def run_job(self):
        send_mail(self.ledger, self.settings)

    def mailed(self, day=None, hour=12, **later):
        """Who hears what, when the job has run twice at that time."""
        if day:
            self.office.now = datetime.fromisoformat(day).replace(hour=hour, tzinfo=UTC)
        self.office.now += timedelta(**later)
        self.run_job()
        self.run_job()
        return self.server.heard()

    def register(self, code="OPEN", name="Open", account=None, start=date(2026, 12, 12), **details):
        about = api.Registration(name=name, start=start, **{"end": start} | details)
        self.do(account or self.olive, tournaments.register, code, about)

    def send(self, code="OPEN", account=None):
        file = api.Upload("games.csv", self.office.games([(1, 2, 1), (2, 3, 0.5)]).read_bytes())
        draft = inbox.start_draft(self.ledger, account or self.olive, code, [file])
        return inbox.send(self.ledger, draft.account, draft.id).report

    def on_the_desk(self, account):
        return [notice.subject for notice in self.ask(notices.notices_for, account)]


def open_federation(books):
    books.now = START
    books.init("--rulebook", "fide").open_with("2026-11-01", PLAYERS)
    roles = {"Chair": "chairman", "Clerk": "officer", "Olive Invented": "organiser", "Oscar Invented": "organiser"}
    for name, role in roles.items():
        email = f"{name.split()[0].lower()}@example.org"
        books.run("account", "invite", email, "--name", name, "--role", role, "--by", "Chair")
    return books


@pytest.fixture(scope="session")
def _opened(tmp_path_factory):
    return open_federation(Office(tmp_path_factory.mktemp("notices")))


@pytest.fixture
def server(tmp_path):
    started = MailServer(tmp_path).start()
    yield started
    started.stop()


@pytest.fixture
def federation(_opened, tmp_path, server):
    books = Office(tmp_path)
    books.now = START
    shutil.copy(_opened.db, books.db)
    return Federation(books, server)


@pytest.fixture
def on_either(tmp_path, new_target, server):
    """The same, on each database."""
    found = Federation(open_federation(Office(tmp_path, new_target())), server)
    with found.ledger:
        yield found
