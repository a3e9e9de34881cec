"""The output folder. What it lacks follows from the ledger and its own listing, so a crash loses nothing."""

import os
import re
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ledger.audit.checkpoint import checkpoint_text, make_checkpoint
from ledger.common.text import counted
from ledger.decisions.desk import Note
from ledger.errors import BadFile, LedgerError, Refusal, Unproven
from ledger.exports.bulletin import bulletin, bulletin_file, digest_line
from ledger.exports.files import KINDS, Kind, bulletin_name, file_name, outgoing_list, render
from ledger.exports.proof import keep_proof
from ledger.formats.files import read_bytes, write_atomically
from ledger.projections.state.records import Publication
from ledger.projections.state.register import IdKind
from ledger.service.ledger import Ledger

# What `write_atomically` leaves if it is killed. A younger one may be a rival's work in hand.
SCRAP = re.compile(r"\.[0-9a-f]{16}\.tmp")
SCRAP_SECONDS = 3600


@dataclass(frozen=True)
class Folder:
    path: Path
    key: Path | None = None  # signs the bulletins
    ids: IdKind = "ledger"
    public: bool = True


def prepare(ledger: Ledger, folder: Folder) -> None:
    """Find a wrong path or key at the start, and not at midnight two months later."""
    with ledger.reading() as view:
        head = view.state.head
    if folder.key:
        checkpoint_text(ledger.database, head, folder.key)
    _listing(folder.path)
    if not os.access(folder.path, os.W_OK | os.X_OK):
        raise BadFile(f"Cannot use {folder.path} as the output folder: this account may not write there.")


def fill(ledger: Ledger, folder: Folder) -> Iterator[Note | LedgerError]:
    """Remove annulled lists' files, and write the missing ones of the rest, newest first. One fault stops no other."""
    with ledger.reading() as view:
        publications = [publication for publication in view.state.publications.all() if not publication.imported]
        annulled = [annulment.publication for annulment in view.state.annulled.all()]
    present = _listing(folder.path)
    _sweep(folder.path, present)
    for publication in annulled:
        try:
            yield from _take_back(ledger, folder, publication, present)
        except BadFile as fault:
            yield fault
    try:
        yield from keep_proof(ledger.database, folder.path, folder.key)
    except (BadFile, Refusal) as fault:
        yield fault
    for publication in reversed(publications):
        try:
            yield from _complete(ledger, folder, publication, present)
        except (BadFile, Refusal, Unproven) as fault:
            yield fault


def _take_back(ledger: Ledger, folder: Folder, annulled: Publication, present: set[str]) -> Iterator[Note]:
    """A list published anew has the same names, and perhaps the same digest. Its bulletin pins another event."""
    pool, day, revision = annulled.pool, annulled.date, annulled.revision
    notice = bulletin_name(pool, day, revision=revision)
    if notice in present:
        pinned = make_checkpoint(ledger.database, annulled.seq).hash
        if pinned.encode() not in read_bytes(folder.path / notice):
            return
    # The bulletin goes first, so whoever sees it can still count on the rest.
    for name in (notice, *(file_name(pool, day, kind, revision=revision) for kind in KINDS)):
        if name in present:
            _remove(folder.path / name)
            present.remove(name)
            yield Note(f"Removed {folder.path / name}: its list was annulled.")


def _complete(
    ledger: Ledger, folder: Folder, publication: Publication, present: Collection[str]
) -> Iterator[Note | LedgerError]:
    pool, day, revision = publication.pool, publication.date, publication.revision
    names: dict[Kind, str] = {kind: file_name(pool, day, kind, revision=revision) for kind in KINDS}
    missing = {kind: folder.path / name for kind, name in names.items() if name not in present}
    notice_path = folder.path / bulletin_name(pool, day, revision=revision)
    if notice_path.name in present:
        _require_same_list(notice_path, publication)
        if not missing:
            return
    yield Note(f"Writing the files of the {pool} list of {day}: {counted(publication.players, 'player')}.")
    with ledger.reading() as view:
        found = outgoing_list(view, pool, day, revision=revision, public=folder.public)
        notice = None if notice_path.name in present else bulletin(view.state, found)
    whole = True
    for kind, path in missing.items():
        try:
            yield _write(path, render(found, kind, folder.ids))
        except (BadFile, Refusal) as fault:
            whole = False
            yield BadFile(f"{path.name} is not written. {fault}")
    # The bulletin comes last, so whoever sees it can count on the rest.
    if notice and whole:
        yield _write(notice_path, bulletin_file(ledger.database, notice, folder.key))


def _write(path: Path, data: bytes) -> Note:
    write_atomically(path, data)
    return Note(f"Wrote {path}")


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"Cannot remove {path}, whose list was annulled: {error.strerror}.") from error


def _require_same_list(path: Path, publication: Publication) -> None:
    """Otherwise another ledger's files, or those from before a restore, would pass for this list's."""
    if digest_line(publication).encode() not in read_bytes(path):
        raise Refusal(
            f"{path} does not have the digest of this ledger's list, so it belongs to another ledger or history. "
            "Move that list's files away, or name another folder with --out."
        )


def _listing(path: Path) -> set[str]:
    try:
        path.mkdir(parents=True, exist_ok=True)
        return {entry.name for entry in path.iterdir()}
    except OSError as error:
        raise BadFile(f"Cannot use {path} as the output folder: {(error.strerror or 'no access').lower()}.") from error


def _sweep(path: Path, names: Collection[str]) -> None:
    for name in filter(SCRAP.fullmatch, names):
        with suppress(OSError):
            if time.time() - (path / name).stat().st_mtime > SCRAP_SECONDS:
                (path / name).unlink()
