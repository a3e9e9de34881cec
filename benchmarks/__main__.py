"""Builds the inputs, takes each measure and prints it as a row of a Markdown table."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from benchmarks.timing import COMMAND, Cost, Measure, ledger, process, quickest, site

# The dates and ids of the histories in `history.py`, which is not imported so that this process stays small.
LAST_LIST, EVE, LARGE_PLAYER, DEMO_PLAYER = "2012-01-01", "2011-12-31", 1_000_001, 1_006
PERIODS = 12
RIVALS = ("elote", "riix", "evalica")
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

    def rival(self, name: str) -> Measure:
        python = sys.executable if name == "bare" else self.rivals_python
        words = [str(python), str(Path(__file__).with_name("rivals.py")), name, str(self.inputs("files") / "games.csv")]
        return lambda run: Cost(float(subprocess.check_output(words).split()[-1]))

    def backfill(self, db: object) -> Cost:
        return ledger(db, "backfill", self.inputs("files") / "manifest.csv")


def row(measure: str, cost: Cost, against: str = "", reference: Cost | None = None) -> str:
    memory = f"{cost.mebibytes:,.0f}" if cost.mebibytes else ""
    ratio = f"{cost.seconds / reference.seconds:.3g} × {against} ({reference.seconds:.3g} s)" if reference else ""
    return f"| {measure} | {cost.seconds:.3g} | {memory} | {ratio} |"


def replay(db: object) -> Measure:
    return lambda run: ledger(db, "audit", "replay")


def million(bench: Bench) -> Iterator[str]:
    yield from _million(bench, "", bench.copy, RIVALS if bench.rivals_python else ())


def postgresql(bench: Bench) -> Iterator[str]:
    from tests.support.postgres import throwaway_server

    def restored(kind: str, name: str) -> object:
        url, export = server.new_database(), bench.folder / f"{name}.jsonl"
        export.unlink(missing_ok=True)
        ledger(bench.copy(kind), "audit", "export", export)
        ledger(url, "db", "restore", export)
        return url

    with throwaway_server() as server:
        yield from _million(bench, "PostgreSQL: ", restored, ())


def _million(bench: Bench, label: str, copy: Callable[[str, str], object], rivals: Sequence[str]) -> Iterator[str]:
    plain = [copy("files", f"plain-{run}") for run in range(bench.runs)]
    bare, backfill = quickest(bench.runs, bench.rival("bare"), lambda run: bench.backfill(plain[run]))
    yield row(f"{label}`backfill` from files", backfill, "the bare loop", bare)
    corrected = copy("corrected", "corrected")
    ledger(corrected, "list", "publish", "--date", LAST_LIST)
    measures = bench.rival("bare"), replay(plain[0]), replay(corrected), *map(bench.rival, rivals)
    bare, without, with_corrections, *others = quickest(2 * bench.runs, *measures)
    yield row(f"{label}`audit replay`", without, "the bare loop", bare)
    yield row(f"{label}`audit replay` with corrections", with_corrections, "without", without)
    for name, cost in zip(rivals, others, strict=True):
        yield row(f"`{name}`, in memory", cost, "the bare loop", bare)


def large(bench: Bench) -> Iterator[str]:
    small, db = bench.copy("files", "plain"), bench.folder / "large.db"
    bench.backfill(small)

    def publish(back: int, run: int) -> Cost:
        """With a correction so many periods back, or with none."""
        work, period = bench.copy("large", "work" if back else "large"), PERIODS - back
        if back:
            report = bench.inputs("large") / f"corrected-{period}.trf"
            ledger(work, "results", "correct", f"P{period}-1", report, "--reason", "Reversed", "--on", EVE)
        return ledger(work, "list", "publish", "--date", LAST_LIST)

    measures = *(partial(publish, back) for back in (0, 1, 3)), replay(small), replay(db)
    plain, one_back, three_back, small_replay, large_replay = quickest(bench.runs, *measures)
    yield row("Large: `audit replay`", large_replay, "a million games", small_replay)
    yield row("Large: `list publish`", plain, "its replay", large_replay)
    yield row("Large: `list publish` with a correction one period back", one_back, "without", plain)
    yield row("Large: `list publish` with a correction three periods back", three_back, "without", plain)
    demo = bench.folder / "demo.db"
    demo.unlink(missing_ok=True)
    ledger(demo, "demo")
    yield from _pages(bench, demo, db)
    yield from _commands(bench, demo, db)


def _pages(bench: Bench, demo: Path, large_db: Path) -> Iterator[str]:
    pages = {
        "a player's page": (f"/players/{DEMO_PLAYER}", f"/players/{LARGE_PLAYER}"),
        "a page of the list": ("/lists/2009-11-01", f"/lists/{LAST_LIST}?page=2"),
    }
    first_requests = {
        "the list with a filter": f"/lists/{LAST_LIST}?juniors=true",
        "a calculation": f"/players/{LARGE_PLAYER}/lists/{LAST_LIST}",
        "an older list": "/lists/2011-01-01",
        "the list as CSV": f"/lists/{LAST_LIST}/download.csv",
    }
    with site(demo) as on_demo, site(large_db) as on_large:
        for name, paths in pages.items():
            small, cost = quickest(10 * bench.runs, on_demo(paths[0]), on_large(paths[1]))
            yield row(f"Large: {name}", cost, "the demo", small)
        for name, path in first_requests.items():
            yield row(f"Large: the first request for {name}", on_large(path)(0))


def _commands(bench: Bench, demo: Path, large_db: Path) -> Iterator[str]:
    report, by = bench.inputs("large") / "extra.trf", ["--by", "Chair"]
    registration = ["--name", "Extra", "--start", "2012-01-10", "--end", "2012-01-12", "--on", "2011-12-01", *by]
    for db in demo, large_db:
        ledger(db, "tournament", "register", "WARM", *registration)
        ledger(db, "results", "submit", "WARM", report, "--add-players", *by)

    def command(name: str, db: Path, run: int) -> Cost:
        words: dict[str, list[object]] = {
            "tournament register": [f"X{run}", *registration],
            "results submit": [f"X{run}", report, *by],
            "player explain": [DEMO_PLAYER if db == demo else LARGE_PLAYER],
            "player search": ["maka", "li"],
        }
        return ledger(db, *name.split(), *words.get(name, []))

    for name in "tournament register", "results submit", "player explain", "player search", "status":
        measures = _importing("sqlalchemy, pydantic"), partial(command, name, demo), partial(command, name, large_db)
        imports, on_demo, on_large = quickest(3 * bench.runs, *measures)
        yield row(f"Demo: `{name}`", Cost(on_demo.seconds), "importing SQLAlchemy and Pydantic", imports)
        yield row(f"Large: `{name}`", Cost(on_large.seconds), "the demo", on_demo)


def start(bench: Bench) -> Iterator[str]:
    imports, cost = quickest(5 * bench.runs, _importing("click"), lambda run: process([COMMAND, "--help"]))
    yield row("`--help`", Cost(cost.seconds), "importing Click", imports)


def _importing(modules: str) -> Measure:
    return lambda run: process([sys.executable, "-c", f"import {modules}"])


@click.command()
@click.option(
    "--folder", type=click.Path(file_okay=False, path_type=Path), help="Keep the inputs here, for later runs."
)
@click.option(
    "--scale", type=click.FloatRange(0.004), default=1.0, help="1 is a million games, and ten for the large ledger."
)
@click.option("--runs", type=click.IntRange(1), default=3, help="Each time is the shortest of at least this many runs.")
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--rivals-python", help="An interpreter that has the packages of benchmarks/requirements.txt.")
def main(folder: Path | None, scale: float, runs: int, only: tuple[str, ...], rivals_python: str | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(folder or Path(temporary), scale, runs, rivals_python)
        bench.folder.mkdir(parents=True, exist_ok=True)
        click.echo("| Measure | Seconds | MiB | Compared |\n|---|--:|--:|---|")
        for part in (million, postgresql, large, start):
            for line in part(bench) if part.__name__ in (only or PARTS) else ():
                click.echo(line)


if __name__ == "__main__":
    main()
