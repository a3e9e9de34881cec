"""How the site reads the ledger: from one snapshot, which is replaced when the ledger or the day changes.

All that the site keeps in memory belongs to that snapshot. So nothing outlives an erasure, a private mark or a restore.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from threading import Condition, Lock
from typing import Any, NamedTuple, Protocol, TypeVar
from zoneinfo import ZoneInfo

from cachetools import LRUCache, cached

from ledger import store
from ledger.errors import StoreError
from ledger.office import Clock
from ledger.overview import Ledger
from ledger.players import all_withheld, is_among, names_ever
from ledger.projections import View
from ledger.store import Database

T = TypeVar("T")
SHARED_ROWS = 2_000_000


class Shared(Protocol):
    """Gives what many pages need, such as a whole list. It is worked out once for each key, and `rows` is its size."""

    def __call__(self, key: Hashable, work_out: Callable[[], T], rows: Callable[[Any], int] = len) -> T: ...


class Version(NamedTuple):
    """All that a page depends on, besides its address."""

    head: store.Head
    day: date


@dataclass(frozen=True)
class Visit:
    """What a page may read."""

    view: View
    database: Database  # for the log
    shared: Shared
    childrens_clubs: bool  # whether the federation has chosen to show them

    def is_hidden_name(self, name: str) -> bool:
        """Whether a guest of that name may be a private or erased player."""
        view = self.view
        return is_among(name, self.shared("hidden names", lambda: names_ever(view, all_withheld(view.state))))


class _Snapshot:
    def __init__(self, ledger: Ledger) -> None:
        # A ledger that cannot be read is refused before it is copied.
        with ledger.brief_reading() as view:
            self.zone = ZoneInfo(view.state.charter.timezone)
        with ExitStack() as stack:
            self.ledger = Ledger(stack.enter_context(ledger.database.snapshot()), ledger.clock)
            self.version = self.version_of(self.ledger)
            self.close = stack.pop_all().close
        kept = LRUCache[Hashable, tuple[Any, int]](SHARED_ROWS, getsizeof=lambda sized: sized[1] + 1)
        self.recall = cached(kept, key=lambda key, *_: key, condition=Condition())(_sized)

    def version_of(self, ledger: Ledger) -> Version:
        return Version(store.head_and_build(ledger.database), ledger.clock().astimezone(self.zone).date())


def _sized(key: Hashable, work_out: Callable[[], Any], rows: Callable[[Any], int]) -> tuple[Any, int]:
    found = work_out()
    return found, rows(found)


class Reader:
    def __init__(self, target: str, clock: Clock, childrens_clubs: bool = False) -> None:
        self.childrens_clubs = childrens_clubs
        self._ledger = Ledger(target, clock)
        self._snapshot: _Snapshot | None = None
        self._replacing = Lock()
        # One thread alone reads a SQLite file. The locks of several would overlap, and could keep a writer out.
        self._thread = ThreadPoolExecutor(1)

    async def version(self) -> Version:
        """The ledger's version now. A visit that begins afterwards sees that version or a later one."""
        return await asyncio.wrap_future(self._thread.submit(self._renew))

    @contextmanager
    def visit(self) -> Iterator[Visit]:
        """A visit keeps its snapshot to the end, even if the site has replaced it."""
        with ExitStack() as stack:
            with self._replacing:
                if not (snapshot := self._snapshot):
                    raise StoreError("The site could not take a snapshot of the ledger.")
                view = stack.enter_context(snapshot.ledger.brief_reading())

            def shared(key: Hashable, work_out: Callable[[], T], rows: Callable[[Any], int] = len) -> T:
                # On PostgreSQL, a visit may see a later head than the snapshot's.
                found: T = snapshot.recall((view.state.head, key), work_out, rows)[0]
                return found

            view.state.shared_layer = shared
            yield Visit(view, snapshot.ledger.database, shared, self.childrens_clubs)

    def close(self) -> None:
        self._thread.submit(self._discard).result()
        self._thread.shutdown()
        self._ledger.database.close()

    def _renew(self) -> Version:
        if not self._snapshot or self._snapshot.version != self._snapshot.version_of(self._ledger):
            with self._replacing:
                self._discard()
                self._snapshot = _Snapshot(self._ledger)
        return self._snapshot.version

    def _discard(self) -> None:
        if self._snapshot:
            self._snapshot.close()
        self._snapshot = None
