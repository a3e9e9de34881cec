"""Work that takes longer than a browser should wait. It goes on in a thread, while a page shows how far it is."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Lock, Thread
from typing import Generic, TypeVar

from ledger.common.progress import Progress

T = TypeVar("T")
SOON_SECONDS = 2
# Each piece of work may hold the whole ledger in memory.
_ONE_AT_A_TIME = Lock()


class LongWork(Generic[T]):
    """It starts at once. `work` gets a function that gives the progress of a named step."""

    def __init__(self, work: Callable[[Callable[[str], Progress]], T]) -> None:
        self.id = secrets.token_hex(8)
        self.progress = ("Waiting to begin", 0, 1)  # the step, the units done, and the units in all
        self._outcome = Future[T]()
        Thread(target=self._run, args=[work], daemon=True).start()

    def ends_soon(self) -> bool:
        """It waits a moment, so that short work needs no page of progress."""
        return bool(wait([self._outcome], SOON_SECONDS).done)

    def result(self) -> T:
        """Raises what the work raised."""
        return self._outcome.result()

    def _run(self, work: Callable[[Callable[[str], Progress]], T]) -> None:
        try:
            with _ONE_AT_A_TIME:
                self._outcome.set_result(work(self._step))
        except Exception as error:
            self._outcome.set_exception(error)

    def _step(self, name: str) -> Progress:
        def report(done: int, total: int) -> None:
            self.progress = name, done, total

        return report
