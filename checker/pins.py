"""What a bulletin says of the past: for each pool, one hash over all its lists so far. See docs/event-format.md."""

import json
from hashlib import sha256

from checker.entries import Entry

# Bulletins that people have kept depend on these, so neither may ever change.
PINNED_TYPES = ("list.imported", "list.withdrawn", "list.published", "list.annulled")
PINNED_FIELDS = ("date", "revision", "digest", "rows")

# A pin cannot tell which list differs. Its first digits after each of the pool's entries can, and are called marks.
MARK_DIGITS = 4

Pins = dict[str, str]  # by pool


def fingerprint(entry: Entry) -> str:
    """Of what an entry published or took back. An export and a public history give the same."""
    values = [entry.type, str(entry.on), *map(entry.body.get, PINNED_FIELDS)]
    return sha256(json.dumps(values, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def extended(pins: Pins, pool: str, fingerprint: str) -> Pins:
    return pins | {pool: sha256((pins.get(pool, "") + fingerprint).encode()).hexdigest()}
