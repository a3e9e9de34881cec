"""The installed command, and the ledgers that it is measured on."""

import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks.timing import Cost, process, site

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Program:
    folder: Path
    scale: float

    @property
    def command(self) -> Path:
        return Path(sys.executable).with_name("rating-ledger")

    def files(self, history: str) -> Path:
        """Built once, and kept for later runs with the same folder."""
        folder = self.folder / f"{history}-x{self.scale:g}"
        if not folder.exists():
            click.echo(f"Building the history: {history}", err=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as temporary:
                unfinished = Path(temporary, history)
                unfinished.mkdir()
                process([sys.executable, "-m", "benchmarks.ledgers", unfinished, history, self.scale], HERE.parent)
                process([sys.executable, HERE / "enter.py"], unfinished)
                unfinished.rename(folder)
        return folder

    def db(self, ledger: str) -> Path:
        """A history and one of its stages, such as million/rated."""
        history, stage = ledger.split("/")
        return self.files(history) / f"{stage}.db"

    def copy(self, ledger: str) -> Path:
        """To write to, until the next is made."""
        return Path(shutil.copy(self.db(ledger), self.folder / "work.db"))

    def run(self, db: Path | str, words: str, *more: object, folder: Path | None = None) -> Cost:
        return process([self.command, "--db", db, *words.split(), *more], folder)

    def read(self, ledger: str, words: str) -> Cost:
        return self.run(self.db(ledger), words)

    def replay(self, db: Path | str) -> Cost:
        """The command fails, and so stops the run, unless every list comes out as it was published."""
        return self.run(db, "audit replay")

    def write(self, ledger: str, words: str) -> Cost:
        return self.run(self.copy(ledger), words, folder=self.db(ledger).parent)

    def request(self, ledger: str, *paths: str) -> Cost:
        """For the last of the paths, on a site that has served only the others."""
        with site(self.command, self.db(ledger)) as request:
            return [request(path) for path in ("/", *paths)][-1]
