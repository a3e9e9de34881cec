"""Bulletins and checkpoints that somebody kept. They tie a file to what the federation announced at the time."""

import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path

from checker.claims import Listed
from checker.entries import Unreadable
from checker.signature import signed_by

MAX_BYTES = 64 * 2**20
HEX = "[0-9a-f]{64}"
SIGNATURE = f"(?: key {HEX} signature (?P<first>{HEX}) (?P<second>{HEX}))?"
HEADING = re.compile(r"The (\w+) rating list of ([-0-9]{10})(?:, revision (\d{1,9}))? Published on ")
DIGEST = re.compile(f"Digest of the list: ({HEX})")
SIGNED_LIST = re.compile(
    r"(rating-ledger signed list 1) (list (?P<pool>\w+) (?P<date>\S+) revision (?P<revision>\d{1,9})) "
    f"(digest (?P<digest>{HEX})) (hash {HEX}){SIGNATURE}"
)
CHECKPOINT = re.compile(
    r"(rating-ledger checkpoint 1) (ledger (?P<ledger>\w+)) (events (?P<events>\d{1,18})) (recorded \S+) "
    f"(hash (?P<hash>{HEX})){SIGNATURE}"
)
# What stands before the 32 bytes of an Ed25519 public key in a PEM file.
KEY_PREFIX = "MCowBQYDK2VwAyEA"

Announcement = tuple[str, str, int, str]  # the pool, the date, the revision and the digest


def text_of(path: Path) -> str:
    """On one line, since mail quotes and wraps text. All that is read from it is ASCII."""
    with path.open("rb") as file:
        return re.sub(r"[\s>]+", " ", file.read(MAX_BYTES).decode("ascii", "ignore"))


def public_key(path: Path) -> bytes:
    if not (found := re.search(f"{KEY_PREFIX}([A-Za-z0-9+/]{{43}}=)", text_of(path))):
        raise Unreadable(f"{path} is not an Ed25519 public key in PEM form.")
    return b64decode(found[1])


def announcements(text: str) -> set[Announcement]:
    """A file may hold many bulletins. Each begins with its heading, and then has a digest."""
    found = {(m["pool"], m["date"], int(m["revision"]), m["digest"]) for m in SIGNED_LIST.finditer(text)}
    for heading in HEADING.finditer(text):
        digest = DIGEST.search(text, heading.end())
        found.add((heading[1], heading[2], int(heading[3] or 1), digest[1] if digest else "none"))
    return found


def form_faults(text: str) -> Iterator[str]:
    for tag, block in ("rating-ledger checkpoint ", CHECKPOINT), ("rating-ledger signed list ", SIGNED_LIST):
        if text.count(tag) != len(block.findall(text)):
            yield f"has a block `{tag.strip()}` that is incomplete, mistyped or from a newer release."


def list_faults(announced: set[Announcement], listed: list[Listed], known: set[int | None]) -> Iterator[str]:
    """`known` are the events whose wrong figures a chairman has acknowledged."""
    for pool, when, revision, digest in sorted(announced):
        what = f"the {pool} list of {when}" + (f", revision {revision}" if revision > 1 else "")
        same = [one for one in listed if (one.pool, str(one.date), one.revision) == (pool, when, revision)]
        if not same:
            yield f"announces {what}, which is not in the history."
        elif not any(digest == (one.published_digest if one.event in known else one.digest) for one in same):
            yield f"gives {what} the digest {digest}, but the history gives {same[-1].digest}."


def checkpoint_faults(text: str, ledger: str, hashes: dict[int, str]) -> Iterator[str]:
    """Only an export has hashes."""
    for pinned in CHECKPOINT.finditer(text):
        if pinned["ledger"] != ledger:
            yield f"is of another ledger, {pinned['ledger']}."
        elif hashes and hashes.get(int(pinned["events"])) != pinned["hash"]:
            yield f"pins another history up to event {pinned['events']}: this one was rewritten or cut short."


def signature_faults(text: str, keys: list[bytes]) -> Iterator[str]:
    """A block's signature covers its lines before the key."""
    if not CHECKPOINT.search(text) and not SIGNED_LIST.search(text):
        yield "is not signed."
    for pattern, lines in (CHECKPOINT, (1, 2, 4, 6, 7)), (SIGNED_LIST, (1, 2, 6, 8)):
        for block in pattern.finditer(text):
            message = "".join(f"{block[line]}\n" for line in lines).encode()
            if not block["first"]:
                yield "is not signed."
            elif not any(signed_by(key, bytes.fromhex(block["first"] + block["second"]), message) for key in keys):
                yield "has a signature that was not made with the key that you gave, or was altered since."


def signed_announcements(text: str) -> set[Announcement]:
    return {(m["pool"], m["date"], int(m["revision"]), m["digest"]) for m in SIGNED_LIST.finditer(text) if m["first"]}
