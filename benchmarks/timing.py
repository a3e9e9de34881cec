"""Whole processes, timed from outside. A child's peak memory includes its parent's, so this one stays small."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

COMMAND = Path(sys.executable).with_name("rating-ledger")


class Cost(NamedTuple):
    seconds: float
    mebibytes: float = 0  # not measured


Measure = Callable[[int], Cost]


def process(words: Sequence[object]) -> Cost:
    with tempfile.TemporaryFile() as output:
        started = perf_counter()
        child = subprocess.Popen([str(word) for word in words], stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = perf_counter() - started, os.waitstatus_to_exitcode(status)
        if child.returncode:
            output.seek(0)
            sys.exit(f"{' '.join(map(str, words))} failed:\n{output.read()[-2000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def ledger(db: object, *words: object) -> Cost:
    return process([COMMAND, "--db", db, *words])


def quickest(runs: int, *measures: Measure) -> list[Cost]:
    """The shortest time and highest memory of each measure, which is told the number of the run.

    A shared machine only ever adds time, and does so in spells. So measures that are compared take turns.
    """
    rounds = [[measure(run) for measure in measures] for run in range(runs)]
    return [Cost(min(c.seconds for c in costs), max(c.mebibytes for c in costs)) for costs in zip(*rounds, strict=True)]


@contextmanager
def site(db: Path) -> Iterator[Callable[[str], Measure]]:
    """Serves a ledger on this machine, and times requests to it."""
    server = subprocess.Popen(
        [COMMAND, "--db", db, "serve", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    try:
        address = next(word for line in server.stdout or () for word in line.split() if word.startswith("http://"))

        def request(path: str) -> Cost:
            started = perf_counter()
            with build_opener(ProxyHandler({})).open(address.rstrip("/.,") + path, timeout=300) as response:
                response.read()
            return Cost(perf_counter() - started)

        yield lambda path: lambda run: request(path)
    finally:
        server.terminate()
        server.wait()
