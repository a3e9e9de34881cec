"""Follows a forked command through its transaction, by listening to SQLAlchemy. The program is not altered."""

import mmap
import signal
import time

from sqlalchemy import Engine, Pool, event

STAGES = ["before the lock", "deciding", "writing", "committing", "after the commit"]
BEFORE, DECIDING, WRITING, COMMITTING, AFTER = range(len(STAGES))


class Stages:
    def __init__(self):
        # When each stage began, in memory that the parent can read after the child's death.
        self.began = memoryview(mmap.mmap(-1, 8 * len(STAGES))).cast("d")

    def reached(self):
        return max(stage for stage, began in enumerate(self.began) if began)

    def durations(self, ended):
        times = [*self.began, ended]
        return [times[stage + 1] - times[stage] for stage in range(len(STAGES))]

    def follow(self, fatal_stage=None, delay=0):
        """In the child. It dies `delay` seconds into `fatal_stage`."""

        def enter(stage):
            if not self.began[stage] and (stage == BEFORE or self.began[stage - 1]):
                self.began[stage] = time.monotonic()
                if stage == fatal_stage:
                    die_in(delay)

        def on_statement(connection, cursor, statement, *_):
            if "BEGIN IMMEDIATE" in statement or "advisory" in statement:
                enter(DECIDING)
            elif statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "CREATE", "DROP", "TRUNCATE")):
                enter(WRITING)

        event.listen(Engine, "before_cursor_execute", on_statement)
        event.listen(Engine, "commit", lambda _: enter(COMMITTING))
        event.listen(Pool, "reset", lambda *_: enter(AFTER))
        enter(BEFORE)


def die_in(seconds):
    # With no handler, the kernel ends the process as it does for SIGKILL: no Python runs, and nothing is flushed.
    # Unlike a parent that sleeps and then kills, the kernel's timer is punctual on a busy machine.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-6))
