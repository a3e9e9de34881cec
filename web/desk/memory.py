"""What the desk holds between two requests. It is in memory only, because it may be personal or secret."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

T = TypeVar("T")
KEPT_SECONDS = 3600


class Memory(Generic[T]):
    """Values that are forgotten after an hour. When it is full, the one that was used least recently goes."""

    def __init__(self, most: int, size: Callable[[T], int] = lambda _: 1) -> None:
        self._values: TTLCache[Hashable, T] = TTLCache(most, KEPT_SECONDS, getsizeof=size)
        self._turns = WeakValueDictionary[Hashable, Lock]()
        self._lock = Lock()

    def put(self, key: Hashable, value: T) -> None:
        with self._lock:
            self._values[key] = value

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.get(key)

    def take(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.pop(key, None)

    def turn(self, key: Hashable) -> Lock:
        """A lock for those who work on one key."""
        with self._lock:
            return self._turns.setdefault(key, Lock())
