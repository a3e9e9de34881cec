"""Whole processes, timed from outside. A child's peak memory includes its parent's, so this one stays small."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

ENOUGH_SECONDS = 20  # after so many, a measure is not taken again


class Cost(NamedTuple):
    seconds: float
    mebibytes: float = 0  # not measured


Measure = Callable[[], Cost]


def process(words: Sequence[object], folder: Path | None = None) -> Cost:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = perf_counter()
        child = subprocess.Popen([str(word) for word in words], stdout=output, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(map(str, words))} failed:\n{(output.read() + errors.read())[-2000:].decode()}")
        if os.environ.get("BENCH_CPU"):  # on a busy machine, this says more than the clock
            seconds = usage.ru_utime + usage.ru_stime
        mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(seconds, mebibytes)


def quickest(runs: int, measures: Sequence[Measure]) -> list[Cost]:
    """The shortest run of each. A shared machine only ever adds time, and does so in spells, so they take turns."""
    costs: list[list[Cost]] = [[] for _ in measures]
    for _ in range(runs):
        for measure, own in zip(measures, costs, strict=True):
            if sum(cost.seconds for cost in own) < ENOUGH_SECONDS:
                own.append(measure())
    return [min(own, key=lambda cost: cost.seconds) for own in costs]


def longest_wait(db: Path, reader: Callable[[Path], Cost]) -> Cost:
    """Of a writer that commits again and again while a reader works. It changes nothing."""
    waits = [0.0]
    with ThreadPoolExecutor() as threads, closing(sqlite3.connect(db, timeout=600, isolation_level=None)) as writer:
        reading = threads.submit(reader, db)
        while not wait([reading], timeout=0.05).done:
            started = perf_counter()
            writer.execute("PRAGMA user_version = 0")
            waits.append(perf_counter() - started)
        reading.result()
    return Cost(max(waits))


@contextmanager
def site(command: Path, db: Path) -> Iterator[Callable[[str], Cost]]:
    """Serves a ledger on this machine, and times requests to it."""
    words = [command, "--db", db, "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(word for line in server.stdout or () for word in line.split() if word.startswith("http://"))

            def request(path: str) -> Cost:
                started = perf_counter()
                with build_opener(ProxyHandler({})).open(address.rstrip("/.,") + path, timeout=600) as response:
                    while response.read(2**20):
                        pass
                return Cost(perf_counter() - started)

            yield request
        finally:
            server.terminate()
