"""Whether an export has been edited since. A TRF or a CSV has no place for a checksum, so its folder keeps them."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

CHECKSUMS = ".rating-ledger.sha256"


def note_exported(folder: Path, data: bytes) -> None:
    """If the checksum cannot be kept, the file will only be taken for an edited one."""
    with suppress(OSError):
        if not (folder / CHECKSUMS).is_symlink() and not was_exported(folder, data):
            with (folder / CHECKSUMS).open("ab") as file:
                file.write(_line(data))


def was_exported(folder: Path, data: bytes) -> bool:
    try:
        return _line(data) in (folder / CHECKSUMS).read_bytes()
    except OSError:
        return False


def _line(data: bytes) -> bytes:
    return f"{sha256(data).hexdigest()}\n".encode()
