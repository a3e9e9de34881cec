"""Answers that are dear to work out, kept for the next visitor."""

from collections.abc import Callable, Hashable
from threading import Lock, Semaphore
from typing import Generic, TypeVar

from ledger.errors import StoreError

T = TypeVar("T")


class Memo(Generic[T]):
    """Holds the values used last. A key must name everything that its value depends on."""

    def __init__(self, size: int, at_once: int = 1, queue: int = 1000) -> None:
        self._size = size
        self._values: dict[Hashable, T] = {}
        self._looking = Lock()
        # The rest wait their turn, so a crowd on a new list costs the time and memory of one visitor.
        self._working = Semaphore(at_once)
        # Each who waits holds one of the server's threads, which other pages need.
        self._queue = Semaphore(queue)

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if (value := self._recall(key)) is not None:
            return value
        if not self._queue.acquire(blocking=False):
            raise StoreError("A visitor was turned away: too many are waiting for answers that take long.")
        try:
            return self._in_turn(key, work_out)
        finally:
            self._queue.release()

    def _in_turn(self, key: Hashable, work_out: Callable[[], T]) -> T:
        with self._working:
            if (value := self._recall(key)) is None:
                value = work_out()
                self._keep(key, value)
            return value

    def _recall(self, key: Hashable) -> T | None:
        with self._looking:
            if key in self._values:
                self._values[key] = self._values.pop(key)
            return self._values.get(key)

    def _keep(self, key: Hashable, value: T) -> None:
        with self._looking:
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]
