"""Verify the file of `rating-ledger audit export` with nothing but docs/event-format.md and the standard library.

    python verify_export.py ledger.jsonl [CHECKPOINT_OR_BULLETIN | LIST.csv]...

It checks the chain, the personal text, the hash in each checkpoint, and each list file against the published digests.
It does not work ratings out again, or check signatures.
"""

import csv
import json
import re
import sys
from hashlib import sha256
from pathlib import Path

HASHED = ("seq", "last_seq", "type", "version", "dated_on", "recorded_at", "acted_by", "account", "body")
# Where a body can hold the digest of a personal text.
SEALED = """reason waiver appellant organiser filename evidence.filename players.name club.value region.value
    report.guests.name registration.organiser registration.arbiter details.arbiter details.deputies
    details.personal.text name_checksums"""


def digest(*fields):
    encoded = [str(field).encode() for field in fields]
    return sha256(b"".join(len(data).to_bytes(8, "big") + data for data in encoded)).hexdigest()


def chain_problems(header, events):
    previous = {"seq": 0, "last_seq": 0, "hash": "0" * 64}
    for event in events:
        if event["seq"] != previous["seq"] + 1:
            yield f"entry {previous['seq'] + 1} is missing or out of place"
        elif event["hash"] != digest("rating-ledger event 1", previous["hash"], *(event[name] for name in HASHED)):
            yield f"entry {event['seq']} does not give its hash"
        elif event["last_seq"] < event["seq"] or previous["seq"] < previous["last_seq"] != event["last_seq"]:
            yield f"entry {event['seq']} is outside its transaction"
        previous = event
    if (previous["seq"], previous["last_seq"], previous["hash"]) != (
        header["events"],
        header["events"],
        header["hash"],
    ):
        yield f"the file ends at entry {previous['seq']}, not where its first line and last transaction say"


def values_at(value, path):
    """An array on the way stands for each of its items."""
    if isinstance(value, list):
        return [found for item in value for found in values_at(item, path)]
    if not path:
        return [value] if value else []
    return values_at(value.get(path[0]), path[1:]) if isinstance(value, dict) else []


def text_problems(header, events):
    used, erased, present = set(), set(), set()
    for event in events:
        body = json.loads(event["body"])
        used.update(*(values_at(body, path.split(".")) for path in SEALED.split()))
        erased.update(body["texts"] if event["type"].endswith(".erased") else [])
        for item in event.get("texts", []):
            present.add(item["digest"])
            if item["digest"] != digest("rating-ledger text 1", item["salt"], item["text"]):
                yield f"a text of entry {event['seq']} does not give its digest"
    expected = used - erased if header["personal_text"] else set()
    yield from (f"text {which} is missing, with no erasure on record" for which in sorted(expected - present))
    yield from (f"text {which} should not be there" for which in sorted(present - expected))


def checkpoint_problems(path, events):
    hashes = {str(event["seq"]): event["hash"] for event in events}
    pins = re.findall(r"events (\d+)\s+recorded \S+\s+hash (\w+)", path.read_text(encoding="utf-8"))
    if not pins:
        yield f"{path} holds no checkpoint"
    yield from (f"entry {seq} is not the one that {path} pins" for seq, pin in pins if hashes.get(seq) != pin)


def list_problems(path, events):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["id"]))
    lines = "".join("{id},{rating},{k},{games},{status}\n".format(**row) for row in rows)
    for body in (json.loads(event["body"]) for event in events if event["type"] == "list.published"):
        text = f"rating-ledger list 1\n{body['pool']}\n{body['date']}\n{lines}"
        if sha256(text.encode()).hexdigest() == body["digest"]:
            return
    yield f"{path} does not give the digest of any published list"


def main(export, *held):
    with Path(export).open(encoding="utf-8-sig") as file:
        header, *events = (json.loads(line) for line in file if line.strip())
    if header["format"] != "rating-ledger export 1":
        raise ValueError(f"unknown format {header['format']}")
    problems = [*chain_problems(header, events), *text_problems(header, events)]
    for path in map(Path, held):
        problems += (list_problems if path.suffix.lower() == ".csv" else checkpoint_problems)(path, events)
    print("\n".join(problems) or f"{len(events)} entries verified; the last has the hash {header['hash']}")
    return 1 if problems else 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        sys.exit(f"A file cannot be read as what it should be: {type(error).__name__}: {error}")
