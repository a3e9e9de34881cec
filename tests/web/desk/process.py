"""`serve --desk` as a process of its own, which can be killed just before or just after a commit."""

import multiprocessing
import os
import re
import signal
import sys
from contextlib import contextmanager
from itertools import count

from sqlalchemy import Connection

from cli.main import cli
from tests.web.desk.support import FEDERATION

# Each process is forked from one that has loaded the program, so that a start takes little time.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__, "cli.serve", "uvicorn", "tests.web.desk.preloaded"])


@contextmanager
def running(office, killed_at=None):
    """Gives the address and the process. Moment 1 is before its first commit, 2 after it, 3 before its second..."""
    reader, writer = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_serve, args=(office.db, office.now, killed_at, writer))
    process.start()
    try:
        writer.close()
        with reader, open(reader.fileno(), closefd=False) as said:
            yield re.search(r"http://[0-9.:]+", said.readline())[0], process
    finally:
        process.kill()
        process.join()


def _serve(db, now, killed_at, writer):
    commit, moments = Connection.commit, count(1)

    def pass_a_moment():
        if next(moments) == killed_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def committing(connection):
        pass_a_moment()
        commit(connection)
        pass_a_moment()

    Connection.commit = committing
    os.dup2(writer.fileno(), sys.stdout.fileno())
    cli(["--db", db, "serve", "--desk", "--port", "0", "--name", FEDERATION], obj=lambda: now)
