"""The output folder. What it should hold follows from the ledger alone, so a crash loses nothing."""

import os
import re
import time
from collections.abc import Collection, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ledger.audit import event_that_filed, make_checkpoint
from ledger.common.file_modes import is_for_owner_only
from ledger.common.text import counted
from ledger.errors import BadFile, LedgerError, Refusal, Unproven
from ledger.formats.files import holds, read_bytes, require_replaceable, write_output
from ledger.formats.outputs import BULLETIN, LIST, Output
from ledger.lists import RatingList
from ledger.office import BaseLedger, Note
from ledger.players import all_withheld
from ledger.projections.state.records import Player, Publication
from ledger.projections.state.register import IdKind
from ledger.projections.state.state import State
from ledger.publication.bulletins import bulletin, digest_line, rewritten_bulletin
from ledger.publication.files import KINDS, Kind, bulletin_name, file_name, outgoing_list, render
from ledger.publication.folder_index import read_stamps, stamp, write_stamps
from ledger.publication.proof import keep_proof, require_own_folder

# What `write_output` leaves of a public or a private file if it is killed. A younger one may be a rival's work in hand.
SCRAP = re.compile(r"\.[0-9a-f]{16}\.tmp|[a-z]+-[-0-9]{10}(-r\d+)?(-bulletin)?\.[a-z]+\.[0-9a-f]{16}\.partial")
SCRAP_SECONDS = 3600

Step = Note | LedgerError


@dataclass(frozen=True)
class Folder:
    path: Path
    key: Path | None = None  # signs the bulletins
    ids: IdKind = "ledger"
    public: bool = True


def prepare(ledger: BaseLedger, folder: Folder) -> None:
    """Find a wrong path or key at the start, and not at midnight two months later."""
    with ledger.brief_reading() as view:
        head = view.state.head
    if folder.key:
        make_checkpoint(ledger.database, head, folder.key)
    _listing(folder.path)
    if not os.access(folder.path, os.W_OK | os.X_OK):
        raise BadFile(f"Cannot use {folder.path} as the output folder: this account may not write there.")


def fill(ledger: BaseLedger, folder: Folder) -> Iterator[Step]:
    """Remove annulled lists' files, and bring those of the rest up to date, newest first. One fault stops no other."""
    try:
        require_own_folder(ledger.database, folder.path)
    except Refusal as fault:
        yield fault
        return
    with ledger.brief_reading() as view:
        annulled = [annulment.publication for annulment in view.state.annulled.all()]
    _sweep(folder.path, _listing(folder.path))
    for publication in annulled:
        try:
            yield from _take_back(ledger, folder, publication)
        except BadFile as fault:
            yield fault
    try:
        yield from keep_proof(ledger.database, folder.path, folder.key)
    except (BadFile, Refusal) as fault:
        yield fault
    yield from _keep_lists(ledger, folder)


def _take_back(ledger: BaseLedger, folder: Folder, annulled: Publication) -> Iterator[Note]:
    """A list published anew has the same names, and perhaps the same digest. Its bulletin pins another event."""
    lists, notice = _paths(folder, annulled)
    if notice.exists() and make_checkpoint(ledger.database, annulled.seq).hash.encode() not in read_bytes(notice):
        return
    # The bulletin goes first, so whoever sees it can still count on the rest.
    for path, kind in ({notice: BULLETIN} | dict.fromkeys(lists.values(), LIST)).items():
        if holds(path, kind):
            _remove(path)
            yield Note(f"Removed {path}: its list was annulled.")


def _keep_lists(ledger: BaseLedger, folder: Folder) -> Iterator[Step]:
    """A list is looked at again only if its files have changed, or the terms on which they were written."""
    with ledger.brief_reading() as view:
        publications = view.state.publications.all()
        nameless = _nameless(view.state, folder.public)
    stamps = read_stamps(folder.path)
    for publication in reversed(publications):
        lists, notice = _paths(folder, publication)
        paths, unnamed = [*lists.values(), notice], [p.id for p in nameless if p.registered < publication.seq]
        terms = publication.digest, folder.public, folder.ids, unnamed
        if stamps.get(publication.seq) == stamp(terms, paths):
            continue
        if publication.imported and not any(map(os.path.exists, paths)):
            continue
        try:
            if publication.imported:
                is_right = yield from _rewrite_opening_list(ledger, folder, publication, bool(unnamed))
            else:
                is_right = yield from _write_list(ledger, folder, publication)
            if is_right:
                stamps[publication.seq] = stamp(terms, paths)
                write_stamps(folder.path, stamps, public=folder.public)
        except (BadFile, Refusal, Unproven) as fault:
            yield fault


def _nameless(state: State, public: bool) -> list[Player]:
    """Those whom the files must not name, by id."""
    ids = all_withheld(state) if public else [player.id for player in state.players.all() if player.erased]
    return sorted(state.players.many(ids).values(), key=lambda player: player.id)


def _write_list(ledger: BaseLedger, folder: Folder, publication: Publication) -> Generator[Step, None, bool]:
    """Returns whether all its files are now as they should be."""
    pool, day = publication.pool, publication.date
    lists, notice_path = _paths(folder, publication)
    earlier = _earlier_bulletin(notice_path, publication)
    yield Note(f"Updating the files of the {pool} list of {day}: {counted(publication.players, 'player')}.")
    with ledger.reading() as view:
        found = outgoing_list(view, pool, day, revision=publication.revision, public=folder.public)
        notice = bulletin(view.state, found)
    whole = yield from _write_kinds(folder, found, lists)
    # A new bulletin comes last, so whoever sees it can count on the rest.
    if whole or earlier:
        content = rewritten_bulletin(ledger.database, notice, folder.key, earlier)
        yield from _write(notice_path, content, BULLETIN, folder.public)
    return whole


def _rewrite_opening_list(
    ledger: BaseLedger, folder: Folder, publication: Publication, has_nameless: bool
) -> Generator[Step, None, bool]:
    """It has only the files that someone exported to the folder. The one that was imported is evidence, and stays."""
    lists = {kind: path for kind, path in _paths(folder, publication)[0].items() if holds(path, LIST)}
    filed = [path for path in lists.values() if event_that_filed(ledger.database, read_bytes(path))]
    exposed = filed if has_nameless else []
    for path in exposed:
        yield Refusal(
            f"{path} may name private or erased players. It is on record, and was left untouched. "
            "Move it out of the folder."
        )
    with ledger.reading() as view:
        pool, day = publication.pool, publication.date
        found = outgoing_list(view, pool, day, revision=publication.revision, public=folder.public)
    whole = yield from _write_kinds(folder, found, {kind: path for kind, path in lists.items() if path not in filed})
    return whole and not exposed


def _write_kinds(folder: Folder, found: RatingList, paths: dict[Kind, Path]) -> Generator[Step, None, bool]:
    whole = True
    for kind, path in paths.items():
        try:
            yield from _write(path, render(found, kind, folder.ids), LIST, folder.public)
        except (BadFile, Refusal) as fault:
            whole = False
            risk = ", and the file that is there may name private or erased players" if path.exists() else ""
            yield BadFile(f"{path.name} is not written{risk}. ", fault)
    return whole


def _paths(folder: Folder, publication: Publication) -> tuple[dict[Kind, Path], Path]:
    """Of the list in each kind, and of its bulletin."""
    pool, day, revision = publication.pool, publication.date, publication.revision
    lists = {kind: folder.path / file_name(pool, day, kind, revision=revision) for kind in KINDS}
    return lists, folder.path / bulletin_name(pool, day, revision=revision)


def _write(path: Path, data: bytes, kind: Output, public: bool) -> Iterator[Note]:
    """A file that is right is left alone."""
    require_replaceable(path, kind)
    if not (path.exists() and read_bytes(path) == data and is_for_owner_only(path) != public):
        write_output(path, data, kind, public=public)
        yield Note(f"Wrote {path}")


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"Cannot remove {path}, whose list was annulled: {error.strerror}.") from error


def _earlier_bulletin(path: Path, publication: Publication) -> bytes:
    """Empty if there is none. Another ledger's files, or those from before a restore, must not pass for this list's."""
    content = read_bytes(path) if path.exists() else b""
    if content and digest_line(publication).encode() not in content:
        raise Refusal(
            f"{path} does not have the digest of this ledger's list, so it belongs to another ledger or history.",
            cause="list-of-another-ledger",
        )
    return content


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
