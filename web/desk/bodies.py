"""Reading what a form sent. The limits are checked while it arrives, and files never reach the disk."""

from collections.abc import AsyncGenerator, Callable, Iterable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from ledger.formats import Upload
from web.desk.throttles import UPLOADS

MEGABYTE = 1_000_000
MOST_FILES, MOST_FILE_BYTES = 20, 20 * MEGABYTE  # of one form
MOST_TYPED_BYTES, MOST_FIELDS = MEGABYTE, 5_000
UPLOAD_LIMITS = f"Up to {MOST_FILES} files, and {MOST_FILE_BYTES // MEGABYTE} MB in all."

Typed = ImmutableMultiDict[str, str]
FilesByField = dict[str, list[Upload]]


@dataclass(frozen=True)
class Fault:
    status: int
    message: str


TOO_LARGE = Fault(413, f"The files are too large. The limit is {MOST_FILE_BYTES // MEGABYTE} MB in all.")
TOO_MANY = Fault(413, f"There are too many files. Send at most {MOST_FILES} at a time.")
TOO_OFTEN = Fault(429, f"You have sent files {UPLOADS.amount} times in 15 minutes. Wait 15 minutes, and try again.")
NOT_SIGNED_IN = Fault(401, "Files are not taken before you sign in. Choose them again.")
TOO_MUCH_TEXT = Fault(413, "The form holds too much text, so nothing was done.")
UNREADABLE = Fault(400, "The form did not arrive whole, so nothing was done. Check it, and send it again.")


@dataclass(frozen=True)
class Body:
    """If there is a fault, it has no files, and has the text that could be read."""

    typed: Typed = field(default_factory=Typed)
    files: FilesByField = field(default_factory=dict)
    fault: Fault | None = None


def may_have_files(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


async def read_body(request: Request, refuse_files: Callable[[], Fault | None]) -> Body:
    """`refuse_files` is asked once, when the first file begins."""
    if not may_have_files(request):
        try:
            sent = b"".join([chunk async for chunk in _at_most(request, MOST_TYPED_BYTES)])
            return Body(decoded(sent.decode(errors="replace")))
        except (MultiPartException, ValueError):
            return Body(fault=TOO_MUCH_TEXT)
    # Files that are refused are skipped up to this point, so that the fields after them are not lost.
    parser = _FilesParser(request, 3 * MOST_FILE_BYTES, refuse_files)
    try:
        await parser.parse()
    except (MultiPartException, ValueError):
        parser.fault = parser.fault or UNREADABLE
    files: FilesByField = {}
    for name, value in parser.items:
        if isinstance(value, UploadFile):
            if value.filename and not parser.fault:
                files.setdefault(name, []).append(Upload(value.filename, await value.read()))
            await value.close()
    return Body(_typed(parser.items), files, parser.fault)


def decoded(query: str) -> Typed:
    return _typed(parse_qsl(query, keep_blank_values=True, max_num_fields=MOST_FIELDS))


class _FilesParser(MultiPartParser):
    spool_max_size = MOST_FILE_BYTES + 1

    def __init__(self, request: Request, most_bytes: int, refuse_files: Callable[[], Fault | None]) -> None:
        super().__init__(request.headers, _at_most(request, most_bytes), max_fields=MOST_FIELDS)
        self.fault: Fault | None = None
        self._refuse_files = refuse_files
        self._files = self._file_bytes = self._typed_bytes = 0

    def on_headers_finished(self) -> None:
        super().on_headers_finished()
        # A field in which no file was chosen comes as a file without a name.
        if (file := self._current_part.file) and file.filename:
            self._files += 1
            if self._files == 1:
                self.fault = self.fault or self._refuse_files()
            elif self._files > MOST_FILES:
                self.fault = self.fault or TOO_MANY

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        if file := self._current_part.file:
            self._file_bytes += end - start
            if self._file_bytes > MOST_FILE_BYTES:
                self.fault = self.fault or TOO_LARGE
            if self.fault or not file.filename:
                return
        else:
            self._typed_bytes += end - start
            if self._typed_bytes > MOST_TYPED_BYTES:
                self.fault = TOO_MUCH_TEXT
                raise MultiPartException(TOO_MUCH_TEXT.message)
        super().on_part_data(data, start, end)


async def _at_most(request: Request, most_bytes: int) -> AsyncGenerator[bytes, None]:
    async for chunk in request.stream():
        yield chunk
        if (most_bytes := most_bytes - len(chunk)) < 0:
            raise MultiPartException("The body is too large.")


def _typed(items: Iterable[tuple[str, str | UploadFile]]) -> Typed:
    """PostgreSQL cannot even look for a text with a null character. It is replaced as HTML replaces it."""
    return Typed([(name, value.replace("\0", "\ufffd")) for name, value in items if isinstance(value, str)])
