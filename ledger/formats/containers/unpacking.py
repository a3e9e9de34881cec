"""Finds the files in whatever was sent. Nothing is written to disk, so a name in an archive leads nowhere."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.message import EmailMessage
from io import BytesIO, StringIO

from ledger.common.printable import printable
from ledger.errors import BadFile
from ledger.formats import archives, limits
from ledger.formats.containers import mail
from ledger.formats.containers.mail import Envelope
from ledger.formats.faults import Faults
from ledger.formats.files import Source, Upload, name_of, read_bytes
from ledger.formats.reports.reader import read_report
from ledger.formats.sheets import web_pages, workbooks

MAIL_TEXT = "text of the mail"
_LONGEST_NAME = 100
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp", re.DOTALL)
# Other pictures, signatures, visiting cards, invitations, what a browser saves beside a page, and what is left of a
# mail's text after an attachment.
_NO_REPORTS_NAME = re.compile(
    r"(?i).*\.(png|jpe?g|gif|svg|ico|emz|wmz|p7s|sig|vcf|ics|css|js|axd|download)"
    r"|.*signature\.(asc|txt|html?)|ATT[0-9]+\.(txt|html?)"
)
_RESULT = re.compile(r"1 ?[-:] ?0|0 ?[-:] ?1|(½|1/2) ?[-:] ?(½|1/2)")
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,4}$")


@dataclass(frozen=True)
class Enclosure:
    """One file, or one sheet of a workbook as CSV."""

    path: tuple[str, ...]  # the folders and containers around it, and then its name
    data: bytes = field(repr=False)
    subjects: tuple[str, ...] = ()  # of the mails around it, the nearest first

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def titles(self) -> tuple[str, ...]:
        """Its own name and then those around it, without their endings."""
        return tuple(_SUFFIX.sub("", name) for name in reversed(self.path))


@dataclass
class Unpacked:
    files: list[Enclosure] = field(default_factory=list)  # those that may be reports
    passed_over: list[str] = field(default_factory=list)  # pictures and signatures
    unread_sheets: list[str] = field(default_factory=list)  # of a workbook whose other sheets are reports
    envelope: Envelope | None = None  # of the outermost mail, whose sender gets the reply


def unpack(source: Source, folders: Sequence[str] = ()) -> Unpacked:
    """A plain file gives itself. Raises BadFile for a container that is damaged or over a limit."""
    path = (*map(printable, folders), name_of(source))
    unpacker = _Unpacker("/".join(path))
    unpacker.take(Enclosure(path, read_bytes(source, limits.MAX_CONTAINER_BYTES)), 0)
    return unpacker.found


@dataclass
class _Unpacker:
    """It counts over all levels, so that many small archives cannot add up to more than the limits."""

    filename: str
    found: Unpacked = field(default_factory=Unpacked)
    files: int = 0
    size: int = 0

    def take(self, file: Enclosure, depth: int) -> None:
        if _is_picture_or_signature(file):
            self.found.passed_over.append(file.name)
        elif mail.is_mail(file.data) and not web_pages.is_web_page(file.data):
            self._take_mail(file, mail.parse(file.data, file.name), depth + 1)
        elif archives.is_zip(file.data) and not _is_document(file):
            self._take_zip(file, depth + 1)
        elif workbooks.is_workbook(file.data):
            self._take_workbook(file)
        else:
            self.found.files.append(file)

    def _take_mail(self, file: Enclosure, message: EmailMessage, depth: int) -> None:
        envelope, contents = mail.envelope(message), list(mail.contents(message, file.name))
        uploads = [one for one in contents if isinstance(one, Upload)]
        self._count(depth, len(contents), sum(len(upload.data) for upload in uploads))
        self.found.envelope = self.found.envelope or envelope
        subjects, before = (envelope.subject, *file.subjects), len(self.found.files)
        for one in contents:
            if not isinstance(one, Upload):
                self._take_mail(Enclosure(file.path, b"", subjects), one, depth + 1)
            elif one.name and not archives.is_clutter(name_of(one)):
                self.take(Enclosure(_inside(file, name_of(one)), one.data, subjects), depth)
        if len(self.found.files) == before:
            texts = (Enclosure(_inside(file, MAIL_TEXT), one.data, subjects) for one in uploads if not one.name)
            self.found.files += [text for text in texts if _kind_of_report(text)]

    def _take_zip(self, file: Enclosure, depth: int) -> None:
        with archives.opened(BytesIO(file.data), file.name, limits.MAX_CONTAINER_BYTES) as archive:
            members = archives.files_in(archive)
            self._count(depth, len(members), sum(member.file_size for member in members))
            inside = [(archives.path_of(member), archives.member_bytes(archive, member)) for member in members]
        for path, data in inside:
            self.take(Enclosure(_inside(file, *path), data, file.subjects), depth)

    def _take_workbook(self, file: Enclosure) -> None:
        """One with a single report stays whole, and so does one that cannot be opened: its reader says why.

        So does a web page whose encoding is in doubt, since its reader can be told which it is.
        """
        doubts = Faults()
        try:
            book = workbooks.visible_sheets(
                file.data, file.name, limits.MAX_REPORT_BYTES, faults=doubts, is_report=True
            )
        except BadFile:
            book = {}
        sheets = [Enclosure(_inside(file, name), _as_csv(rows), file.subjects) for name, rows in book.items()]
        self._count(0, max(len(sheets) - 1, 0), sum(len(sheet.data) for sheet in sheets))
        kinds = [_kind_of_report(sheet) for sheet in sheets] if len(sheets) > 1 else []
        # Beside games, a sheet of names and scores is the standings.
        wanted = "games" if "games" in kinds else "solving"
        # A sheet of results that cannot be read is handed on too, so that its reader says why.
        taken = [
            sheet
            for sheet, kind, rows in zip(sheets, kinds, book.values(), strict=False)
            if kind == wanted or (not kind and wanted in kinds and _has_results(rows))
        ]
        if len(taken) < 2 or doubts.warnings:
            self.found.files.append(file)
            return
        self.found.files += taken
        self.found.unread_sheets += [sheet.name for sheet in sheets if sheet not in taken]

    def _count(self, depth: int, files: int, size: int) -> None:
        self.files += files
        self.size += size
        if depth > limits.MAX_NESTING:
            raise mail.too_deep(self.filename)
        limits.check(self.filename, self.files, limits.MAX_ENCLOSURES, "files")
        limits.check(self.filename, self.size, limits.MAX_CONTAINER_BYTES, "bytes when unpacked")


def _inside(container: Enclosure, *names: str) -> tuple[str, ...]:
    return (*container.path, *(printable(name[-_LONGEST_NAME:]) for name in names[-limits.MAX_NESTING :]))


def _is_picture_or_signature(file: Enclosure) -> bool:
    """A name alone does not decide, because some mail programs give a report such a name too."""
    return bool(_PICTURE.match(file.data) or (_NO_REPORTS_NAME.fullmatch(file.path[-1]) and not _kind_of_report(file)))


def _is_document(file: Enclosure) -> bool:
    with archives.opened(BytesIO(file.data), file.name, limits.MAX_CONTAINER_BYTES) as archive:
        return archives.is_document(archive)


def _kind_of_report(file: Enclosure) -> str | None:
    try:
        report = read_report(file.data, file.name)
    except BadFile:
        return None
    if report.solutions:
        return "solving"
    # A sheet with headings alone has one error, which is on no line.
    return "games" if report.games or any(error.line for error in report.errors) else None


def _has_results(rows: Sequence[Sequence[str]]) -> bool:
    return any(_RESULT.fullmatch(cell) for row in rows for cell in row)


def _as_csv(rows: Sequence[Sequence[str]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows([" ".join(cell.splitlines()) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
