"""One command's work on the ledger: events are applied as they come, and stored together or not at all."""

from datetime import date
from functools import lru_cache, partial

from sqlalchemy import Connection

from ledger.events import codec
from ledger.events.accounts import AccountErased
from ledger.events.base import Entry, Event
from ledger.events.players import PlayerErased, PlayersDescribed
from ledger.projections import fold
from ledger.projections.state.state import State
from ledger.store import log
from ledger.store.cache import StoredStorage
from ledger.store.texts import StoredTexts

EVENTS_KEPT = 128  # A query often asks for the same reports several times. Few lists have more than this.


class Transaction:
    def __init__(self, connection: Connection, replayed: State | None = None) -> None:
        """A state replayed from the events stands in for the cached tables, which are then left as they are."""
        self.connection = connection
        self.texts = StoredTexts(connection)
        self.entries: list[Entry] = []
        self._storage = StoredStorage(connection)
        head = log.head(connection)[0]
        # Not a method: in a cycle with the state, whole lists would wait for the collector.
        read_event = lru_cache(EVENTS_KEPT)(partial(_event, connection, head, self.entries))
        self.state = replayed or State(self._storage, read_event, head)

    def record(self, event: Event, on: date, recorded_at: str, by: str, account: str) -> None:
        entry = Entry(self.state.head + 1, on, recorded_at, by, account, event)
        self.entries.append(entry)
        fold.apply(self.state, entry)
        self.texts.save(entry.seq, event.sealed())
        if isinstance(event, PlayersDescribed):
            self.texts.index(dict(zip(event.players.id, event.players.name, strict=True)))
        elif isinstance(event, PlayerErased):
            self.texts.erase(event.texts)
            self.texts.index(dict.fromkeys(event.ids))
        elif isinstance(event, AccountErased):
            self.texts.erase(event.texts)

    def commit(self) -> None:
        if self.entries:
            self._require_texts_declared()
            log.append(self.connection, self.entries)
            if self.state.storage is self._storage:
                self._storage.save(self.state.head)
        self.connection.commit()  # Even without an entry, a decision may have changed the desk's tables.

    def _require_texts_declared(self) -> None:
        """A digest in a field that is not `Sealed` would go on record without its text."""
        if unsaved := self.texts.unsaved():
            for entry in self.entries:
                if not unsaved.isdisjoint(codec.encode(entry.event).split('"')):
                    raise TypeError(f"{entry.event.TYPE} has personal text in a field whose type is not Sealed")


def _event(connection: Connection, stored_head: int, unstored: list[Entry], seq: int) -> Event:
    return unstored[seq - stored_head - 1].event if seq > stored_head else log.read_intact_event(connection, seq)
