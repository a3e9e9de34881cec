"""Drives the real command line in this process, as a rating officer would. All players are invented."""

import csv
import json
import sys
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from cli.main import cli
from cli.support import remedies
from ledger.store import log
from ledger.store.database import Database
from tests.support.calls import counting

# For tests that need a process of its own.
COMMAND = [sys.executable, "-m", "cli"]
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


def shift(day, days):
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


class Office:
    def __init__(self, folder, db=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = db or str(self.folder / "ledger.db")
        self.now = datetime(2026, 12, 1, 12, tzinfo=UTC)  # the ledger's clock; a test may set it
        self._files = count(1)

    def invoke(self, *words):
        """Any exception that would reach the user as a traceback fails the test."""
        arguments = ["--db", self.db, *map(str, words)]
        return CliRunner().invoke(cli, arguments, obj=lambda: self.now, catch_exceptions=False)

    def run(self, *words):
        result = self.invoke(*words)
        assert result.exit_code == 0, result.output
        return result

    def read(self, *words):
        return json.loads(self.run(*words, "--format", "json").stdout)

    def refused(self, *words, status=1):
        """The message of a command that must fail and write nothing."""
        before = self.head()
        result = self.invoke(*words)
        assert result.exit_code == status, result.output
        assert self.head() == before
        return result.stderr

    def refusal(self, *words):
        """The causes of a command that must fail and write nothing, each with its facts."""
        with counting(remedies, "remedy") as calls:
            self.refused(*words)
        return dict(call.args for call in calls)

    def causes(self, *words):
        """The causes of the notes and warnings of a command that must succeed, each with its facts."""
        with counting(remedies, "remedy") as calls:
            self.run(*words)
        return dict(call.args for call in calls)

    def head(self):
        database = Database(self.db)
        with database.reading() as connection:
            head = log.head(connection)[0]
        database.close()
        return head

    def init(self, *options):
        self.run("init", *options)
        return self

    def table(self, header, rows):
        path = self.folder / f"table-{next(self._files)}.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(","), *rows])
        return path

    def list_file(self, players):
        """By id: a rating, None for an unrated player, or a dict of columns. By default, established adults."""
        rows = []
        for id, given in players.items():
            columns = given if isinstance(given, dict) else {"rating": given}
            usual = {"id": id, "name": f"Invented {id}", "federation": "IRL", "birth_year": 1970, "rating": None}
            rows.append(usual | {"total_games": 100 if columns.get("rating") else None} | columns)
        header = list(dict.fromkeys(key for row in rows for key in row))
        return self.table(",".join(header), [[row.get(key) for key in header] for row in rows])

    def open_with(self, day, players, *options):
        return self.run("list", "import", self.list_file(players), "--date", day, *options)

    def games(self, games):
        """(white, black, White's score or a result as written), one game to a round."""
        rows = [[n, white, black, RESULTS.get(score, score)] for n, (white, black, score) in enumerate(games, 1)]
        return self.table("round,white,black,result", rows)

    def register(self, code, start, *options, end=None):
        dates = ["--start", start, "--end", end or start, "--on", shift(start, -45)]
        return self.run("tournament", "register", code, "--name", f"Event {code}", *dates, *options)

    def play(self, code, start, games, *options, end=None, received=None):
        """Register a tournament in good time and submit its games, which may be another's again."""
        self.register(code, start, *options, end=end)
        return self.run(
            "results", "submit", code, self.games(games), "--accept-duplicate", "--on", received or end or start
        )

    def publish(self, day, *options):
        self.run("list", "publish", "--date", day, "--on", day, *options)
        return self.listed(day, *options)

    def publish_through(self, day, pool="standard"):
        """Publish every list up to `day`, and give the last."""
        while (coming := next(p["next_list"] for p in self.read("status")["pools"] if p["pool"] == pool)) <= day:
            self.run("list", "publish", "--date", coming, "--on", coming, "--pool", pool)
        return self.listed(day, "--pool", pool)

    def listed(self, day, *options):
        return {row["id"]: row for row in self.read("list", "show", "--date", day, *options)["players"]}

    def ratings(self, day, *options):
        return {id: row["rating"] for id, row in self.listed(day, *options).items()}

    def entrants(self, code):
        return {row["id"]: row for row in self.read("tournament", "show", code)["players"]}

    def replays(self):
        return self.read("audit", "replay")["ok"]
