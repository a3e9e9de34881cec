"""Runs a command in a forked process. The program is already imported, so no time goes on starting it."""

import os
import sys
import traceback
from typing import NamedTuple

from cli.main import cli

CRASHED = 70


class Ending(NamedTuple):
    status: int  # negative: the signal that ended it
    output: str


def start(office, words, prepare=lambda: None):
    """Gives a function that waits for the ending. `prepare` runs in the child, and sets up its fault."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        _be_the_command(office, words, prepare, writer)
    os.close(writer)

    def wait():
        with os.fdopen(reader) as pipe:
            output = pipe.read()
        ending = Ending(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), output)
        assert "Traceback" not in output and ending.status != CRASHED, f"{words}: {output}"
        return ending

    return wait


def _be_the_command(office, words, prepare, pipe):
    status = CRASHED
    try:
        sys.stdout = sys.stderr = os.fdopen(pipe, "w", buffering=1)
        sys.unraisablehook = sys.__unraisablehook__
        prepare()
        cli(["--db", office.db, *map(str, words)], obj=lambda: office.now)
    except SystemExit as leaving:
        status = leaving.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)  # never back into pytest
