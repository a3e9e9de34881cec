"""How the site reads the ledger: from one snapshot, which is replaced when the ledger or the day changes.

All that the site keeps about people belongs to that snapshot, so none of it outlives an erasure or a private mark.
Only the figures of pending corrections, which have ids but no names, pass to the next snapshot of the same log.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from threading import Condition, Lock
from typing import Any, NamedTuple, Protocol, TypeVar

from cachetools import LRUCache, cached

from ledger import store
from ledger.common.zones import zone_named
from ledger.errors import StoreError
from ledger.lists import ranks_on
from ledger.office import Clock
from ledger.overview import Ledger
from ledger.players import all_withheld, is_among, names_ever
from ledger.projections import View
from ledger.rules import Pool
from ledger.store import Database

T = TypeVar("T")
# Corrections take far longer to work out than lists. They are kept apart, so that no list displaces them.
CORRECTED_ROWS, LIST_ROWS = 2_000_000, 1_200_000
# A list takes several hundred bytes a row. Each counts as at least this large, so that few are kept.
LEAST_LIST_ROWS = 40_000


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
    corrected: Shared  # outlasts writes, so a key must name all that its value depends on, and no value may have a name
    childrens_clubs: bool  # whether the federation has chosen to show them

    def latest_ranks(self, pool: Pool) -> dict[int, int | None]:
        state = self.view.state
        return self.shared(("ranks", pool), lambda: ranks_on(state, state.lists(pool)[-1]))

    def is_hidden_name(self, name: str) -> bool:
        """Whether a guest of that name may be a private or erased player."""
        view = self.view
        return is_among(name, self.shared("hidden names", lambda: names_ever(view, all_withheld(view.state))))


class _Snapshot:
    def __init__(self, ledger: Ledger, earlier: "_Snapshot | None") -> None:
        # A ledger that cannot be read is refused before it is copied.
        with ledger.brief_reading() as view:
            self.zone = zone_named(view.state.charter.timezone)
        with ExitStack() as stack:
            self.ledger = Ledger(stack.enter_context(ledger.database.snapshot()), ledger.clock)
            self.version = self.version_of(self.ledger)
            self.lists = _new_shared(LIST_ROWS, LEAST_LIST_ROWS)
            self.corrected = _new_shared(CORRECTED_ROWS, 1)
            if earlier and store.has_only_grown(self.ledger.database, since=earlier.version.head):
                self.corrected = earlier.corrected
            self.close = stack.pop_all().close

    def version_of(self, ledger: Ledger) -> Version:
        return Version(store.head_and_build(ledger.database), ledger.clock().astimezone(self.zone).date())


def _new_shared(most_rows: int, least_rows_each: int) -> Shared:
    kept = LRUCache[Hashable, tuple[Any, int]](most_rows, getsizeof=lambda sized: max(sized[1], least_rows_each))

    @cached(kept, key=lambda key, *_: key, condition=Condition())
    def sized(key: Hashable, work_out: Callable[[], Any], rows: Callable[[Any], int]) -> tuple[Any, int]:
        found = work_out()
        return found, rows(found)

    return lambda key, work_out, rows=len: sized(key, work_out, rows)[0]


class Reader:
    def __init__(self, target: str, clock: Clock, childrens_clubs: bool = False) -> None:
        self.childrens_clubs = childrens_clubs
        self.ledger = Ledger(target, clock)
        self._snapshot: _Snapshot | None = None
        self._replacing = Lock()
        # One thread alone reads a SQLite file. The locks of several would overlap, and could keep a writer out.
        self._thread = ThreadPoolExecutor(1)
        self._check: Future[Version] | None = None

    async def version(self) -> Version:
        """The ledger's version now. A visit that begins afterwards sees that version or a later one."""
        # Visitors share a check that has not begun. Otherwise each in turn would wait for a ledger that is busy.
        if not self._check or self._check.running() or self._check.done():
            self._check = self._thread.submit(self._renew)
        return await asyncio.shield(asyncio.wrap_future(self._check))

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
                return snapshot.lists((view.state.head, key), work_out, rows)

            view.state.shared_layer = snapshot.corrected
            yield Visit(view, snapshot.ledger.database, shared, snapshot.corrected, self.childrens_clubs)

    @contextmanager
    def reading(self) -> Iterator[View]:
        """The ledger as it stands, for long work beside the site. It spares a second snapshot."""
        self._thread.submit(self._renew).result()
        with self.visit() as visit:
            yield visit.view

    def close(self) -> None:
        self._thread.submit(self._discard).result()
        self._thread.shutdown()
        self.ledger.database.close()

    def _renew(self) -> Version:
        earlier = self._snapshot
        # Taking a snapshot meets the same fault, and names its cause better.
        with suppress(StoreError):
            if earlier and earlier.version == earlier.version_of(self.ledger):
                return earlier.version
        with self._replacing:
            self._discard()
            self._snapshot = _Snapshot(self.ledger, earlier)
        return self._snapshot.version

    def _discard(self) -> None:
        if self._snapshot:
            self._snapshot.close()
        self._snapshot = None
