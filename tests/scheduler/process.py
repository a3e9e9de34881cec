"""The real command line as a process whose clock is a file, and which can be made to pause at a chosen point.

Usage: python -m tests.scheduler.process CLOCK_FILE POINT ARGUMENTS...
At the point it prints `paused`, and goes on when its standard input is closed.
"""

import gc
import sys
from datetime import datetime
from pathlib import Path

from cli.main import cli
from ledger.lists import scheduling
from ledger.store.cache import StoredStorage
from ledger.store.transaction import Transaction

# The function after whose first call the process pauses.
POINTS = {
    "looked": (scheduling, "first_due"),  # it knows what is due, and does not hold the lock yet
    "uncommitted": (StoredStorage, "save"),  # the event and the tables are written
    "committed": (Transaction, "commit"),  # and no file is
}


def pause_after(owner, name):
    original = getattr(owner, name)

    def pausing(*arguments):
        setattr(owner, name, original)
        result = original(*arguments)
        print("paused", flush=True)
        sys.stdin.read()
        return result

    setattr(owner, name, pausing)


if __name__ == "__main__":
    gc.set_threshold(500_000, 50, 50)  # as the installed command does
    clock_file, point, *arguments = sys.argv[1:]
    if point in POINTS:
        pause_after(*POINTS[point])
    cli(arguments, obj=lambda: datetime.fromisoformat(Path(clock_file).read_text()))
