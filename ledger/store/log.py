"""Appends events to the log and reads them back."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from functools import lru_cache

from sqlalchemy import ColumnElement, Connection, bindparam, select

from ledger.errors import StoreError, Unproven
from ledger.events import codec
from ledger.events.base import Entry, Event
from ledger.store import migrate
from ledger.store.chain import BEFORE_THE_FIRST, StoredEvent, event_hash
from ledger.store.database import Database
from ledger.store.schema import events
from ledger.store.sql import insert_rows, tolerate_bad_text

EVENTS_PER_PAGE = 200
_NEIGHBOURS, _NEIGHBOURHOODS_KEPT = 32, 16
_HEAD = select(events.c.seq, events.c.hash).order_by(events.c.seq.desc()).limit(1)
_PREVIOUS_HASH = select(events.c.hash).where(events.c.seq == bindparam("seq") - 1).correlate(None).scalar_subquery()
_WITH_PREVIOUS_HASH = select(_PREVIOUS_HASH, events).where(events.c.seq == bindparam("seq"))
_PAGE = (
    select(events)
    .where(events.c.seq > bindparam("after"), events.c.seq <= bindparam("up_to"))
    .order_by(events.c.seq)
    .limit(bindparam("size"))
)


def head(connection: Connection) -> tuple[int, str]:
    """The last event's number and hash."""
    last = connection.execute(_HEAD).first()
    return (last.seq, last.hash) if last else (0, BEFORE_THE_FIRST)


def recorded_at(connection: Connection, seq: int) -> datetime:
    text = connection.scalar(select(events.c.recorded_at).where(events.c.seq == seq))
    try:
        return datetime.strptime(text or "", "%Y-%m-%dT%H:%M:%S.%f%z")
    except (TypeError, ValueError) as error:
        raise StoreError(f"Entry {seq} has {text!r} for the time of its recording.") from error


def pinned_head(database: Database) -> int:
    """The last event's number, in a ledger that this release can read."""
    with database.reading() as connection:
        migrate.require_readable_log(connection, database.name)
        tolerate_bad_text(connection)
        return head(connection)[0]


def append(connection: Connection, entries: Sequence[Entry]) -> None:
    """The entries of one transaction, under the writer's lock."""

    def chained(previous_hash: str) -> Iterator[StoredEvent]:
        for entry in entries:
            event = entry.event
            about = entry.on.isoformat(), entry.recorded_at, entry.by, entry.account
            row = StoredEvent(entry.seq, entries[-1].seq, event.TYPE, event.VERSION, *about, "", codec.encode(event))
            previous_hash = event_hash(previous_hash, row)
            yield row._replace(hash=previous_hash)

    insert_rows(connection, events, chained(head(connection)[1]))


def page(connection: Connection, after: int, up_to: int) -> list[StoredEvent]:
    rows = connection.execute(_PAGE, {"after": after, "up_to": up_to, "size": EVENTS_PER_PAGE}).all()
    return list(map(StoredEvent._make, rows))


def stored_events(source: Database | Connection, up_to: int, after: int = 0) -> Iterator[StoredEvent]:
    """From a database, each page is a short transaction of its own, which is safe because events never change."""
    while after < up_to:
        if isinstance(source, Database):
            with source.reading() as connection:
                tolerate_bad_text(connection)
                rows = page(connection, after, up_to)
        else:
            rows = page(source, after, up_to)
        if not rows:
            return
        yield from rows
        after = rows[-1].seq


def newest_first(
    database: Database, up_to: int, *conditions: ColumnElement[bool], size: int = 8
) -> Iterator[StoredEvent]:
    """The pages grow from `size`, so that a reader who stops early has paid for little."""
    while up_to > 0:
        query = select(events).where(events.c.seq <= up_to, *conditions).order_by(events.c.seq.desc()).limit(size)
        with database.reading() as connection:
            tolerate_bad_text(connection)
            rows = list(map(StoredEvent._make, connection.execute(query).all()))
        yield from rows
        up_to, size = rows[-1].seq - 1 if len(rows) == size else 0, min(2 * size, EVENTS_PER_PAGE)


def whole_log(database: Database, up_to: int) -> Iterator[StoredEvent]:
    """For a check, which must also see a row that someone numbered below 1."""
    return stored_events(database, up_to, after=-(2**63))


def read_row(source: Database | Connection, seq: int) -> StoredEvent:
    row = next(stored_events(source, seq, after=seq - 1), None)
    if row is None:
        raise StoreError(f"Entry {seq} is missing from the log.")
    return row


def read_event(source: Database | Connection, seq: int) -> Event:
    return entry_of(read_row(source, seq)).event


def read_intact_event(connection: Connection, seq: int) -> Event:
    """For a command, which must build on nothing that has changed since it was recorded."""
    found = connection.execute(_WITH_PREVIOUS_HASH, {"seq": seq}).first()
    if found is None:
        raise StoreError(f"Entry {seq} is missing from the log.")
    previous_hash, row = found[0], StoredEvent._make(found[1:])
    if event_hash(previous_hash or BEFORE_THE_FIRST, row) != row.hash:
        raise Unproven(f"Entry {seq} does not have its hash, so nothing was built on it.", cause="damaged-record")
    return entry_of(row).event


def rereader(database: Database) -> Callable[[int], Event]:
    """`read_event` for a replay. A correction asks for a period's reports again, which stand close together."""

    @lru_cache(_NEIGHBOURHOODS_KEPT)
    def neighbours(after: int) -> dict[int, StoredEvent]:
        return {row.seq: row for row in stored_events(database, after + _NEIGHBOURS, after)}

    return lambda seq: (
        entry_of(neighbours((seq - 1) // _NEIGHBOURS * _NEIGHBOURS).get(seq) or read_row(database, seq)).event
    )


def entry_of(row: StoredEvent) -> Entry:
    try:
        on = date.fromisoformat(row.dated_on)
    except (TypeError, ValueError) as error:
        raise StoreError(f"Entry {row.seq} has {row.dated_on!r} for its date.") from error
    event = codec.decode(row.seq, row.type, row.version, row.body)
    return Entry(row.seq, on, row.recorded_at, row.acted_by, row.account, event)
