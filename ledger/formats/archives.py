"""ZIP files: FIDE's downloads, and the packaging of XLSX and ODS."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, TYPE_CHECKING

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.faults import quoted

if TYPE_CHECKING:
    from zipfile import ZipFile

_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened(file: IO[bytes], filename: str, limit: int) -> Iterator["ZipFile"]:
    """An archive whose stated sizes are within the limit. Reading a member stops at its stated size."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            limits.check(filename, len(members), limits.MAX_ARCHIVE_MEMBERS, "packed files")
            limits.check(filename, sum(member.file_size for member in members), limit, "bytes when unpacked")
            if any(member.flag_bits & 1 for member in members):
                raise BadFile(f"{filename} is protected by a password. Unpack it first.")
            # Python unpacks the other methods without a bound on the output.
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise BadFile(f"{filename} is packed by an unusual method. Unpack it first.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError) as error:
        raise BadFile(f"{filename} is damaged or cut short. Download or save it again.") from error


def member_bytes(archive: "ZipFile", name: str) -> bytes:
    with archive.open(name) as member:
        # Asking for one byte more reaches the end, where the checksum is compared.
        return member.read(archive.getinfo(name).file_size + 1)


def unpacked(data: bytes, filename: str, limit: int) -> tuple[bytes, str]:
    with content(BytesIO(data), filename, limit) as (file, name):
        return file.read(limit + 1), name


@contextmanager
def content(file: IO[bytes], filename: str, limit: int) -> Iterator[tuple[IO[bytes], str]]:
    """The one file inside a ZIP, with its name. Any other file, a workbook too, is given as it is."""
    if is_zip(file.read(4)):
        with opened(file, filename, limit) as archive:
            if not _WORKBOOK_PARTS.intersection(archive.namelist()):
                name = _only_file(archive, filename)
                with archive.open(name) as member:
                    yield member, f"{quoted(name)} in {filename}"
                return
    file.seek(0)
    yield file, filename


def _only_file(archive: "ZipFile", filename: str) -> str:
    names = [name for name in archive.namelist() if _is_content(name)]
    if len(names) != 1:
        held = ", ".join(map(quoted, names[:5])) or "no file"
        raise BadFile(f"{filename} should hold one file, and holds {held}. Unpack it and give the one you mean.")
    return names[0]


def _is_content(name: str) -> bool:
    """Not a folder, nor something that the packing system added."""
    return not (name.endswith("/") or name.startswith("__MACOSX/") or name.rpartition("/")[2].startswith("."))
