"""The process around the jobs: a timer to call them, and signals to stop them."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import time
from queue import Empty, SimpleQueue

from ledger.common.zones import zone_named
from ledger.overview import Ledger
from ledger.publication import Folder, prepare
from scheduler.clock import Watch
from scheduler.logs import log, logging_to_stderr
from scheduler.rounds import Rounds


def run_once(ledger: Ledger, at: time, folder: Folder | None) -> bool:
    """Whether all went well. It has not if automatic publication is off."""
    rounds = prepared_rounds(ledger, at, folder)
    with logging_to_stderr(ledger.clock), stop_signals() as signals:
        rounds.stopping = lambda: not signals.empty()
        well = rounds.run()
        if rounds.stopping():
            log.info("Stopped. The next run does whatever is left.")
    return well


def run_until_stopped(ledger: Ledger, at: time, folder: Folder | None, every: int) -> None:
    rounds = prepared_rounds(ledger, at, folder)
    with logging_to_stderr(ledger.clock), stop_signals() as signals:
        files = f"Files go to {folder.path}." if folder else "No files are written without --out."
        log.info("Started on %s. Lists are due at %s (%s). %s", ledger.database.name, f"{at:%H:%M}", rounds.zone, files)
        keep_calling([rounds.run], rounds, every, signals)
        log.info("Stopped.")


def keep_calling(jobs: Sequence[Callable[[], object]], rounds: Rounds, every: int, signals: SimpleQueue[int]) -> None:
    """Until a signal comes, and the jobs in hand have ended."""
    from scheduler.timer import schedule, timer

    stop = threading.Event()
    rounds.stopping, rounds.watch = stop.is_set, Watch(rounds.ledger.clock())
    clockwork = timer(jobs)
    clockwork.start()
    received = None
    while received is None:
        schedule(clockwork, jobs, rounds.at, rounds.zone)
        received = _next_signal(signals, every)
    log.info("Stopping on %s, after the step in hand.", signal.Signals(received).name)
    stop.set()
    clockwork.remove_all_jobs()  # APScheduler fails if it is shut down while it starts a job
    clockwork.shutdown(wait=True)


def _next_signal(signals: SimpleQueue[int], seconds: int) -> int | None:
    """Waits a second at a time, because Ctrl-C does not end a wait on Windows. The clock has no effect on the wait."""
    for _ in range(seconds):
        with suppress(Empty):
            return signals.get(timeout=1)
    return None


def prepared_rounds(ledger: Ledger, at: time, folder: Folder | None) -> Rounds:
    """A fault at the start is most likely a wrong option, so it ends the process instead of being retried."""
    with ledger.brief_reading() as view:
        zone = zone_named(view.state.charter.timezone)
    if folder:
        prepare(ledger, folder)
    return Rounds(ledger, zone, at, folder)


@contextmanager
def stop_signals() -> Iterator[SimpleQueue[int]]:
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
