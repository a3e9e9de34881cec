"""The only places where this package touches the disk."""

import io
import os
from contextlib import suppress
from pathlib import Path

from ledger.errors import BadFile
from ledger.formats import limits

_SQLITE_MAGIC = b"SQLite format 3\0"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            stated = os.fstat(file.fileno()).st_size
            limits.check(str(path), stated, limits.MAX_FILE_BYTES, "bytes")
            # A pipe states no size, so the pieces are counted as well.
            pieces, size = [], 0
            while piece := file.read(max(stated - size, io.DEFAULT_BUFFER_SIZE)):
                size += len(piece)
                limits.check(str(path), size, limits.MAX_FILE_BYTES, "bytes")
                pieces.append(piece)
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot read {path}: {_cause(error)}.") from error
    return b"".join(pieces)


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash the path holds what it held before, or all of the data."""
    temporary = path.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot write {path}: {_cause(error)}.") from error
    finally:
        with suppress(OSError, ValueError):
            temporary.unlink()
    sync_folder(path.parent)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def require_no_database(path: Path) -> None:
    """For a file that is about to be replaced: a slip of the name must not cost a ledger or its backup."""
    with suppress(OSError):
        if path.is_file() and is_sqlite(path):
            raise BadFile(f"{path} is a database, and was left untouched. Name another file.")


def sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def sync_folder(folder: Path) -> None:
    """Makes a rename durable. Windows and some network drives cannot do this, and the file is whole without it."""
    with suppress(OSError):
        sync(folder, os.O_RDONLY)


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
