"""The files that somebody kept or downloaded: what each is, and how much of the history it confirms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from checker import bulletins, downloads, list_files
from checker.bulletins import Announcement
from checker.claims import Claims, Listed, name_of
from checker.entries import Problem, Progress, Unreadable
from checker.list_files import ListFile

# In a folder, a file with such a name must be what it says. Any other is passed over unless it is recognised.
EXPECTED = re.compile(rf".*bulletin.*\.txt|{list_files.NAME.pattern}.*\.(csv|json|xlsx|txt|xml)")
TOOLS = (".pyz", ".pub", ".jsonl")


class TrueFile(NamedTuple):
    file: str
    pool: str
    date: str
    revision: int
    rows: int
    part: bool
    corrected: bool
    other_ids: int  # rows that could be matched only by their figures
    superseded: bool  # its list was reissued or annulled since


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    announced: set[Announcement] = field(default_factory=set)
    signed: set[Announcement] = field(default_factory=set)
    pinned_through: int = 0  # every list up to this event is as it was when a bulletin or a checkpoint was written
    unused_checkpoints: list[str] = field(default_factory=list)  # they stand alone, and only an export has hashes
    files: list[TrueFile] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)


@dataclass
class Evidence:
    """What kept files are held to."""

    claims: Claims
    hashes: dict[int, str]  # by event. Only an export has them
    acknowledged: set[int | None]  # the events whose wrong figures a chairman has put on record
    keys: list[bytes]


def paths_in(given: Sequence[Path], history: Path) -> dict[Path, bool]:
    """With whether each must be a bulletin, a checkpoint or a list. A wrong path is found before the long work."""
    found: dict[Path, bool] = {}
    for path in given:
        if not path.is_dir():
            path.stat()
            found[path] = True
            continue
        for file in sorted(path.iterdir()):
            if not (file.name.startswith(".") or file.suffix in TOOLS or file.resolve() == history.resolve()):
                found.setdefault(file, bool(EXPECTED.fullmatch(file.name)))
    return found


def examine(paths: dict[Path, bool], evidence: Evidence, progress: Progress) -> Findings:
    found = Findings()
    for path, required in paths.items():
        progress(f"Reading {path}")
        try:
            if not (required or (path.is_file() and path.suffix.lower() in (*list_files.SUFFIXES, ".eml"))):
                found.passed_over.append(str(path))
            elif lists := list_files.read(path):
                for file in lists:
                    _examine_list(path, file, evidence.claims, found)
            elif bulletins.is_one(text := bulletins.text_of(path)):
                _examine_bulletins(path, text, evidence, found)
            elif required:
                raise Unreadable(f"{path} is not a bulletin, a checkpoint or a rating list, or it is damaged.")
            else:
                found.passed_over.append(str(path))
        except Unreadable as error:
            found.problems.append(Problem(None, str(error), cause="unreadable"))
    return found


def _examine_list(path: Path, file: ListFile, claims: Claims, found: Findings) -> None:
    label = file.label
    if not (comparison := downloads.compared(file, claims)):
        what = name_of(label.pool or "rating", label.date, label.revision or 1)
        fault = f"is {what}, which is not in the history." if label.date else "is like no list in the history."
        found.problems.append(Problem(None, f"{path} {fault}", cause="not-in-history"))
        return
    listed = comparison.listed
    if comparison.faults:
        what = name_of(listed.pool, listed.date, listed.revision) + (" as corrected" if label.corrected else "")
        faults = downloads.summarised(comparison.faults)
        found.problems += (Problem(None, f"{path}, held to {what}, {fault}", cause="file") for fault in faults)
        return
    found.files.append(
        TrueFile(
            file=str(path),
            pool=listed.pool,
            date=str(listed.date),
            revision=listed.revision,
            rows=sum(bool(row.figures["rating"]) for row in file.rows),
            part=label.part,
            corrected=label.corrected,
            other_ids=comparison.other_ids,
            superseded=not claims.stands(listed),
        )
    )


def _examine_bulletins(path: Path, text: str, evidence: Evidence, found: Findings) -> None:
    if faults := dict.fromkeys(_bulletin_faults(text, evidence)):
        found.problems += (Problem(None, f"{path} {fault}", cause=cause) for cause, fault in faults)
        return
    found.announced |= (announced := bulletins.announcements(text))
    found.signed |= bulletins.signed_announcements(text) if evidence.keys else set()
    events = bulletins.pinned_events(text, evidence.claims)
    if evidence.hashes:
        events += bulletins.checkpoint_events(text)
    elif not announced and not events:
        found.unused_checkpoints.append(str(path))
    found.pinned_through = max([found.pinned_through, *events])


def _bulletin_faults(text: str, evidence: Evidence) -> Iterator[bulletins.Fault]:
    """A file of another ledger, or a forged one, says nothing about this history. So those faults come first."""
    claims = evidence.claims
    yield from bulletins.form_faults(text)
    yield from bulletins.ledger_faults(text, claims.record.ledger_id)
    if evidence.keys:
        yield from (("signature", fault) for fault in bulletins.signature_faults(text, evidence.keys))
    own_lists = list(bulletins.list_faults(bulletins.announcements(text), claims.listed, evidence.acknowledged))
    yield from own_lists or bulletins.pin_faults(text, claims)
    if evidence.hashes:
        yield from bulletins.checkpoint_faults(text, evidence.hashes)


def confirmed(lists: list[Listed], found: Findings) -> list[Listed]:
    """The lists that a bulletin announces, or pins."""
    return [
        one
        for one in lists
        if one.event <= found.pinned_through
        or (one.pool, str(one.date), one.revision, one.published_digest) in found.announced
    ]
