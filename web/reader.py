"""How the site reads the ledger: consistently, and without holding writers up."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from threading import Condition, Lock, Semaphore
from typing import Annotated, Any, Generic, TypeVar

from cachetools import LRUCache, cached
from fastapi import Depends, Request
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.routing import APIRoute
from sqlalchemy import Connection
from starlette.types import Receive, Scope, Send

from ledger import store
from ledger.errors import StoreError
from ledger.explanations import Explanation
from ledger.lists import ListOrder, Moved, Selection
from ledger.office import Clock
from ledger.overview import Ledger
from ledger.players import NameIndex, RegisterFilterDetails, all_withheld, caught_up, is_among, names_ever
from ledger.projections import StateTable, View
from ledger.reports import Honours, OwnGame, Round, Series
from ledger.store import Database
from ledger.tournaments import TournamentSummary

T = TypeVar("T")
Head = tuple[int, str, str | None]  # the last event's number and hash, and the build of the cached tables

TRIES_WITHOUT_A_LOCK = 1
# Fewer than the server's 40 threads, so that a visit that holds a connection always finds a thread to finish on.
VISITS_AT_ONCE = 30


class Memo(Generic[T]):
    """Answers that are dear to work out, kept for the next visitor. A key must name all that its answer depends on."""

    def __init__(
        self, size: int, at_once: int = 1, queue: int = 1000, size_of: Callable[[T], int] | None = None
    ) -> None:
        # The rest wait their turn, so a crowd on a new list costs the time and memory of one visitor.
        self._turn = Semaphore(at_once)
        # Each who waits holds one of the server's threads, which other pages need.
        self._queue = Semaphore(queue)
        self._recall = cached(LRUCache[Hashable, T](size, size_of), key=lambda key, _: key, condition=Condition())(
            self._in_turn
        )

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if not self._queue.acquire(blocking=False):
            raise StoreError("A visitor was turned away: too many are waiting for answers that take long.")
        try:
            return self._recall(key, work_out)
        finally:
            self._queue.release()

    def _in_turn(self, _key: Hashable, work_out: Callable[[], T]) -> T:
        with self._turn:
            return work_out()


@dataclass(frozen=True)
class Memory:
    orders: Memo[ListOrder] = field(default_factory=lambda: Memo(4_000_000, size_of=lambda order: len(order.ids) + 1))
    rated: Memo[list[str]] = field(default_factory=lambda: Memo(16))
    selections: Memo[Selection] = field(default_factory=lambda: Memo(64))
    moved: Memo[list[Moved]] = field(default_factory=lambda: Memo(8))
    files: Memo[bytes] = field(default_factory=lambda: Memo(5, queue=10))
    proofs: Memo[bytes] = field(default_factory=lambda: Memo(2, queue=10))
    calendars: Memo[list[TournamentSummary]] = field(default_factory=lambda: Memo(4))
    checked: Memo[list[TournamentSummary]] = field(default_factory=lambda: Memo(64, at_once=3))
    series: Memo[list[Series]] = field(default_factory=lambda: Memo(1))
    honours: Memo[Honours] = field(default_factory=lambda: Memo(32))
    # Most of these are quick, and must not queue behind the one for which corrections are worked through a whole list.
    explanations: Memo[Explanation] = field(default_factory=lambda: Memo(256, at_once=3))
    tournaments: Memo[Any] = field(default_factory=lambda: Memo(32, at_once=3))
    rounds: Memo[list[Round]] = field(default_factory=lambda: Memo(8))
    players: Memo[Any] = field(default_factory=lambda: Memo(64, at_once=3))
    games: Memo[list[OwnGame]] = field(default_factory=lambda: Memo(64, at_once=3))
    # Lists with their pending corrections, counted in rows. One pool's may wait for another's, so none waits its turn.
    layers: Memo[StateTable] = field(
        default_factory=lambda: Memo(2_000_000, at_once=1000, size_of=lambda rows: len(rows) + 1)
    )
    hidden: Memo[set[int]] = field(default_factory=lambda: Memo(1))
    guests: Memo[bool] = field(default_factory=lambda: Memo(20_000))  # whether a name is like a hidden one
    hidden_names: Memo[NameIndex] = field(default_factory=lambda: Memo(1))


@dataclass(frozen=True)
class Reading:
    """What a page may read."""

    view: View
    register: RegisterFilterDetails
    memory: Memory
    childrens_clubs: bool  # whether the federation has chosen to show them

    def hidden(self) -> set[int]:
        """For leaving players out of a search or a filter. What is shown of anyone is for `web.privacy` to say."""
        return self.memory.hidden.get(
            self.register.version, lambda: all_withheld(self.view.state, self.register.marked)
        )

    def is_hidden_name(self, name: str) -> bool:
        """Whether a guest of that name may be one of the hidden players."""
        if not (ids := self.hidden()):
            return False
        head = self.register.head  # any new report may give a name to a hidden player's FIDE id
        index = self.memory.hidden_names.get(head, lambda: names_ever(self.view, ids))
        return self.memory.guests.get((head, name), lambda: is_among(name, index))


class HeadMoved(Exception):
    """The ledger was written to while a page was read, so the page must be read again."""


class Unlocked(Database):
    """On SQLite, a reader that holds its lock for one statement at a time."""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with super().reading() as connection:
            if self.on_sqlite:
                connection.exec_driver_sql("COMMIT")
            yield connection


class Reader:
    def __init__(self, target: str, clock: Clock, childrens_clubs: bool = False) -> None:
        self.ledger = Ledger(target, clock)
        self.childrens_clubs = childrens_clubs
        self._unlocked = Ledger(Unlocked(target), clock)
        self._memory = Memory()
        self._days: Memo[date] = Memo(1)
        self._register = RegisterFilterDetails()
        self._build: str | None = None
        self._catching_up = Lock()
        self.seats = asyncio.Semaphore(VISITS_AT_ONCE)

    def head(self) -> Head:
        with self.ledger.database.reading() as connection:
            return *store.head(connection), store.build(connection)

    def today(self, head: Head) -> date:
        """Every request asks, so the answer is kept for the clock's minute."""

        def read() -> date:
            with self.ledger.reading() as view:
                return view.today

        return self._days.get((head, self.ledger.clock().replace(second=0, microsecond=0)), read)

    @contextmanager
    def reading(self, locked: bool = False) -> Iterator[Reading]:
        """Every write moves the head. So if it has not moved, the statements all saw one state, as in a transaction."""
        head = self.head()

        def require_unmoved() -> None:
            if not locked and self.head() != head:
                raise HeadMoved

        def untorn(work_out: Callable[[], T]) -> T:
            answer = work_out()
            require_unmoved()  # or it would be kept beyond the write that tore it
            return answer

        try:
            register, memory = self._remembered_at(head)
            with (self.ledger if locked else self._unlocked).reading() as view:
                view.state.shared_layer = lambda key, work_out: memory.layers.get(key, partial(untorn, work_out))
                yield Reading(view, register, memory, self.childrens_clubs)
        finally:
            require_unmoved()  # also after an error: a read that straddles a write can fail in any way

    def close(self) -> None:
        self.ledger.database.close()
        self._unlocked.database.close()

    def _remembered_at(self, head: Head) -> tuple[RegisterFilterDetails, Memory]:
        """What was worked out before a rebuild may rest on the damage that it mended."""
        last, build = head[:2], head[2]
        with self._catching_up:
            if self._build != build:
                self._register, self._memory, self._build = RegisterFilterDetails(), Memory(), build
            if self._register.head != last:
                self._register = caught_up(self._register, self.ledger.database, last)
            return self._register, self._memory


class Rereading(APIRoute):
    """A route that is served again if the head moved meanwhile, and then in a transaction, as a command reads.

    That gives way to writers too, but by copying tables, which would be dear for a whole crowd.
    """

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        for _ in range(TRIES_WITHOUT_A_LOCK):
            with suppress(HeadMoved):
                return await super().handle(scope, receive, send)
        return await super().handle({**scope, "locked": True}, receive, send)


async def _visit(request: Request) -> AsyncIterator[Reading]:
    reader: Reader = request.app.state.reader
    async with reader.seats, contextmanager_in_threadpool(reader.reading("locked" in request.scope)) as reading:
        yield reading


# The reading ends with the endpoint, so that nothing has been sent when it turns out to be torn.
Visit = Annotated[Reading, Depends(_visit, scope="function")]
