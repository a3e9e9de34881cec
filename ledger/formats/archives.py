"""ZIP files: FIDE's downloads, packed reports, and the packaging of XLSX and ODS."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import IO, TYPE_CHECKING

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.faults import quoted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml", "Index/Document.iwa"}
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")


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


def member_bytes(archive: "ZipFile", member: "str | ZipInfo") -> bytes:
    about = archive.getinfo(member) if isinstance(member, str) else member
    with archive.open(about) as file:
        # Asking for one byte more reaches the end, where the checksum is compared.
        return file.read(about.file_size + 1)


def unpacked(data: bytes, filename: str, limit: int) -> tuple[bytes, str]:
    with content(BytesIO(data), filename, limit) as (file, name):
        return file.read(limit + 1), name


@contextmanager
def content(file: IO[bytes], filename: str, limit: int) -> Iterator[tuple[IO[bytes], str]]:
    """The one file inside a ZIP, with its name. Any other file, a workbook too, is given as it is."""
    if is_zip(file.read(4)):
        with opened(file, filename, limit) as archive:
            if not is_document(archive):
                name = _only_file(archive, filename)
                with archive.open(name) as member:
                    yield member, f"{quoted(name)} in {filename}"
                return
    file.seek(0)
    yield file, filename


def is_document(archive: "ZipFile") -> bool:
    """Workbooks and other office documents are ZIP files too."""
    return not _WORKBOOK_PARTS.isdisjoint(archive.namelist())


def files_in(archive: "ZipFile") -> list["ZipInfo"]:
    """Without the folders and the clutter."""
    members = (member for member in archive.infolist() if not member.filename.endswith(("/", "\\")))
    return [member for member in members if not any(map(is_clutter, path_of(member)))]


def path_of(member: "ZipInfo") -> list[str]:
    """Its folders, and then its name."""
    name = member.filename
    # macOS writes UTF-8 without saying so, and Python then takes it for the code page of DOS.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")] or ["unnamed"]


def is_clutter(name: str) -> bool:
    """A file or folder that an operating system or an office program has added."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _only_file(archive: "ZipFile", filename: str) -> str:
    names = [member.filename for member in files_in(archive)]
    if len(names) != 1:
        held = ", ".join(map(quoted, names[:5])) or "no file"
        raise BadFile(f"{filename} should hold one file, and holds {held}. Unpack it and give the one you mean.")
    return names[0]
