"""A ledger in its database: the one place where the store, the clock and the decisions meet."""

import getpass
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Connection

from ledger.common.text import clean
from ledger.common.zones import zone_named, zone_names
from ledger.errors import Refusal, StoreError
from ledger.events.accounts import SIGNED_IN
from ledger.events.base import Entry, Event
from ledger.events.office import LedgerOpened, RulesAdopted
from ledger.office.acts import act_of, code_of
from ledger.office.bounds import require_day
from ledger.office.decision import Action, Caution, Dated, Decision, Note
from ledger.office.powers import SCHEDULER, refuse_reserved, require_account_may, require_power, signed_in_as
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW, until
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import RuleBook
from ledger.store import cache, migrate, schema
from ledger.store.creation import new_database
from ledger.store.database import IN_MEMORY, Database
from ledger.store.transaction import Transaction

Clock = Callable[[], datetime]
MOST_LISTS_REWORKED = 2  # in a brief reading


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Receipt:
    """What a command wrote or, in a dry run, would have written."""

    entries: tuple[Entry, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


Write = Callable[[Callable[[Action], Decision]], Receipt]


class BaseLedger(ABC):
    """`overview.Ledger` completes it with what the subjects have to say about a write."""

    def __init__(self, target: str | Path | Database, clock: Clock = system_clock) -> None:
        self.database = target if isinstance(target, Database) else Database(target)
        self.clock = clock

    @classmethod
    def create(
        cls,
        target: str | Path,
        book: RuleBook | None = None,
        timezone: str = "UTC",
        *,
        on: date | None = None,
        by: str | None = None,
        dry_run: bool = False,
        clock: Clock = system_clock,
    ) -> Self:
        """Start a ledger where there is none. A dry run gives one that lives in memory."""
        from ledger.formats import rulebooks  # It is too slow an import for every command.

        if timezone not in zone_names():
            raise Refusal(f"{timezone!r} is not a time zone. Give a name such as Europe/Dublin, with its capitals.")
        now = clock()
        on, by = _business_date(on, now.astimezone(_zone(timezone)).date()), _who(by)
        opening = (
            LedgerOpened(ledger_id=secrets.token_hex(16), timezone=timezone),
            RulesAdopted(book=book or rulebooks.shipped(rulebooks.DEFAULT)),
        )
        if dry_run:
            with new_database(Database(target, create=True)):
                target = IN_MEMORY
        database = Database(target, create=True)
        with new_database(database) as connection:
            transaction = Transaction(connection)
            for event in opening:
                transaction.record(event, on, _timestamp(now), by, _account())
            transaction.commit()
        return cls(Database(target) if database.path else database, clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @contextmanager
    def brief_reading(self) -> Iterator[View]:
        """The ledger as it stands, for a short query. On SQLite, writers wait until it ends.

        While a correction reaches far back, any query may have to work out many lists again. It then gets a snapshot.
        """
        with self.database.reading() as connection:
            view = self._view(connection)
            if self.database.path is None or _lists_to_rework(view.state) <= MOST_LISTS_REWORKED:
                yield view
                return
        with self.reading() as view:
            yield view

    @contextmanager
    def reading(self) -> Iterator[View]:
        """The ledger as it stands, for any length of time. It is a snapshot, so writers go on meanwhile."""
        with self.database.snapshot() as snapshot, snapshot.reading() as connection:
            yield self._view(connection)

    def write(
        self,
        decide: Callable[[Action], Decision],
        *,
        on: date | None = None,
        by: str | None = None,
        dry_run: bool = False,
        as_scheduler: bool = False,
        replayed: State | None = None,
        signed_in: str | None = None,
    ) -> Receipt:
        """Carry out a decision, whole or not at all.

        `replayed` serves where the cached tables are out of date: a fault must be on record before they can be rebuilt.
        `signed_in` is the id of an account on the desk. It gives the author, and the date is today.
        """
        if signed_in is not None and (on or by is not None or as_scheduler):
            raise Refusal("Nobody who is signed in chooses an entry's date or author.", cause="chosen-date-or-author")
        with self.database.writing() as connection:
            transaction, now = self._begin(connection, replayed), self.clock()
            today = _today(transaction, now)
            state = transaction.state
            if signed_in is None:
                by, account = SCHEDULER if as_scheduler else _who(by), _account()
            else:
                by, account = signed_in_as(state, signed_in).by, SIGNED_IN + signed_in
            require_power(state, by, "write")
            day = _business_date(on, today)
            action = Action(state, transaction.texts, today, day, by, signed_in, connection=connection)
            receipt = _carry_out(transaction, action, _allowed(action, decide(action)), now, account)
            receipt = self.with_consequences(receipt, action, dry_run)
            if not dry_run:
                transaction.commit()
            return receipt

    def rehearse(self, decide: Callable[[Action], Decision], signed_in: str) -> Receipt:
        """A dry run that asks for no powers, so that a sender can see what an officer's acceptance would do."""
        with self.database.writing() as connection:
            transaction, now = self._begin(connection), self.clock()
            today, by = _today(transaction, now), signed_in_as(transaction.state, signed_in).by
            action = Action(transaction.state, transaction.texts, today, today, by, signed_in, connection=connection)
            return _carry_out(transaction, action, decide(action), now, SIGNED_IN + signed_in)

    @contextmanager
    def changing_desk_tables(self) -> Iterator[View]:
        """For work that nobody does in person, and that records no event. It is stored if the block ends well."""
        with self.database.writing() as connection:
            yield self._view(connection)
            connection.commit()

    @abstractmethod
    def with_consequences(self, receipt: Receipt, view: View, dry_run: bool) -> Receipt:
        """The view is of the ledger with the receipt's entries in it."""

    def _view(self, connection: Connection) -> View:
        transaction = self._begin(connection)
        return View(transaction.state, transaction.texts, _today(transaction, self.clock()), connection=connection)

    def _begin(self, connection: Connection, replayed: State | None = None) -> Transaction:
        is_older = migrate.revision(connection, self.database.name) != schema.REVISION
        if is_older:
            migrate.require_readable_log(connection, self.database.name)
        transaction = Transaction(connection)
        if not cache.is_current(connection, transaction.state.head):
            if replayed and replayed.head == transaction.state.head:
                return Transaction(connection, replayed)
            raise StoreError(
                f"The cached tables of {self.database.name} are from another release, or do not match its entries.",
                cause="cache-out-of-date",
            )
        if is_older:
            raise migrate.older(self.database.name)
        return transaction


def _carry_out(transaction: Transaction, action: Action, decision: Decision, now: datetime, account: str) -> Receipt:
    notes, warnings = [], []
    for step in decision:
        if isinstance(step, Note):
            notes.append(step)
        elif isinstance(step, Caution):
            warnings.append(step)
        else:
            event, day = (step.event, step.on) if isinstance(step, Dated) else (step, action.on)
            transaction.record(event, _business_date(day, action.today), _timestamp(now), action.by, account)
    return Receipt(tuple(transaction.entries), tuple(notes), tuple(warnings))


def _allowed(action: Action, decision: Decision) -> Decision:
    """The same steps, up to the first event that its author may not record."""
    for step in decision:
        event = step.event if isinstance(step, Dated) else step
        if isinstance(event, Event) and action.account:
            act = act_of(action.state, event, action.account)
            require_account_may(action.state, action.account, act, code_of(event))
        elif isinstance(event, Event):
            require_power(action.state, action.by, act_of(action.state, event))
        yield step


def _lists_to_rework(state: State) -> int:
    """Corrections count from the last list but one, because an explanation of the last list traces those it carried."""
    histories = (History(state, pool, until(state.lists(pool)[-2:][0], NOW)) for pool in state.pools_in_use())
    return sum(day >= history.stale_from for history in histories for day in history.dates)


def _today(transaction: Transaction, now: datetime) -> date:
    return now.astimezone(_zone(transaction.state.charter.timezone)).date()


def _zone(name: str) -> ZoneInfo:
    try:
        return zone_named(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise Refusal(f"This computer does not know the ledger's time zone, {name!r}.") from error


def _business_date(on: date | None, today: date) -> date:
    require_day(on, "entry's date")
    if on and on > today:
        raise Refusal(
            f"An entry cannot be dated {on}, which is in the future: the ledger's day is {today}.", cause="future-date"
        )
    return on or today


def _timestamp(now: datetime) -> str:
    return now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def _who(by: str | None) -> str:
    name = _account() if by is None else clean(by, "name of the one who acts")
    refuse_reserved(name)
    return name


def _account() -> str:
    try:
        # The environment can set this name, which must never pass for that of someone signed in.
        return clean(getpass.getuser(), "account name").replace(":", "_")
    except (KeyError, OSError, Refusal):
        return "unknown"
