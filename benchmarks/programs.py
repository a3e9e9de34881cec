"""This checkout and the release, each with its own copy of every ledger."""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from benchmarks.timing import Cost, process, site

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Program:
    python: Path
    release: Path  # the release's interpreter, which builds the ledgers
    folder: Path
    scale: float

    @property
    def command(self) -> Path:
        return self.python.with_name("rating-ledger")

    def files(self, history: str) -> Path:
        """Built once, and kept for later runs with the same folder."""
        folder = self.folder / f"{history}-x{self.scale:g}"
        if not folder.exists():
            click.echo(f"Building the history: {history}", err=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as temporary:
                unfinished = Path(temporary, history)
                unfinished.mkdir()
                process([sys.executable, "-m", "benchmarks.ledgers", unfinished, history, self.scale], HERE.parent)
                process([self.release, HERE / "enter.py"], unfinished)
                unfinished.rename(folder)
        return folder

    def db(self, ledger: str) -> Path:
        """A history and one of its stages, such as million/rated."""
        history, stage = ledger.split("/")
        built = self.files(history) / f"{stage}.db"
        if self.python == self.release:
            return built
        upgraded = built.with_suffix(".upgraded")
        if not upgraded.exists():
            click.echo(f"Upgrading: {ledger}", err=True)
            self.run(self._copy(built), "db upgrade")
            (self.folder / "work.db").rename(upgraded)
        return upgraded

    def copy(self, ledger: str) -> Path:
        """To write to, until the next is made."""
        return self._copy(self.db(ledger))

    def run(self, db: Path | str, words: str, *more: object, **options: Any) -> Cost:
        return process([self.command, "--db", db, *words.split(), *more], **options)

    def read(self, ledger: str, words: str) -> Cost:
        """JSON is its answer."""
        return self.run(self.db(ledger), words, answer=json.loads if words.endswith("json") else None)

    def replay(self, db: Path | str) -> Cost:
        return self.run(db, "audit replay --format json", answer=_digests)

    def write(self, ledger: str, words: str) -> Cost:
        """Its answer is the digests of the lists afterwards."""
        db = self.copy(ledger)
        cost = self.run(db, words, folder=self.db(ledger).parent)
        return cost._replace(answer=self.run(db, "list dates --format json", answer=_digests).answer)

    def request(self, ledger: str, *paths: str) -> Cost:
        """For the last of the paths, on a site that has served only the others."""
        with site(self.command, self.db(ledger)) as request:
            return [request(path) for path in ("/", *paths)][-1]

    def _copy(self, db: Path) -> Path:
        return Path(shutil.copy(db, self.folder / "work.db"))


def _digests(output: bytes) -> list[str]:
    return [listed["digest"] for listed in json.loads(output)["lists"]]
