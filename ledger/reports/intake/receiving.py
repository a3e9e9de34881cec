"""Reads the reports in whatever was sent: plain files, saved mail, ZIP files and workbooks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from ledger.common.printable import printable
from ledger.errors import BadFile
from ledger.formats.containers.mail import Envelope, envelope_of
from ledger.formats.containers.unpacking import Enclosure, unpack
from ledger.formats.files import Source, Upload, name_of, read_bytes
from ledger.messages import replaced
from ledger.reports.arrival import Submission
from ledger.reports.intake import titles
from ledger.reports.uploads import submission

Read = Callable[[Upload], Submission]

# A file of such a name was meant as a report. Any other, such as a prize list, may be no more than a companion.
_MEANT_AS_A_REPORT = re.compile(r"(?i).*\.(trfx?|pgn|csv|tsv|xls[xm]?|ods|zip|rar|7z|eml|msg|dat)")


@dataclass(frozen=True, eq=False)
class Received:
    """One file that reads as a report, though perhaps with errors."""

    enclosure: Enclosure
    submission: Submission

    @property
    def name(self) -> str:
        """Such as `mail.eml/sections.zip/minor.trf`."""
        return self.submission.filename

    @property
    def sha256(self) -> str:
        return self.submission.sha256


@dataclass(frozen=True)
class Unreadable:
    name: str
    why: str
    sha256: str = ""  # empty for a container that cannot be opened


@dataclass(frozen=True)
class Delivery:
    """What one file or upload held."""

    name: str
    envelope: Envelope | None = None
    files: list[Received] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # pictures and signatures
    warnings: list[str] = field(default_factory=list)
    why_passed_over: str = ""  # if it is itself a picture or a signature


def receive(source: Source, read: Read = submission, folders: Sequence[str] = ()) -> Delivery:
    """It needs no ledger, and raises nothing for a bad file. `folders` go before the names."""
    name = "/".join(map(printable, [*folders, name_of(source)]))
    try:
        unpacked = unpack(source, folders)
    except BadFile as error:
        # A reply may quote this, and must not show the office's folders.
        why = replaced(error, printable(source), name) if isinstance(source, Path) else str(error)
        return Delivery(name, envelope_of(source), unreadable=[Unreadable(name, why)])
    if unpacked.passed_over == [name]:
        return Delivery(name, passed_over=[name], why_passed_over=_why_no_report(source, read))
    files, unreadable = [], []
    for enclosure in unpacked.files:
        try:
            files.append(read_enclosure(enclosure, read))
        except BadFile as error:
            unreadable.append(Unreadable(enclosure.name, str(error), sha256(enclosure.data).hexdigest()))
    if not unpacked.files:
        pictures = " Pictures cannot be read." if unpacked.passed_over else ""
        unreadable.append(Unreadable(name, f"{name} holds no report.{pictures}"))
    companions = [one.name for one in unreadable if files and not _is_meant_as_a_report(one.name, files)]
    unread = [*companions, *unpacked.unread_sheets]
    warnings = [f"{other} was passed over, because it cannot be read as a report." for other in unread]
    unreadable = [one for one in unreadable if one.name not in companions]
    return Delivery(name, unpacked.envelope, files, unreadable, unpacked.passed_over, warnings)


def _is_meant_as_a_report(name: str, files: Sequence[Received]) -> bool:
    """By its ending, or because it is named after a section that the reports beside it lack."""
    sections = {titles.key(titles.section_words(file.enclosure.titles[0])) for file in files}
    title = PurePosixPath(name).stem
    is_another_section = any(sections) and titles.is_only_a_section(title)
    is_another_section &= titles.key(titles.section_words(title)) not in sections
    return is_another_section or bool(_MEANT_AS_A_REPORT.fullmatch(name))


def _why_no_report(source: Source, read: Read) -> str:
    """The reader says what kind of file it is, and what to send instead."""
    try:
        read(Upload(name_of(source), read_bytes(source)))
    except BadFile as error:
        return str(error)
    return f"{name_of(source)} holds no report."


def read_enclosure(enclosure: Enclosure, read: Read) -> Received:
    found = read(Upload(enclosure.path[-1], enclosure.data))
    return Received(enclosure, replace(found, filename=enclosure.name))
