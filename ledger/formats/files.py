"""The only places where this package touches the disk."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from ledger.common.file_modes import OWNER_ONLY
from ledger.common.printable import printable
from ledger.errors import BadFile, Refusal
from ledger.formats import limits
from ledger.formats.outputs import DATABASE, Output

_AS_THE_UMASK_ALLOWS = 0o666
# A TRF or a CSV has no place for a checksum, so its folder keeps them. They show whether an export has been edited.
CHECKSUMS = ".rating-ledger.sha256"


@dataclass(frozen=True)
class Upload:
    """A file that comes as bytes, with the name that its sender gave it."""

    name: str
    data: bytes = field(repr=False)


Source = Path | Upload


def name_of(source: Source) -> str:
    """Whoever sends a file chooses its name. A browser may send its folders too."""
    return printable(source.name if isinstance(source, Path) else PureWindowsPath(source.name).name or "unnamed")


@contextmanager
def reading(source: Source) -> Iterator[BinaryIO]:
    if isinstance(source, Upload):
        yield io.BytesIO(source.data)
        return
    try:
        with source.open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot read {printable(source)}: {_cause(error)}.") from error


def read_bytes(source: Source, limit: int = limits.MAX_FILE_BYTES) -> bytes:
    if isinstance(source, Upload):
        limits.check(name_of(source), len(source.data), limit, "bytes")
        return source.data
    with reading(source) as file:
        stated = os.fstat(file.fileno()).st_size
        limits.check(printable(source), stated, limit, "bytes")
        # A pipe states no size, so the pieces are counted as well.
        pieces, size = [], 0
        while piece := file.read(max(stated - size, io.DEFAULT_BUFFER_SIZE)):
            size += len(piece)
            limits.check(printable(source), size, limit, "bytes")
            pieces.append(piece)
    return b"".join(pieces)


@contextmanager
def new_file(path: Path, *, replacing: Output | None = None, public: bool = False) -> Iterator[Path]:
    """An empty file, for its owner alone unless `public`, that takes the name `path` only if the block ends well.

    It may take the place of an earlier output of the kind `replacing`, and of nothing else.
    After a crash the path holds what it held before, or all that was written.
    """
    if replacing:
        require_replaceable(path, replacing)
    else:
        _require_free(path)
    if not path.absolute().parent.is_dir():
        raise Refusal(f"Cannot write {path}: the folder {path.parent} does not exist. Create it, or name another.")
    # What a crash leaves of a private file holds personal text, so it is named to be seen and deleted.
    mark = os.urandom(8).hex()
    partial = path.parent / (f".{mark}.tmp" if public else f"{path.name:.100}.{mark}.partial")
    try:
        partial.touch(_AS_THE_UMASK_ALLOWS if public else OWNER_ONLY, exist_ok=False)
        yield partial
        _sync(partial, os.O_RDWR)
        if replacing:
            partial.replace(path)
        else:
            _name(partial, path)
    except OSError as error:
        raise BadFile(f"Cannot write {path}: {_cause(error)}.") from error
    finally:
        for leftover in (partial, Path(f"{partial}-journal")):  # SQLite's, beside a backup that failed
            with suppress(OSError):
                leftover.unlink()
    # Windows and some network drives cannot make a rename durable, and the file is whole without it.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def write_output(path: Path, data: bytes, kind: Output | None = None, *, public: bool = False) -> None:
    """Without a `kind`, the name must be free."""
    with new_file(path, replacing=kind, public=public) as partial:
        partial.write_bytes(data)


def holds(path: Path, kind: Output) -> bool:
    """Whether the file is an output of that kind. An empty one counts, since nothing is lost with it."""
    # Unlike `is_file`, `lexists` raises no error for a name that is too long or in a closed folder.
    if not (os.path.lexists(path) and path.is_file()):
        return False
    with reading(path) as file:
        return not os.fstat(file.fileno()).st_size or kind.recognises(file)


def require_replaceable(path: Path, kind: Output) -> None:
    """A mistyped name must not overwrite a ledger, a signing key or anyone's work."""
    if os.path.lexists(path) and not holds(path, kind):
        what = "a database" if holds(path, DATABASE) else f"not {kind.name} as this program writes it"
        raise Refusal(f"{path} is {what}, and was left untouched. Move it away, or write somewhere else.")


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return DATABASE.recognises(file)


def _name(partial: Path, path: Path) -> None:
    """A link fails where a rename would overwrite a file that appeared meanwhile. Not every disk has links."""
    try:
        os.link(partial, path)
    except OSError:
        _require_free(path)
        partial.rename(path)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and was left untouched. Name a new file.")


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def note_exported(folder: Path, data: bytes) -> None:
    """If the checksum cannot be kept, the file will only be taken for an edited one."""
    with suppress(OSError):
        if not (folder / CHECKSUMS).is_symlink() and not was_exported(folder, data):
            with (folder / CHECKSUMS).open("ab") as file:
                file.write(_checksum_line(data))


def was_exported(folder: Path, data: bytes) -> bool:
    try:
        return _checksum_line(data) in (folder / CHECKSUMS).read_bytes()
    except OSError:
        return False


def _checksum_line(data: bytes) -> bytes:
    return f"{sha256(data).hexdigest()}\n".encode()
