"""On which terms each list's files in the output folder were written, so that an idle run need not read them."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from ledger.common.frozen import Frozen
from ledger.errors import BadFile
from ledger.formats.files import read_bytes, write_output
from ledger.formats.outputs import FOLDER_INDEX

INDEX = ".rating-ledger.json"


class _Index(Frozen):
    format: Literal["rating-ledger folder 1"]
    stamps: dict[int, str]  # by the event that published the list


def stamp(terms: object, paths: Iterable[Path]) -> str:
    """It changes with the terms, and if any of the files is removed, altered or put back from an old copy."""
    return sha256(repr((terms, [*map(_size_and_time, paths)])).encode()).hexdigest()


def read_stamps(folder: Path) -> dict[int, str]:
    """Nothing is lost with the index: without it, each file is compared with what it should hold."""
    try:
        return _Index.model_validate_json(read_bytes(folder / INDEX)).stamps
    except (BadFile, ValidationError):
        return {}


def write_stamps(folder: Path, stamps: dict[int, str], *, public: bool) -> None:
    index = _Index(format="rating-ledger folder 1", stamps=stamps)
    write_output(folder / INDEX, index.model_dump_json().encode(), FOLDER_INDEX, public=public)


def _size_and_time(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns
