"""The lines of a bulletin that sign a list's digest, so that it can be checked without the log."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from checker import bulletins
from ledger.audit.problems import Problem
from ledger.errors import StoreError
from ledger.events.lists import ListPublished
from ledger.projections.state.state import State
from ledger.store import log
from ledger.store.database import Database

TAG = "rating-ledger signed list 1"


def signed_list_text(database: Database, seq: int, key_path: Path) -> str:
    """What is signed comes from the event, and from no cached table."""
    from ledger.audit import keys

    row = log.read_row(database, seq)
    if not isinstance(event := log.entry_of(row).event, ListPublished):
        raise StoreError(f"Event {seq} publishes no list.", cause="damaged-record")
    message = (
        f"{TAG}\nlist {event.pool} {event.date} revision {event.revision}\ndigest {event.digest}\nhash {row.hash}\n"
    )
    key, signature = (part.hex() for part in keys.sign(key_path, message.encode()))
    return f"{message}key {key}\nsignature {signature[:64]}\n{signature[64:]}\n"


def announced_problems(text: str, state: State) -> Iterator[Problem]:
    """The digests in the bulletins of a text, against those on record."""
    on_record = {(p.pool, str(p.date), p.revision, p.digest) for p in state.ever_published()}
    for pool, day, revision, digest in sorted(bulletins.announcements(text) - on_record):
        title = f"the {pool} list of {day}" + (f", revision {revision}," if revision > 1 else "")
        if digest != "none":  # an extract that ends before it
            yield Problem(None, f"A bulletin gives {title} the digest {digest}, which is not on record.")


def signature_problems(text: str, trusted: Sequence[bytes]) -> Iterator[Problem]:
    """A bulletin from before lists were signed has only its checkpoint's signature."""
    for block in bulletins.SIGNED_LIST.finditer(text):
        for fault in bulletins.signature_faults(block[0], list(trusted)):
            yield Problem(None, f"In a bulletin, the digest of the {block['pool']} list of {block['date']} {fault}")
