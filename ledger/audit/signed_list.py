"""The lines of a bulletin that sign a list's digest and pin the lists before it, for a check without the log."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from textwrap import fill
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from checker import bulletins, pins
from checker.files import entry_of
from ledger.audit.problems import Problem
from ledger.errors import StoreError
from ledger.events.lists import ListPublished
from ledger.projections.state.state import State
from ledger.store import log
from ledger.store.chain import StoredEvent
from ledger.store.database import Database
from ledger.store.schema import events

TAG = "rating-ledger signed list 1"
PINS_TAG = "rating-ledger lists so far 1"
MARKS_TAG = "rating-ledger list marks 1"


class _Pinned(NamedTuple):
    seq: int
    pool: str
    publishes: str | None  # the list, as a bulletin names it
    fingerprint: str


def signed_list_text(database: Database, seq: int, key_path: Path) -> str:
    """What is signed comes from the event, and from no cached table."""
    row = log.read_row(database, seq)
    if not isinstance(event := log.entry_of(row).event, ListPublished):
        raise StoreError(f"Entry {seq} publishes no list.", cause="damaged-record")
    message = (
        f"{TAG}\nlist {event.pool} {event.date} revision {event.revision}\ndigest {event.digest}\nhash {row.hash}\n"
    )
    return _with_signature(message, key_path)


def lists_so_far_texts(database: Database, wanted: Collection[int], key_path: Path | None) -> dict[int, str]:
    """For each of the publications, the block that pins every list up to it. No later event changes that."""
    return {seq: _with_signature(text, key_path) for seq, text in _lists_so_far(database, max(wanted)) if seq in wanted}


def marks_text(database: Database, seq: int) -> str:
    """For each pool, the block by which the checker names the first list that differs from a publication's pins."""
    marks: dict[str, list[str]] = {}
    for entry, so_far in _pins_in_turn(database, seq):
        marks.setdefault(entry.pool, []).append(so_far[entry.pool][: pins.MARK_DIGITS])
    return "".join(f"{MARKS_TAG}\n{fill(' '.join([pool, *own, 'end']))}\n" for pool, own in marks.items())


def _pins_in_turn(database: Database, up_to: int) -> Iterator[tuple[_Pinned, pins.Pins]]:
    """From the events alone."""
    so_far: pins.Pins = {}
    for entry in reversed([*map(_pinned, log.newest_first(database, up_to, events.c.type.in_(pins.PINNED_TYPES)))]):
        so_far = pins.extended(so_far, entry.pool, entry.fingerprint)
        yield entry, so_far


def _lists_so_far(database: Database, up_to: int) -> Iterator[tuple[int, str]]:
    for entry, so_far in _pins_in_turn(database, up_to):
        if entry.publishes:
            lines = [PINS_TAG, f"through {entry.publishes}", *(f"{pool} {pin}" for pool, pin in so_far.items()), "end"]
            yield entry.seq, "".join(f"{line}\n" for line in lines)


@cached(LRUCache(10_000), key=lambda row: row.hash, lock=Lock())
def _pinned(row: StoredEvent) -> _Pinned:
    """It is kept, because each bulletin asks again for every list before its own."""
    log.entry_of(row)  # refuses what is damaged, or from a newer release
    entry = entry_of(row._asdict())
    pool, day, revision = map(entry.body.get, ("pool", "date", "revision"))
    publishes = f"{pool} {day} revision {revision}" if entry.type == ListPublished.TYPE else None
    return _Pinned(row.seq, str(pool), publishes, pins.fingerprint(entry))


def _with_signature(message: str, key_path: Path | None) -> str:
    if key_path is None:
        return message
    from ledger.audit import keys

    key, signature = (part.hex() for part in keys.sign(key_path, message.encode()))
    return f"{message}key {key}\nsignature {signature[:64]}\n{signature[64:]}\n"


def pin_problems(text: str, database: Database, head: int) -> Iterator[Problem]:
    """What the bulletins of a text say of the lists so far, against the log."""
    blocks = list(bulletins.LISTS_SO_FAR.finditer(text))
    try:
        on_record = {" ".join(block.split()) for _, block in _lists_so_far(database, head)} if blocks else set()
    except StoreError:
        return  # the check of the chain reports a damaged event
    for block in blocks:
        if block[0].partition(" key ")[0] not in on_record:
            title = f"the {block['pool']} list of {block['date']}"
            yield Problem(None, f"The bulletin of {title} pins other lists than those on record.")


def announced_problems(text: str, state: State) -> Iterator[Problem]:
    """The digests in the bulletins of a text, against those on record."""
    on_record = {(p.pool, str(p.date), p.revision, p.digest) for p in state.ever_published()}
    for pool, day, revision, digest in sorted(bulletins.announcements(text) - on_record):
        title = f"the {pool} list of {day}" + (f", revision {revision}," if revision > 1 else "")
        if digest != "none":  # an extract that ends before it
            yield Problem(None, f"A bulletin gives {title} the digest {digest}, which is not on record.")


def signature_problems(text: str, trusted: Sequence[bytes]) -> Iterator[Problem]:
    """A bulletin from before lists were signed has only its checkpoint's signature."""
    for pattern, what in (bulletins.SIGNED_LIST, "the digest of"), (bulletins.LISTS_SO_FAR, "what pins all up to"):
        for block in pattern.finditer(text):
            for fault in bulletins.signature_faults(block[0], list(trusted)):
                yield Problem(None, f"In a bulletin, {what} the {block['pool']} list of {block['date']} {fault}")
