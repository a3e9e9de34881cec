"""What is measured. Each case gives rows of the manual's table."""

import json
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory

from benchmarks.programs import HERE, Program
from benchmarks.service import measure
from benchmarks.timing import Cost, longest_wait, process, quickest, site

# Of the histories in `ledgers.py`, which is not imported so that this process stays small.
FIRST_PLAYER, LAST_LIST = 1_000_001, "2012-01-01"

Task = Callable[[Program], Cost]


@dataclass(frozen=True)
class Bench:
    program: Program
    others: Path  # an interpreter that has the other rating packages
    runs: int

    def costs(self, *tasks: Task) -> list[Cost]:
        return quickest(self.runs, [partial(task, self.program) for task in tasks])

    def row(self, name: str, task: Task, beside: str = "", other: Task | None = None) -> str:
        if other is None:
            return _row(name, *self.costs(task))
        cost, compared = self.costs(task, other)
        return _row(name, cost, _ratio(cost, compared, beside))


def _row(name: str, cost: Cost, compared: str = "") -> str:
    return f"|{name}|{_figures(cost)}|{compared}|"


def _ratio(cost: Cost, other: Cost, beside: str) -> str:
    return f"{cost.seconds / other.seconds:.2f}× {beside}"


def _figures(cost: Cost) -> str:
    return f"{cost.seconds:.2f}" + (f" ({cost.mebibytes:,.0f})" if cost.mebibytes > 150 else "")


def _replay(ledger: str) -> Task:
    return lambda program: program.replay(program.db(ledger))


def _read(ledger: str, words: str) -> Task:
    return lambda program: program.read(ledger, words)


def _request(ledger: str, *paths: str) -> Task:
    return lambda program: program.request(ledger, *paths)


def replay(bench: Bench) -> Iterator[str]:
    def rate_with(package: str, program: Program) -> Cost:
        words = [bench.others, HERE / "other_packages.py", package, program.files("million") / "games.csv"]
        return Cost(float(check_output(words).split()[-1]))

    packages = "elote", "evalica"
    ours, *theirs = bench.costs(_replay("million/rated"), *(partial(rate_with, package) for package in packages))
    yield _row("`audit replay`, a million games", ours)
    for package, cost in zip(packages, theirs, strict=True):
        yield _row(f"`{package}`, the same games", cost, _ratio(cost, ours, "`audit replay`"))
    yield bench.row("`audit replay`, a million games with corrections", _replay("corrected/rated"))


def methods(bench: Bench) -> Iterator[str]:
    furthest_back = {"us-chess": 119, "irish": 29}
    fide, *national = bench.costs(*(_replay(f"{book}/rated") for book in ("fide", *furthest_back)))
    yield _row("`audit replay`, a million games under `fide`", fide)
    for (book, far), cost in zip(furthest_back.items(), national, strict=True):
        yield _row(f"`audit replay`, a million games under `{book}`", cost, _ratio(cost, fide, "`fide`"))
        publish = partial(Program.write, ledger=f"{book}-national/{far}-back", words="list publish --date 2020-01-01")
        yield bench.row("… `list publish`, 20,000 members, a correction ten years back", publish)


def postgresql(bench: Bench) -> Iterator[str]:
    from tests.support.postgres import throwaway_server

    with throwaway_server() as server:
        url = server.new_database()
        bench.program.run(url, "db restore", bench.program.db("million/rated"))
        yield bench.row("`audit replay`, a million games on PostgreSQL", lambda program: program.replay(url))


def large(bench: Bench) -> Iterator[str]:
    yield bench.row("`audit replay`, ten million games", _replay("large/rated"), "a million", _replay("million/rated"))
    yield bench.row("`list publish` there", lambda p: p.write("large/due", f"list publish --date {LAST_LIST}"))
    yield bench.row("First CSV download there", lambda p: p.request("large/rated", f"/lists/{LAST_LIST}/download.csv"))


def publishing(bench: Bench) -> Iterator[str]:
    stages = {
        "due": "`list publish`, 20,000 members",
        "1-back": "… with a correction one list back",
        "6-back": "… a year back",
        "59-back": "… ten years back",
    }
    for stage, name in stages.items():
        yield bench.row(
            name, partial(Program.write, ledger=f"national/{stage}", words="list publish --date 2020-01-01")
        )


def backfill(bench: Bench) -> Iterator[str]:
    for kind in "csv", "trf":
        task = partial(Program.write, ledger="reports/opened", words=f"backfill {kind}.csv")
        yield bench.row(f"`backfill`, 1,000 {kind.upper()} reports", task)


def intake(bench: Bench) -> Iterator[str]:
    """The command fails, and so stops the run, unless every report is recorded."""

    def month(program: Program) -> Cost:
        db = program.copy("national/due")
        with TemporaryDirectory() as inbox:
            process([sys.executable, "-m", "benchmarks.inbox", db, inbox, program.scale], HERE.parent)
            return program.run(db, "results intake --on 2019-12-31", inbox)

    yield bench.row("`results intake`, 50 reports at 20,000 members", month)


def desk(bench: Bench) -> Iterator[str]:
    """The run stops unless every report that was sent then waits in the inbox."""
    words = [sys.executable, "-m", "benchmarks.desk", bench.program.copy("national/due"), bench.program.scale]
    seconds = json.loads(check_output([str(word) for word in words], cwd=HERE.parent))
    names = {
        "check": "The desk at 20,000 members: checking a report of 284 players",
        "uploads": "… ten organisers at once, who check and send 50 reports in all",
        "public": "… the slowest public page meanwhile",
        "inbox": "… the inbox, with those 50 waiting",
        "review": "… the whole review",
        "titles": "… norms and titles",
        "players": "… the register",
    }
    for key, name in names.items():
        yield f"|{name}|{seconds[key]:.2f}||"


def corrections(bench: Bench) -> Iterator[str]:
    for name, period in ("`list diff`, 100 corrections", 3), ("… two periods earlier", 1):
        many, one = (_read(f"corrections/{count}-in-{period}", "list diff --format json") for count in (100, 1))
        yield bench.row(name, many, "one", one)
    # Someone whom they moved most, on the list that carries them and on the ordinary list before it.
    words = [bench.program.command, "--db", bench.program.db("corrections/100-in-3"), "list", "diff", "--format=json"]
    moved = json.loads(check_output(words))["players"][0]["id"]
    ledger, lists = "corrections/100-in-3-published", ("2010-09-01", "2010-07-01")
    after, ordinary = (_read(ledger, f"player explain {moved} --date {day}") for day in lists)
    yield bench.row("`player explain` after them", after, "ordinary", ordinary)
    after, ordinary = (_request(ledger, f"/players/{moved}/lists/{day}") for day in lists)
    yield bench.row("… its page", after, "ordinary", ordinary)


def history(bench: Bench) -> Iterator[str]:
    def write(stage: str, program: Program) -> Cost:
        with TemporaryDirectory() as folder:
            return program.run(program.db(f"juniors/{stage}"), "audit history history.jsonl", folder=Path(folder))

    for name, stage in ("`audit history`, a private junior", "one-private"), ("… a hundred", "many-private"):
        yield bench.row(name, partial(write, stage), "none", partial(write, "rated"))


def pending(bench: Bench) -> Iterator[str]:
    ledger, pages = "240-lists/pending", ("/tournaments/P240-1", "/tournaments/P239-1")
    yield bench.row("Second tournament page, correction pending", _request(ledger, *pages))


def readers(bench: Bench) -> Iterator[str]:
    """At 20,000 members no reader may keep a writer waiting for two seconds. A pending correction is the worst case."""
    latest = "/lists/2019-11-01"
    pages = ["/", latest, "/calendar", f"/players/{FIRST_PLAYER}", "/tournaments/P59-1"]
    files = [f"{latest}/download.csv", f"{latest}/download.xlsx", f"{latest}/bulletin.txt", "/verify/history"]
    commands = {
        "`audit verify`": "audit verify",
        "`audit export`": "audit export log.jsonl",
        "`audit report`": "audit report",
        "`list review`": "list review",
        "`list diff`": "list diff",
        "`list show`": "list show",
        "`list show --top 10`": "list show --top 10",
        "`tournament show`": "tournament show P59-1",
        "`stats year`": "stats year 2019",
    }

    def crowd(program: Program, db: Path) -> Cost:
        with site(program.command, db) as request, ThreadPoolExecutor(8) as visitors:
            return max(visitors.map(request, pages + files), key=lambda cost: cost.seconds)

    def command(words: str, program: Program, db: Path) -> Cost:
        with TemporaryDirectory() as folder:
            return program.run(db, words, folder=Path(folder))

    def wait(reader: Callable[[Program, Path], Cost], stage: str, program: Program) -> Cost:
        return longest_wait(program.copy(f"national/{stage}"), partial(reader, program))

    yield bench.row("Writer's wait at 20,000 members: pages and downloads", partial(wait, crowd, "59-back"))
    for name, words in commands.items():
        # The top ten are read in one transaction, but only if no old correction is pending.
        stage = "due" if "--top" in words else "59-back"
        yield bench.row(f"… {name}", partial(wait, partial(command, words), stage))


def service(bench: Bench) -> Iterator[str]:
    """Eight visitors ask without a pause for the home page, a list, the calendar, or one of a hundred players."""
    pages = ["/", "/lists/2019-11-01", "/calendar"] * 30 + [f"/players/{FIRST_PLAYER + n}" for n in range(100)]
    for members in 2_000, 20_000:
        program = replace(bench.program, scale=bench.program.scale * members / 20_000)
        found = measure(program.db("national/due"), pages)
        memory = f"{found.idle_mebibytes:,.0f} MiB idle, {found.peak_mebibytes:,.0f} at most"
        visits = f"{found.pages_a_second:,.0f} pages a second, 99% within {found.percentile_99:.2f} s"
        yield f"|`run` publishes, {members:,} members|{found.seconds:.2f}|{memory}; {visits}|"


def busy(bench: Bench) -> Iterator[str]:
    for command, subject in ("player explain", FIRST_PLAYER), ("tournament show", "P1-1"):
        many, few = (_read(f"busy/{events}", f"{command} {subject}") for events in (400, 100))
        yield bench.row(f"`{command}`, 400 events", many, "100", few)


def years(bench: Bench) -> Iterator[str]:
    tasks = {
        "`audit log --last 5`, 240 lists": lambda lists: _read(f"{lists}-lists/rated", "audit log --last 5"),
        "… `tournament screen`": lambda lists: _read(f"{lists}-lists/rated", f"tournament screen P{lists}-1"),
        "… `/calendar.ics`": lambda lists: _request(f"{lists}-lists/rated", "/calendar.ics"),
    }
    for name, task in tasks.items():
        yield bench.row(name, task(240), "24", task(24))


def everyday(bench: Bench) -> Iterator[str]:
    register = f"tournament register NEW --name New --start 2012-03-01 --end 2012-03-01 --on {LAST_LIST}"
    for name, words in ("--help", ""), ("status", ""), ("player explain", FIRST_PLAYER):
        yield bench.row(f"`{name}`", _read("million/rated", f"{name} {words}"))
    yield bench.row("`tournament register`", lambda program: program.run(program.copy("million/rated"), register))
    for name, path in ("Calendar page", "/calendar"), ("Player's page", f"/players/{FIRST_PLAYER}"):
        yield bench.row(f"{name}, under `fide`", _request("fide/rated", path))


CASES = {
    case.__name__: case
    for case in (
        replay,
        methods,
        postgresql,
        large,
        publishing,
        backfill,
        intake,
        desk,
        corrections,
        history,
        pending,
        readers,
        service,
        busy,
        years,
        everyday,
    )
}
