"""Reviewing a large federation takes seconds. So it is done in a thread, and kept until the ledger changes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from threading import Lock
from typing import Generic, TypeVar

from ledger.projections import View

T = TypeVar("T")
SECONDS_WAITED = 2.5


class Reviews(Generic[T]):
    """The latest answer to one query."""

    def __init__(self, reading: Callable[[], AbstractContextManager[View]], query: Callable[[View], T]) -> None:
        self._reading, self._query = reading, query
        self._worker, self._lock = ThreadPoolExecutor(1, "review"), Lock()
        self._of: object = None
        self._latest: Future[T] = Future()

    def review(self, version: object) -> T | None:
        """None if it is not ready yet. `version` tells one state of the ledger from another."""
        with self._lock:
            if self._of != version:
                self._latest.cancel()
                self._of, self._latest = version, self._worker.submit(self._worked_out)
            future = self._latest
        if not wait([future], SECONDS_WAITED).done or future.cancelled():
            return None
        if future.exception():
            self._of = None  # The next request tries again.
        return future.result()

    def _worked_out(self) -> T:
        with self._reading() as view:
            return self._query(view)
