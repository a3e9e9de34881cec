"""A federation that `setup` made, on 20 November 2026, with its December list to come. All people are invented."""

import socket
import tomllib
from datetime import datetime

import tomli_w

from ledger import api
from scheduler.backups import backups_in
from scheduler.jobs import Jobs
from scheduler.settings import load_settings
from scheduler.values import SETTINGS_FILE
from tests.support.office import Office

SITE, CHAIR, EMAIL = "https://ratings.example", "Invented Chair", "chair@example.org"
ABOUT = ["--name", "Invented Chess Union", "--address", SITE, "--chairman", CHAIR, "--email", EMAIL]
PLAYERS = {1: {"name": "Quillfeather, Maeve", "rating": 2000}, 2: 2000, 3: 1800}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Federation(Office):
    def set_up(self, *options):
        self.at("2026-11-20T12:00")
        self.port = free_port()
        self.link = self.run("setup", self.folder, *ABOUT, "--port", self.port, *options).stdout.split()[-1]
        return self

    def go_live(self, *options):
        self.set_up(*options).open_with("2026-11-01", PLAYERS)
        self.play("OPEN", "2026-11-15", [(1, 2, 1)])
        self.run("scheduler", "enable")
        return self

    def at(self, moment):
        """Sets the clock, also that of a process."""
        self.now = datetime.fromisoformat(f"{moment}Z")
        (self.folder / "clock.new").write_text(self.now.isoformat())
        (self.folder / "clock.new").replace(self.folder / "clock")
        return self

    def configure(self, **settings):
        path = self.folder / SETTINGS_FILE
        path.write_text(tomli_w.dumps(tomllib.loads(path.read_text()) | settings))
        return self

    def started(self):
        """The service's jobs, as a new process has them."""
        self.jobs = Jobs(api.Ledger(self.db, lambda: self.now), load_settings(self.folder))
        return self

    def work(self, moment=None):
        """Calls each job twice, since a second call must change nothing."""
        if moment:
            self.at(moment)
        for job in 2 * self.jobs.all():
            job()
        return self

    def backups(self):
        return [backup.path.name for backup in backups_in(load_settings(self.folder).backups.folder)]

    def published(self):
        return [row["date"] for row in self.read("list", "dates")["lists"] if not row["imported"]]


def alerts(server):
    """The subjects of those that the chairman has been mailed since the last call."""
    subjects = [message["Subject"] for message in server.new() if message.envelope == [EMAIL]]
    return [subject for subject in subjects if subject.startswith(("Alert", "Cleared"))]
