"""The hash chain, and the digests of personal text. docs/event-format.md describes both for other verifiers."""

from hashlib import sha256
from typing import NamedTuple

CHAIN_TAG = "rating-ledger event 1"
TEXT_TAG = "rating-ledger text 1"
BEFORE_THE_FIRST = "0" * 64


class StoredEvent(NamedTuple):
    """A row of `events`, exactly as stored."""

    seq: int
    last_seq: int
    type: str
    version: int
    dated_on: str
    recorded_at: str
    acted_by: str
    account: str
    hash: str
    body: str


class StoredText(NamedTuple):
    """A row of `personal_text`."""

    digest: str
    seq: int
    salt: str
    text: str


def event_hash(previous_hash: str, row: StoredEvent) -> str:
    return _digest(CHAIN_TAG, previous_hash, *row[:8], row.body)


def text_digest(salt: str, text: str) -> str:
    return _digest(TEXT_TAG, salt, text)


def _digest(*fields: object) -> str:
    """Each field is UTF-8 behind its length in eight bytes, so no two lists of fields give the same input."""
    encoded = [str(field).encode() for field in fields]
    return sha256(b"".join([len(data).to_bytes(8, "big") + data for data in encoded])).hexdigest()
