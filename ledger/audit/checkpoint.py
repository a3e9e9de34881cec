"""A few lines of text that pin the history up to one event. Whoever keeps them can tell if it is ever rewritten."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.audit.problems import Problem
from ledger.errors import BadFile, NotFound, StoreError
from ledger.events.office import LedgerOpened
from ledger.formats.files import read_bytes
from ledger.store import log
from ledger.store.chain import StoredEvent
from ledger.store.database import Database

TAG = "rating-ledger checkpoint 1"

# Mail, web pages and paper indent, quote and re-wrap text, so any such gap may stand between two words.
_GAP = r"[\s>]+"
_PINNED = "ledger ([0-9a-f]{32}) events ([1-9][0-9]{0,17}) recorded ([-0-9T:.]+Z) hash ([0-9a-f]{64})"
_SIGNED = " key ([0-9a-f]{64}) signature ([0-9a-f]{64}) ([0-9a-f]{64})"
_START = re.compile("rating-ledger checkpoint [0-9]".replace(" ", _GAP))
_WHOLE = re.compile(f"{TAG} {_PINNED}(?:{_SIGNED}|(?! (?:key|signature) ))(?![0-9a-f])".replace(" ", _GAP))


@dataclass(frozen=True)
class Checkpoint:
    ledger: str
    events: int
    recorded_at: str  # of the last event
    hash: str
    key: str | None = None
    signature: str | None = None

    @property
    def message(self) -> str:
        """The lines that a signature covers."""
        return f"{TAG}\nledger {self.ledger}\nevents {self.events}\nrecorded {self.recorded_at}\nhash {self.hash}\n"

    @property
    def text(self) -> str:
        if not self.signature:
            return self.message
        return f"{self.message}key {self.key}\nsignature {self.signature[:64]}\n{self.signature[64:]}\n"


def make_checkpoint(database: Database, up_to: int | None = None, key_path: Path | None = None) -> Checkpoint:
    """The same event and key always give the same checkpoint. Without `up_to`, it pins the last event."""
    head = log.pinned_head(database)
    if up_to is not None and not 1 <= up_to <= head:
        raise NotFound(f"There is no entry {up_to}: the ledger has {head:,}.")
    row = log.read_row(database, up_to or head)
    checkpoint = Checkpoint(ledger_id(database), row.seq, row.recorded_at, row.hash)
    if key_path is None:
        return checkpoint
    from ledger.audit import keys

    key, signature = keys.sign(key_path, checkpoint.message.encode())
    return replace(checkpoint, key=key.hex(), signature=signature.hex())


def ledger_id(database: Database) -> str:
    opened = log.read_event(database, 1)
    if not isinstance(opened, LedgerOpened):
        raise StoreError("The ledger's first entry does not open it.", cause="damaged-record")
    return opened.ledger_id


def kept_text(path: Path) -> str:
    """The text of a file with checkpoints. They are ASCII, so the encoding of the rest does not matter."""
    text = read_bytes(path).replace(b"\0", b"").decode("utf-8", "replace").replace("\ufffd", " ")
    return text.replace("\\n", "\n")  # as JSON writes a line's end


def on_one_line(text: str) -> str:
    return re.sub(_GAP, " ", text)


def read_checkpoints(path: Path) -> list[Checkpoint]:
    """Every checkpoint in a file, which may be a bulletin, a saved mail or a collection."""
    text, found = kept_text(path), []
    for start in _START.finditer(text):
        if not (match := _WHOLE.match(text, start.start())):
            line = text.count("\n", 0, start.start()) + 1
            raise BadFile(f"{path}, line {line}: the checkpoint is incomplete, mistyped or from a newer release.")
        ledger, events, recorded_at, hash, key, *halves = match.groups()
        found.append(Checkpoint(ledger, int(events), recorded_at, hash, key, "".join(halves) if key else None))
    if not found:
        raise BadFile(f'{path} holds no checkpoint. One begins with the line "{TAG}".')
    return list(dict.fromkeys(found))


def history_problems(held: Checkpoint, ledger: str | None, head: int, row: StoredEvent | None) -> Iterator[Problem]:
    """`row` is the event that has the checkpoint's number. That its hash follows from the history is checked apart."""
    if ledger and held.ledger != ledger:
        yield Problem(1, f"The checkpoint is of the ledger {held.ledger}, but this one is {ledger}.")
    elif held.events > head:
        yield Problem(head + 1, f"The history was cut short: it ends at {head}, and a checkpoint pins {held.events}.")
    elif row is None or (row.hash, row.recorded_at) != (held.hash, held.recorded_at):
        yield Problem(held.events, "It is not the entry that the checkpoint pins: the history up to it was rewritten.")


def signature_problems(held: Checkpoint, trusted: Sequence[bytes]) -> Iterator[Problem]:
    """Only a key that the auditor supplies counts. The one in the checkpoint merely says which was used."""
    from ledger.audit import keys

    if not held.signature:
        yield Problem(held.events, "Its checkpoint is not signed.")
    elif held.key not in [key.hex() for key in trusted]:
        yield Problem(held.events, f"Its checkpoint is signed with another key than you gave: {held.key}.")
    elif not keys.signed_by(bytes.fromhex(held.key or ""), bytes.fromhex(held.signature), held.message.encode()):
        yield Problem(held.events, "The signature does not fit its checkpoint, which was altered or forged.")
