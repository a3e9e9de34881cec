"""The only places where this package touches the disk."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ledger.errors import BadFile, Refusal
from ledger.formats import limits

_PRIVATE = 0o600
_SQLITE_MAGIC = b"SQLite format 3\0"


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot read {path}: {_cause(error)}.") from error


def read_bytes(path: Path, limit: int = limits.MAX_FILE_BYTES) -> bytes:
    with reading(path) as file:
        stated = os.fstat(file.fileno()).st_size
        limits.check(str(path), stated, limit, "bytes")
        # A pipe states no size, so the pieces are counted as well.
        pieces, size = [], 0
        while piece := file.read(max(stated - size, io.DEFAULT_BUFFER_SIZE)):
            size += len(piece)
            limits.check(str(path), size, limit, "bytes")
            pieces.append(piece)
    return b"".join(pieces)


@contextmanager
def new_file(path: Path, *, replace: bool = False, mode: int = _PRIVATE) -> Iterator[Path]:
    """An empty file, by default for its owner alone, that takes the name `path` only if the block ends well.

    After a crash the path holds what it held before, or all that was written.
    """
    if not replace:
        _require_free(path)
    if not path.absolute().parent.is_dir():
        raise Refusal(f"Cannot write {path}: the folder {path.parent} does not exist. Create it, or name another.")
    # What a crash leaves of a private file holds personal text, so it is named to be seen and deleted.
    mark = os.urandom(8).hex()
    partial = path.parent / (f"{path.name:.100}.{mark}.partial" if mode == _PRIVATE else f".{mark}.tmp")
    try:
        partial.touch(mode, exist_ok=False)
        yield partial
        _sync(partial, os.O_RDWR)
        if replace:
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


def write_atomically(path: Path, data: bytes) -> None:
    with new_file(path, replace=True, mode=0o666) as partial:
        partial.write_bytes(data)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def require_no_database(path: Path) -> None:
    """For a file that is about to be replaced: a slip of the name must not cost a ledger or its backup."""
    with suppress(OSError):
        if path.is_file() and is_sqlite(path):
            raise BadFile(f"{path} is a database, and was left untouched. Name another file.")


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
