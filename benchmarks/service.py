"""The whole service in its process: its memory, and how it answers visitors while it publishes. It needs Linux."""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter
from typing import NamedTuple

from benchmarks.timing import process

VISITORS = 8
COMMAND = [sys.executable, "-m", "benchmarks.on_list_day"]
ROOT = Path(__file__).parent.parent


class Figures(NamedTuple):
    idle_mebibytes: float
    peak_mebibytes: float
    seconds: float  # for the backup, the list and its files
    pages_a_second: float
    percentile_99: float


def measure(db: Path, pages: Sequence[str]) -> Figures:
    """It is idle once it has written every old list's files, audited, backed up, and served each page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory(dir=db.parent) as folder:
        shutil.copy(db, Path(folder, "ledger.db"))
        about = f"--name Invented --address http://127.0.0.1:{port} --chairman Chair --email chair@example.org"
        process([*COMMAND, "setup", folder, *about.split()], ROOT)
        as_the_unit_has_it = os.environ | {"MALLOC_ARENA_MAX": "2"}
        words = [*COMMAND, "run", folder, "--every", "1"]
        with subprocess.Popen(words, cwd=ROOT, env=as_the_unit_has_it, stderr=subprocess.PIPE, text=True) as service:
            try:
                _wait_for(service.stderr or (), "Backed up", "Automatic publication is off")
                with closing(HTTPConnection("127.0.0.1", port)) as connection:
                    for page in pages:
                        _request(connection, page)
                idle = _mebibytes(service.pid, "VmRSS")
                process([*COMMAND, "--folder", folder, "scheduler", "enable", "--by", "Chair"], ROOT)
                seconds, waits = _visit_until_published(service.stderr or (), port, pages)
                slowest = quantiles(waits, n=100, method="inclusive")[-1]
                return Figures(idle, _mebibytes(service.pid, "VmHWM"), seconds, len(waits) / seconds, slowest)
            finally:
                service.terminate()


def _visit_until_published(log: Iterable[str], port: int, pages: Sequence[str]) -> tuple[float, list[float]]:
    published, started = Event(), perf_counter()

    def visit(seed: int) -> list[float]:
        random, waits = Random(seed), []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            while not published.is_set():
                waits.append(_request(connection, random.choice(pages)))
        return waits

    with ThreadPoolExecutor(VISITORS) as visitors:
        visits = visitors.map(visit, range(VISITORS))
        try:
            _wait_for(log, "Published", "Next due")
        finally:
            published.set()
        waits = [wait for own in visits for wait in own]
    return perf_counter() - started, waits


def _request(connection: HTTPConnection, page: str) -> float:
    started = perf_counter()
    connection.request("GET", page, headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        sys.exit(f"{page} answered {response.status}.")
    return perf_counter() - started


def _wait_for(log: Iterable[str], *phrases: str) -> None:
    awaited = set(phrases)
    for line in log:
        if " ERROR " in line:
            sys.exit(f"The service failed: {line}")
        if not (awaited := {phrase for phrase in awaited if phrase not in line}):
            return
    sys.exit("The service ended.")


def _mebibytes(pid: int, kind: str) -> float:
    return int(re.findall(rf"{kind}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
