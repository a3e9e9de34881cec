"""Builds the inputs, takes each measure and prints it as a row of a Markdown table."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click

from benchmarks.timing import COMMAND, Cost, ledger, process, site, typical

# The dates and ids of the histories in `history.py`, which is not imported so that this process stays small.
LAST_LIST, EVE, LARGE_PLAYER, DEMO_PLAYER = "2012-01-01", "2011-12-31", 1_000_001, 1_006
PARTS = ("million", "postgresql", "large", "start")


@dataclass(frozen=True)
class Bench:
    folder: Path
    scale: float
    runs: int
    rivals_python: str | None

    def inputs(self, kind: str) -> Path:
        """Built once, and kept for later runs with the same folder."""
        folder, size = self.folder / f"{kind}-{self.scale:g}", self.scale * (10 if kind == "large" else 1)
        if not folder.exists():
            click.echo(f"Building the history: {kind}", err=True)
            unfinished = Path(tempfile.mkdtemp(dir=self.folder))
            process([sys.executable, "-m", "benchmarks.ledgers", unfinished, kind, int(50_000 * size), int(1e6 * size)])
            unfinished.rename(folder)
        return folder

    def copy(self, kind: str, name: str = "work") -> Path:
        return Path(shutil.copy(self.inputs(kind) / "ledger.db", self.folder / f"{name}.db"))

    def rival(self, name: str) -> float:
        python = sys.executable if name == "bare" else self.rivals_python
        words = [str(python), str(Path(__file__).with_name("rivals.py")), name, str(self.inputs("files") / "games.csv")]
        return median(float(subprocess.check_output(words).split()[-1]) for _ in range(self.runs))

    def replay(self, db: object, runs: int | None = None) -> Cost:
        return typical(lambda run: ledger(db, "audit", "replay"), runs or self.runs)


def row(measure: str, cost: Cost | float, against: str = "", reference: float | None = None) -> str:
    seconds, memory = (cost.seconds, f"{cost.mebibytes:,.0f}") if isinstance(cost, Cost) else (cost, "")
    ratio = f"{seconds / reference:.2f} × {against}" if reference else against
    return f"| {measure} | {seconds:.3g} | {memory} | {ratio} |"


def million(bench: Bench, bare: float) -> Iterator[str]:
    for name in ("elote", "riix", "evalica") if bench.rivals_python else ():
        yield row(f"`{name}`, in memory", bench.rival(name), "the bare loop", bare)
    plain, corrected = bench.copy("files", "plain"), bench.copy("corrected", "corrected")
    yield row(
        "`backfill` from files",
        ledger(plain, "backfill", bench.inputs("files") / "manifest.csv"),
        "the bare loop",
        bare,
    )
    replay = bench.replay(plain)
    yield row("`audit replay`", replay, "the bare loop", bare)
    ledger(corrected, "list", "publish", "--date", LAST_LIST)
    yield row("`audit replay` with corrections", bench.replay(corrected), "without", replay.seconds)


def postgresql(bench: Bench, bare: float) -> Iterator[str]:
    from tests.support.postgres import throwaway_server

    with throwaway_server() as server:
        plain, corrected = server.new_database(), server.new_database()
        for url, kind in (plain, "files"), (corrected, "corrected"):
            export = bench.folder / f"{kind}.jsonl"
            export.unlink(missing_ok=True)
            ledger(bench.copy(kind), "audit", "export", export)
            ledger(url, "db", "restore", export)
        yield row(
            "PostgreSQL: `backfill`",
            ledger(plain, "backfill", bench.inputs("files") / "manifest.csv"),
            "the bare loop",
            bare,
        )
        replay = bench.replay(plain)
        yield row("PostgreSQL: `audit replay`", replay, "the bare loop", bare)
        ledger(corrected, "list", "publish", "--date", LAST_LIST)
        yield row("PostgreSQL: `audit replay` with corrections", bench.replay(corrected), "without", replay.seconds)


def large(bench: Bench, bare: float) -> Iterator[str]:
    db, inputs = bench.copy("large", "large"), bench.inputs("large")
    publish = ledger(db, "list", "publish", "--date", LAST_LIST)
    replay = bench.replay(db, runs=1)
    yield row("Large: `audit replay`", replay, "the bare loop", bare)
    yield row("Large: `list publish`", publish, "its replay", replay.seconds)
    for back in (1, 3):
        work, period = bench.copy("large"), 12 - back
        correction = [f"P{period}-1", inputs / f"corrected-{period}.trf", "--reason", "Reversed", "--on", EVE]
        ledger(work, "results", "correct", *correction)
        cost = ledger(work, "list", "publish", "--date", LAST_LIST)
        yield row(f"Large: `list publish` with a correction {back} back", cost, "without", publish.seconds)
    yield from everyday(bench, db)


def everyday(bench: Bench, large_db: Path) -> Iterator[str]:
    demo, report = bench.folder / "demo.db", bench.inputs("large") / "extra.trf"
    demo.unlink(missing_ok=True)
    ledger(demo, "demo")
    imports = typical(lambda run: process([sys.executable, "-c", "import sqlalchemy, pydantic"]), 3 * bench.runs)
    yield row("Importing SQLAlchemy and Pydantic", imports)
    on_demo, on_large = (_commands(bench, *where, report) for where in ((demo, DEMO_PLAYER), (large_db, LARGE_PLAYER)))
    for name, cost in on_demo.items():
        yield row(f"Demo: `{name}`", cost, "those imports", imports.seconds)
        yield row(f"Large: `{name}`", on_large[name], "the demo", cost.seconds)
    with site(demo) as demo_page, site(large_db) as large_page:
        pages = {
            "a player's page": (f"/players/{DEMO_PLAYER}", f"/players/{LARGE_PLAYER}"),
            "a page of the list": ("/lists/2009-11-01", f"/lists/{LAST_LIST}?page=2"),
        }
        for name, (demo_path, large_path) in pages.items():
            (_, small), (first, later) = demo_page(demo_path), large_page(large_path)
            yield row(f"Large: {name} (the first request takes {first:.2g} s)", later, "the demo", small)


def _commands(bench: Bench, db: Path, player: int, report: Path) -> dict[str, Cost]:
    dates, by, runs = ["--start", "2012-01-10", "--end", "2012-01-12"], ["--by", "Chair"], 3 * bench.runs
    ledger(db, "tournament", "register", "WARM", "--name", "Warm", *dates, "--on", "2011-12-01", *by)
    ledger(db, "results", "submit", "WARM", report, "--add-players", *by)
    commands = {
        "tournament register": lambda n: [f"X{n}", "--name", "Extra", *dates, "--on", "2011-12-01", *by],
        "results submit": lambda n: [f"X{n}", report, *by],
        "player explain": lambda n: [player],
        "player search": lambda n: ["maka", "li"],
        "status": lambda n: [],
    }
    return {
        name: typical(lambda run, name=name, words=words: ledger(db, *name.split(), *words(run)), runs)
        for name, words in commands.items()
    }


def start(bench: Bench, bare: float) -> Iterator[str]:
    imports = typical(lambda run: process([sys.executable, "-c", "import click"]), 3 * bench.runs)
    cost = typical(lambda run: process([COMMAND, "--help"]), 3 * bench.runs)
    yield row("`--help`", cost.seconds, "importing Click", imports.seconds)


@click.command()
@click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="Keep the inputs here, for later runs."
)
@click.option(
    "--scale", type=click.FloatRange(0.004), default=1.0, help="1 is a million games, and ten for the large ledger."
)
@click.option("--runs", type=click.IntRange(1), default=3, help="Times are medians of this many runs.")
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--rivals-python", help="An interpreter that has the packages of benchmarks/requirements.txt.")
def main(folder: Path | None, scale: float, runs: int, only: tuple[str, ...], rivals_python: str | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(folder or Path(temporary), scale, runs, rivals_python)
        bench.folder.mkdir(parents=True, exist_ok=True)
        bare = bench.rival("bare")
        click.echo("| Measure | Seconds | MiB | Compared |\n|---|--:|--:|---|")
        click.echo(row("A bare loop of floating-point Elo, in memory", bare))
        for part in (million, postgresql, large, start):
            for line in part(bench, bare) if part.__name__ in (only or PARTS) else ():
                click.echo(line)


if __name__ == "__main__":
    main()
