"""Bulletins and checkpoints that somebody kept. They tie a file to what the federation announced at the time."""

import re
from base64 import b64decode
from collections.abc import Iterator
from email import message_from_bytes
from pathlib import Path

from checker.claims import Claims, Listed, name_of
from checker.entries import Unreadable
from checker.pins import MARK_DIGITS, Pins
from checker.rulebook import POOLS
from checker.signature import signed_by

MAX_BYTES = 64 * 2**20
HEX = "[0-9a-f]{64}"
SIGNATURE = f"(?: key {HEX} signature (?P<first>{HEX}) (?P<second>{HEX}))?"
HEADING = re.compile(r"The (\w+) rating list of ([-0-9]{10})(?:, revision (\d{1,9}))? Published on ")
DIGEST = re.compile(f"Digest of the list: ({HEX})")
WHICH_LIST = r"(?P<pool>\w+) (?P<date>\S+) revision (?P<revision>\d{1,9})"
SIGNED_LIST = re.compile(
    f"rating-ledger signed list 1 list {WHICH_LIST} digest (?P<digest>{HEX}) hash {HEX}{SIGNATURE}"
)
LISTS_SO_FAR = re.compile(
    rf"rating-ledger lists so far 1 through {WHICH_LIST}(?P<pins>(?: (?:{'|'.join(POOLS)}) {HEX})+) end{SIGNATURE}"
)
# Marks prove nothing, so they need no signature, and damaged ones are passed over.
MARKS = re.compile(rf"rating-ledger list marks 1 (\w+)((?: [0-9a-f]{{{MARK_DIGITS}}})+) end")
CHECKPOINT = re.compile(
    r"rating-ledger checkpoint 1 ledger (?P<ledger>\w+) events (?P<events>\d{1,18}) recorded \S+ "
    f"hash (?P<hash>{HEX}){SIGNATURE}"
)
BLOCKS = {
    "rating-ledger checkpoint ": CHECKPOINT,
    "rating-ledger signed list ": SIGNED_LIST,
    "rating-ledger lists so far ": LISTS_SO_FAR,
}
# The spaces in a block that stand for a line's end.
LINE_START = re.compile(rf"(?<!signed) (?=(?:ledger|events|recorded|list|through) |\w+ {HEX}|end$)")
# What stands before the 32 bytes of an Ed25519 public key in a PEM file.
KEY_PREFIX = "MCowBQYDK2VwAyEA"

Announcement = tuple[str, str, int, str]  # the pool, the date, the revision and the digest
Fault = tuple[str, str]  # a problem's cause, and its message after the file's name


def text_of(path: Path) -> str:
    """On one line, since mail quotes and wraps text. All that is read from it is ASCII."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)
    if path.suffix.lower() == ".eml":
        parts = (part.get_payload(decode=True) for part in message_from_bytes(data).walk())
        data = b"\n".join(part for part in parts if isinstance(part, bytes))
    return re.sub(r"[\s>]+", " ", data.replace(b"\0", b"").decode("ascii", "ignore"))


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


def is_one(text: str) -> bool:
    return bool(announcements(text)) or any(tag in text for tag in BLOCKS)


def form_faults(text: str) -> Iterator[Fault]:
    for tag, block in BLOCKS.items():
        if text.count(tag) != len(block.findall(text)):
            yield "unreadable", f"has a block `{tag.strip()}` that is incomplete, mistyped or from a newer release."


def ledger_faults(text: str, ledger: str) -> Iterator[Fault]:
    for pinned in CHECKPOINT.finditer(text):
        if pinned["ledger"] != ledger:
            yield "other-ledger", f"is of another ledger, {pinned['ledger']}."


def list_faults(announced: set[Announcement], listed: list[Listed], known: set[int | None]) -> Iterator[Fault]:
    """`known` are the events whose wrong figures a chairman has acknowledged."""
    for pool, when, revision, digest in sorted(announced):
        what, same = name_of(pool, when, revision), _lists_called(listed, pool, when, revision)
        if not same:
            yield "not-in-history", f"announces {what}, which is not in the history."
        elif digest == "none":
            yield "unreadable", f"ends before the digest of {what}."
        elif not any(digest == (one.published_digest if one.event in known else one.digest) for one in same):
            yield "rewritten", f"gives {what} the digest {digest}, but the history gives {same[-1].digest}."


def pins_of(block: re.Match[str]) -> Pins:
    return dict(re.findall(rf"(\w+) ({HEX})", block["pins"]))


def pin_faults(text: str, claims: Claims) -> Iterator[Fault]:
    for block in LISTS_SO_FAR.finditer(text):
        which = block["pool"], block["date"], int(block["revision"])
        same, pinned = _lists_called(claims.listed, *which), pins_of(block)
        if not same:
            yield "not-in-history", f"announces {name_of(*which)}, which is not in the history."
        elif all(claims.pins[one.event] != pinned for one in same):
            found = claims.pins[same[-1].event]
            for pool in (pool for pool in found | pinned if found.get(pool) != pinned.get(pool)):
                unknown = f"One that came out up to {name_of(*which)} was changed, added or removed."
                first = _first_difference(text, pool, claims)
                where = f"The first difference is at {first}." if first else unknown
                yield "rewritten", f"pins other {pool} lists than the history has. {where}"


def _first_difference(text: str, pool: str, claims: Claims) -> str | None:
    """Each mark depends on all the lists before it, so only the first one that differs tells anything."""
    marks = dict(MARKS.findall(text)).get(pool, "").split()
    pairs = zip(marks, claims.marks.get(pool, ()), strict=False)
    return next((which for mark, (own, which) in pairs if mark != own), None)


def pinned_events(text: str, claims: Claims) -> list[int]:
    """Those up to which the text pins the lists."""
    held = [pins_of(block) for block in LISTS_SO_FAR.finditer(text)]
    return [event for event, pins in claims.pins.items() if pins in held]


def checkpoint_events(text: str) -> list[int]:
    return [int(pinned["events"]) for pinned in CHECKPOINT.finditer(text)]


def checkpoint_faults(text: str, hashes: dict[int, str]) -> Iterator[Fault]:
    for pinned in CHECKPOINT.finditer(text):
        if hashes.get(int(pinned["events"])) != pinned["hash"]:
            events = pinned["events"]
            yield "rewritten", f"pins another history up to entry {events}: this one was rewritten or cut short."


def signature_faults(text: str, keys: list[bytes]) -> Iterator[str]:
    blocks = [block for pattern in BLOCKS.values() for block in pattern.finditer(text)]
    if not blocks:
        yield "is not signed."
    for block in blocks:
        if not block["first"]:
            yield "is not signed."
        elif not any(signed_by(key, bytes.fromhex(block["first"] + block["second"]), _signed(block)) for key in keys):
            yield "has a signature that was not made with the key that you gave, or was altered since."


def _signed(block: re.Match[str]) -> bytes:
    """A block's signature covers its lines before the key, as they were before any mail wrapped them."""
    words = block[0].partition(" key ")[0]
    return (re.sub(LINE_START, "\n", words) + "\n").encode()


def _lists_called(listed: list[Listed], pool: str, when: str, revision: int) -> list[Listed]:
    """There are several if a list was annulled and published again."""
    return [one for one in listed if (one.pool, str(one.date), one.revision) == (pool, when, revision)]


def signed_announcements(text: str) -> set[Announcement]:
    return {(m["pool"], m["date"], int(m["revision"]), m["digest"]) for m in SIGNED_LIST.finditer(text) if m["first"]}
