"""The process around the rounds: a timer to call them, signals to stop them, and the log."""

import logging
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, time
from queue import Empty, SimpleQueue

from ledger.common.zones import zone_named
from ledger.office import Clock
from ledger.overview import Ledger
from ledger.publication import Folder, prepare
from scheduler.clock import Watch
from scheduler.rounds import Rounds, log


def run_once(ledger: Ledger, at: time, folder: Folder | None) -> bool:
    """Whether all went well. It has not if automatic publication is off."""
    rounds = _rounds(ledger, at, folder)
    with _logging(ledger.clock), _stop_signals() as signals:
        rounds.stopping = lambda: not signals.empty()
        well = rounds.run()
        if rounds.stopping():
            log.info("Stopped. The next run does whatever is left.")
    return well


def run_until_stopped(ledger: Ledger, at: time, folder: Folder | None, every: int) -> None:
    from scheduler.timer import schedule_rounds, timer

    rounds, stop = _rounds(ledger, at, folder), threading.Event()
    rounds.stopping, rounds.watch = stop.is_set, Watch(ledger.clock())
    clockwork = timer()
    with _logging(ledger.clock), _stop_signals() as signals:
        files = f"Files go to {folder.path}." if folder else "No files are written without --out."
        log.info("Started on %s. Lists are due at %s (%s). %s", ledger.database.name, f"{at:%H:%M}", rounds.zone, files)
        clockwork.start()
        received = None
        while received is None:
            schedule_rounds(clockwork, rounds.run, at, rounds.zone)
            received = _next_signal(signals, every)
        log.info("Stopping on %s, after the step in hand.", signal.Signals(received).name)
        stop.set()
        clockwork.remove_all_jobs()  # APScheduler fails if it is shut down while it starts a job
        clockwork.shutdown(wait=True)
        log.info("Stopped.")


def _next_signal(signals: SimpleQueue[int], seconds: int) -> int | None:
    """Waits a second at a time, because Ctrl-C does not end a wait on Windows. The clock has no effect on the wait."""
    for _ in range(seconds):
        with suppress(Empty):
            return signals.get(timeout=1)
    return None


def _rounds(ledger: Ledger, at: time, folder: Folder | None) -> Rounds:
    """A fault at the start is most likely a wrong option, so it ends the process instead of being retried."""
    with ledger.brief_reading() as view:
        zone = zone_named(view.state.charter.timezone)
    if folder:
        prepare(ledger, folder)
    return Rounds(ledger, zone, at, folder)


@contextmanager
def _stop_signals() -> Iterator[SimpleQueue[int]]:
    """The first signal is queued. A second ends the process at once, which is safe too: a list is whole or absent."""
    signals: SimpleQueue[int] = SimpleQueue()  # unlike an Event, it may be used inside a signal handler
    numbers = (signal.SIGTERM, signal.SIGINT) if threading.current_thread() is threading.main_thread() else ()

    def note(received: int, frame: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        signals.put(received)

    before = {number: signal.signal(number, note) for number in numbers}
    try:
        yield signals
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _logging(clock: Clock) -> Iterator[None]:
    """To standard error, stamped in UTC by the clock that the ledger uses."""

    def stamp(record: logging.LogRecord) -> bool:
        record.stamp = f"{clock().astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        return True

    handler = logging.StreamHandler(sys.stderr)
    handler.addFilter(stamp)
    handler.setFormatter(logging.Formatter("%(stamp)s %(levelname)s %(message)s"))
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
