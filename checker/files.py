"""Reads an export or a public history. docs/event-format.md and docs/checker.md describe them."""

import json
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from checker.entries import NONSENSE, Entry, Json, Problem, TooOld, Unreadable, day
from checker.versions import too_new

EXPORT = "rating-ledger export 1"
HISTORY = "rating-ledger history 1"
MAX_LINE_BYTES = 256 * 2**20
HASHED = ("seq", "last_seq", "type", "version", "dated_on", "recorded_at", "acted_by", "account", "body")
# The fields that hold the digest of a personal text.
SEALED = (
    "reason",
    "waiver",
    "name_checksums",
    "players.name",
    "registration.organiser",
    "report.guests.name",
    "registration.arbiter",
    "details.arbiter",
    "details.deputies",
    "details.personal.text",
    "appellant",
    "organiser",
    "filename",
    "evidence.filename",
    "club.value",
    "region.value",
)


def lines_of(path: Path) -> Iterator[Json]:
    """The header first."""
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
            if not line.strip():
                continue
            try:
                yield {**json.loads(line)}
            except NONSENSE:
                if number == 1:
                    return
                raise Unreadable(f"{path}, line {number}: the line is damaged or cut short.") from None


def open_file(path: Path) -> tuple[Json, Iterator[Json]]:
    lines = lines_of(path)
    header = next(lines, {})
    if header.get("format") in (EXPORT, HISTORY):
        return header, lines
    if str(header.get("format")).startswith("rating-ledger "):
        raise TooOld(f"the format of {path}")
    raise Unreadable(
        f"{path} is neither a public history nor an export. "
        "Name that file first, as the federation's site, `audit history` or `audit export` wrote it, in UTF-8."
    )


def history_entries(header: Json, lines: Iterator[Json], problems: list[Problem]) -> Iterator[Entry]:
    count, last = 0, 0
    for line in lines:
        entry = Entry(
            int(line["seq"]), str(line["type"]), int(line["version"]), day(line["dated_on"]), {**line["body"]}
        )
        if entry.seq <= last:
            problems.append(Problem(entry.seq, "It is out of order.", cause="damage"))
        count, last = count + 1, entry.seq
        yield entry
    if count != header["entries"]:
        what = "Lines are missing" if count < header["entries"] else "Lines were added"
        message = f"{what}: the file has {count:,} entries, and its first line says {header['entries']:,}."
        problems.append(Problem(None, message, cause="damage"))


def export_entries(
    header: Json, lines: Iterator[Json], problems: list[Problem], hashes: dict[int, str]
) -> Iterator[Entry]:
    """Checks the chain and the personal text on the way, and notes each event's hash."""
    previous: Json = {"seq": 0, "last_seq": 0, "hash": "0" * 64}
    used: dict[str, int] = {}  # by the event that was the first to
    erased, present, all_known = set[str](), set[str](), True
    for line in lines:
        problems += (Problem(line["seq"], message, cause="damage") for message in _link(previous, line))
        previous, hashes[line["seq"]] = line, line["hash"]
        for item in line.get("texts", ()):
            present.add(item["digest"])
            if item["digest"] != _hash("rating-ledger text 1", item["salt"], item["text"]):
                problems.append(Problem(line["seq"], "One of its personal texts was altered.", cause="damage"))
        entry = entry_of(line)
        all_known &= not too_new(entry)
        used |= {digest: entry.seq for digest in sealed(entry.body) if digest not in used}
        erased.update(entry.body["texts"] if entry.type in ("player.erased", "account.erased") else ())
        yield entry
    events, last_hash = header["events"], header["hash"]
    if (previous["seq"], previous["last_seq"], previous["hash"]) != (events, events, last_hash):
        message = f"The file ends at entry {previous['seq']}, not where its first line says."
        problems.append(Problem(None, message, cause="damage"))
    if not all_known:
        return  # a later release may keep personal text in other fields
    expected = used.keys() - erased if header["personal_text"] else set()
    for digest in sorted(expected - present):
        problems.append(
            Problem(used[digest], "A personal text is missing, with no erasure on record.", f"text {digest}")
        )
    if stray := present - expected:
        problems.append(Problem(None, f"Personal texts are present that were erased or never used: {len(stray):,}."))


def entry_of(row: Json) -> Entry:
    """From a row of the log."""
    about = int(row["seq"]), str(row["type"]), int(row["version"]), day(row["dated_on"])
    return Entry(*about, {**json.loads(row["body"])}, row["acted_by"], row["recorded_at"], row["account"])


def sealed(body: Json) -> Iterator[str]:
    for path in SEALED:
        yield from _values_at(body, path.split("."))


def _values_at(value: Any, path: list[str]) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _values_at(item, path)
    elif isinstance(value, dict) and path:
        yield from _values_at(value.get(path[0]), path[1:])
    elif value and not path:
        yield value


def _link(previous: Json, line: Json) -> Iterator[str]:
    if line["seq"] != previous["seq"] + 1:
        yield f"It stands where entry {previous['seq'] + 1} should."
    elif line["hash"] != _hash("rating-ledger event 1", previous["hash"], *(line[name] for name in HASHED)):
        yield "Its hash does not follow from its content and the hash before it."
    elif line["last_seq"] < line["seq"] or previous["seq"] < previous["last_seq"] != line["last_seq"]:
        yield "It does not belong to the command that it stands in."
    if (line["type"] == "ledger.opened") != (line["seq"] == 1):
        yield "The first entry, and no other, opens the ledger."


def _hash(*fields: object) -> str:
    encoded = [str(field).encode() for field in fields]
    return sha256(b"".join(len(data).to_bytes(8, "big") + data for data in encoded)).hexdigest()
