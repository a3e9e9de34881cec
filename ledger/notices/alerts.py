"""Alerts to officers: one when a fault begins, and one when it clears.

The fault may be that the database cannot be written or reached. So an alert stays in this process's memory until it is
stored, and can be mailed from there.
"""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakKeyDictionary

from sqlalchemy import delete, insert, select

from ledger.errors import StoreError
from ledger.notices.outbox import Letter
from ledger.notices.reading import address_of, local_time
from ledger.notices.storing import store
from ledger.notices.values import Notice, desk, stamp, with_role
from ledger.office import BaseLedger, desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import alerts


@dataclass(frozen=True)
class OpenFault:
    cause: str
    since: datetime  # in the ledger's time zone
    text: str


@dataclass(frozen=True)
class _Change:
    cause: str
    text: str | None  # None when the fault has cleared
    made: datetime
    mailed: set[str] = field(default_factory=set)  # the accounts that had it from memory
    id: str = field(default_factory=lambda: secrets.token_hex(8))


@dataclass
class _Memory:
    """What the database said when it was last read, and what it has not taken yet."""

    causes: set[str] = field(default_factory=set)
    addresses: dict[str, str | None] = field(default_factory=dict)  # of staff, by account
    unstored: list[_Change] = field(default_factory=list)


_memories: WeakKeyDictionary[BaseLedger, _Memory] = WeakKeyDictionary()
_lock = threading.Lock()


def note_fault(ledger: BaseLedger, cause: str, text: str) -> None:
    """Call it as often as the fault is seen. It does not fail when the database does.

    `cause` is a few plain words for the mail's subject, such as "backup". `text` says what is wrong and what to do.
    """
    _note(ledger, _Change(cause, str(text), ledger.clock()))


def note_cleared(ledger: BaseLedger, cause: str) -> None:
    """Call it whenever all is well. Without a fault of that cause, it writes nothing."""
    _note(ledger, _Change(cause, None, ledger.clock()))


def open_faults(view: View) -> list[OpenFault]:
    rows = desk_tables(view).execute(select(alerts).order_by(alerts.c.since)).all()
    return [OpenFault(row.cause, local_time(view, row.since), row.text) for row in rows]


def unstored_alerts(ledger: BaseLedger) -> list[tuple[Letter, set[str]]]:
    """Letters that the database still cannot take. Whoever sends one adds its recipient to the set beside it."""
    with _lock:
        memory = _recalled(ledger)
        _store(ledger, memory)
        return [
            (Letter(notice.key, account, address, change.made, notice.subject, notice.text, notice.link), change.mailed)
            for change in memory.unstored
            for notice in [_notice(change, [])]
            for account, address in memory.addresses.items()
            if address and account not in change.mailed
        ]


def _note(ledger: BaseLedger, change: _Change) -> None:
    with _lock:
        memory = _recalled(ledger)
        is_open = change.cause in memory.causes
        for earlier in memory.unstored:
            is_open = earlier.text is not None if earlier.cause == change.cause else is_open
        if is_open != (change.text is not None):
            memory.unstored.append(change)
            _store(ledger, memory)


def _recalled(ledger: BaseLedger) -> _Memory:
    memory = _memories.setdefault(ledger, _Memory())
    with suppress(StoreError), ledger.brief_reading() as view:
        memory.causes = {fault.cause for fault in open_faults(view)}
        memory.addresses = {account: address_of(view, account) for account in _staff(view)}
    return memory


def _store(ledger: BaseLedger, memory: _Memory) -> None:
    if not memory.unstored:
        return
    with suppress(StoreError):
        with ledger.changing_desk_tables() as view:
            for change in memory.unstored:
                _store_one(view, change)
            causes = {fault.cause for fault in open_faults(view)}
        memory.causes, memory.unstored = causes, []


def _store_one(view: View, change: _Change) -> None:
    """It asks again under the writer's lock, because a second copy of the service may have seen the same."""
    tables, made = desk_tables(view), stamp(change.made)
    is_open = any(fault.cause == change.cause for fault in open_faults(view))
    if change.text is None and is_open:
        tables.execute(delete(alerts).where(alerts.c.cause == change.cause))
    elif change.text is not None and not is_open:
        tables.execute(insert(alerts).values(cause=change.cause, since=made, text=change.text))
    else:
        return
    store(view, [_notice(change, _staff(view))], made, change.mailed)


def _notice(change: _Change, recipients: list[str]) -> Notice:
    if change.text is None:
        word, text = "Cleared", f"The fault has cleared: {change.cause}. There is nothing more to do about it."
    else:
        word, text = "Alert", f"{change.text}\n\nYou will hear once more, when it has cleared."
    return Notice(f"alert {change.id}", recipients, f"{word}: {change.cause}", text, desk("notices"))


def _staff(view: View) -> list[str]:
    return with_role(view.state, "officer", "chairman")
