"""A large federation's review takes seconds. So it is worked out in a thread, and kept until the ledger changes."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock

from ledger import overview
from ledger.overview import Ledger, Review

SECONDS_WAITED = 1.5


class Reviews:
    def __init__(self) -> None:
        self._worker, self._lock = ThreadPoolExecutor(1, "review"), Lock()
        self._of: object = None
        self._latest: Future[Review] = Future()

    def review(self, ledger: Ledger, version: object) -> Review | None:
        """None if it is not ready yet. `version` tells one state of the ledger from another."""
        with self._lock:
            if self._of != version:
                self._latest.cancel()
                self._of, self._latest = version, self._worker.submit(_worked_out, ledger)
            future = self._latest
        if not wait([future], SECONDS_WAITED).done or future.cancelled():
            return None
        if future.exception():
            self._of = None  # The next request tries again.
        return future.result()


def _worked_out(ledger: Ledger) -> Review:
    with ledger.reading() as view:
        return overview.review(view)
