"""PostgreSQL, with `fsync` on, is killed during each command, and recovers from its write-ahead log."""

import os
import signal
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from tests.faults import child
from tests.faults.script import assert_sound, is_done, rehearse
from tests.faults.test_lost_connection import at_commit, at_statement
from tests.support.office import Office
from tests.support.postgres import throwaway_server
from tests.support.scale import report, soak_only

LONGEST_COMMIT_SECONDS = 0.005


def processes(server):
    """The server's first process, and those that it has started."""
    first = int(Path(server.folder, "data", "postmaster.pid").read_text().split()[0])
    return [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]


def kill(server, *_):
    with suppress(FileNotFoundError):
        for process in processes(server):
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)


def kill_soon(server, seconds, _):
    threading.Timer(seconds, kill, [server]).start()


def crash(server, office, step, prepare):
    """A server that outlasts the command is killed at once after it."""
    first = processes(server)[0]
    ending = child.start(office, step.words, prepare)()
    kill(server)
    while Path(f"/proc/{first}").exists():
        time.sleep(0.01)
    server.start()
    return ending


@soak_only
def test_a_command_is_whole_or_absent_after_the_server_is_killed(tmp_path):
    rng, counts = Random(1), Counter()
    with throwaway_server(durable=True) as server:
        assert server.execute("SHOW fsync") == [("on",)]
        unharmed = Office(tmp_path / "unharmed", server.new_database())
        steps = rehearse(unharmed)
        office = Office(tmp_path, server.new_database())
        for step in steps:
            early = partial(at_statement, rng.randint(1, 12), partial(kill, server))
            late = partial(at_commit, partial(kill_soon, server, rng.random() * LONGEST_COMMIT_SECONDS))
            for prepare in (early, late):
                ending = crash(server, office, step, prepare)
                done = is_done(office, step, ending)
                assert not (done and ending.status) or "not known whether this was recorded" in ending.output
                counts[f"{'on record' if done else 'not on record'}, exit status {ending.status}"] += 1
            if not done:
                office.run(*step.words)
        assert_sound(office, unharmed)
        assert Path(server.folder, "log").read_text().count("automatic recovery in progress") == counts.total()
    report("Kills of PostgreSQL", counts)
