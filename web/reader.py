"""How the site reads the ledger: consistently, and without holding writers up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from threading import Lock
from typing import Any, TypeVar

from sqlalchemy import Connection

from ledger.features.standings.honours import Honours, Series
from ledger.projections.state.view import View
from ledger.queries.corrections import ListDiff
from ledger.queries.explain import Explanation
from ledger.queries.list_order import ListOrder
from ledger.queries.list_parts import Selection
from ledger.queries.tournaments import TournamentSummary
from ledger.queries.traits import RegisterTraits, caught_up
from ledger.queries.withheld import all_withheld
from ledger.service.ledger import Clock, Ledger
from ledger.store import log
from ledger.store.database import Database
from web.memo import Memo

T = TypeVar("T")
Head = tuple[int, str]

TRIES_WITHOUT_A_LOCK = 3


@dataclass(frozen=True)
class Memory:
    orders: Memo[ListOrder] = field(default_factory=lambda: Memo(16))
    rated: Memo[list[str]] = field(default_factory=lambda: Memo(16))
    selections: Memo[Selection] = field(default_factory=lambda: Memo(64))
    diffs: Memo[ListDiff] = field(default_factory=lambda: Memo(8))
    files: Memo[bytes] = field(default_factory=lambda: Memo(5, queue=10))
    calendars: Memo[list[TournamentSummary]] = field(default_factory=lambda: Memo(1))
    series: Memo[list[Series]] = field(default_factory=lambda: Memo(1))
    honours: Memo[Honours] = field(default_factory=lambda: Memo(32))
    # Most of these are quick, and must not queue behind the one for which corrections are worked through a whole list.
    explanations: Memo[Explanation] = field(default_factory=lambda: Memo(256, at_once=3))
    tournaments: Memo[Any] = field(default_factory=lambda: Memo(32, at_once=3))
    hidden: Memo[set[int]] = field(default_factory=lambda: Memo(1))


@dataclass(frozen=True)
class Visit:
    """What a page may read."""

    view: View
    register: RegisterTraits
    memory: Memory

    def hidden(self) -> set[int]:
        """For leaving players out of a search or a filter. What is shown of anyone is for `web.privacy` to say."""
        return self.memory.hidden.get(
            self.register.version, lambda: all_withheld(self.view.state, self.register.marked)
        )


class Unlocked(Database):
    """On SQLite, a reader that holds its lock for one statement at a time."""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with super().reading() as connection:
            if self.on_sqlite:
                connection.exec_driver_sql("COMMIT")
            yield connection


class Reader:
    def __init__(self, target: str, clock: Clock) -> None:
        self.ledger = Ledger(target, clock)
        self._unlocked = Ledger(Unlocked(target), clock)
        self._memory = Memory()
        self._days: Memo[date] = Memo(1)
        self._register = RegisterTraits()
        self._catching_up = Lock()

    def head(self) -> Head:
        with self.ledger.database.reading() as connection:
            return log.head(connection)

    def today(self, head: Head) -> date:
        """Every request asks, so the answer is kept for the clock's minute."""

        def read() -> date:
            with self.ledger.reading() as view:
                return view.today

        return self._days.get((head, self.ledger.clock().replace(second=0, microsecond=0)), read)

    def read(self, page: Callable[[Visit], T]) -> T:
        """Every write moves the head. So if it has not moved, the statements all saw one state, as in a transaction."""
        for _ in range(TRIES_WITHOUT_A_LOCK):
            head = self.head()
            try:
                answer = self._visit(self._unlocked, head, page)
            except Exception:
                # A read that straddles a write can fail in any way.
                if self.head() == head:
                    raise
            else:
                if self.head() == head:
                    return answer
        return self._visit(self.ledger, self.head(), page)

    def close(self) -> None:
        self.ledger.database.close()
        self._unlocked.database.close()

    def _visit(self, ledger: Ledger, head: Head, page: Callable[[Visit], T]) -> T:
        with self._catching_up:
            if self._register.head != head:
                self._register = caught_up(self._register, self.ledger.database, head)
            register = self._register
        with ledger.reading() as view:
            return page(Visit(view, register, self._memory))
