"""Kinds of file that people send and that no reader takes. A refusal says which it seems to be, and what to send."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import BadFile

FOR_A_REPORT = (
    "Export a FIDE report (TRF) from the pairing program, or send a spreadsheet with the columns round, white, black "
    "and result."
)
FOR_A_TABLE = "Export the table from the program that holds it, as XLSX or CSV."
_ENDS = 100_000  # the bytes at each end of a file that show its kind; a ZIP names its parts at the end

_COPY_THE_TABLE = "Copy its table into a spreadsheet, and save that as XLSX."
_ZIP = rb"PK\x03\x04.*?"
_OLD_OFFICE = rb"\xd0\xcf\x11\xe0.*?"
# What a file begins with, what it then is, and advice that suits it better than the usual.
_BY_CONTENT: tuple[tuple[bytes, str, str | None], ...] = (
    (rb"\s{0,20}%PDF-", "a PDF document", None),
    (_ZIP + rb"word/document\.xml", "a Word document", _COPY_THE_TABLE),
    (_OLD_OFFICE + "WordDocument".encode("utf-16-le"), "a Word document", _COPY_THE_TABLE),
    (rb"\{\\rtf", "a text document (RTF)", _COPY_THE_TABLE),
    (_ZIP + rb"opendocument\.text", "a text document (ODT)", _COPY_THE_TABLE),
    (_ZIP + rb"(?:ppt/presentation\.xml|opendocument\.presentation)", "a presentation", _COPY_THE_TABLE),
    (_ZIP + rb"Index/Document\.iwa", "a document of Apple's Numbers or Pages", "Export its table as XLSX or CSV."),
    (rb".{0,500}?schemas-microsoft-com:office:spreadsheet\"[^<]*<(?!head)", "Excel's XML of 2003", "Save it as XLSX."),
    (_OLD_OFFICE + "__substg1.0_".encode("utf-16-le"), "an Outlook message", "Save its attachment, and send that."),
    (rb"\x78\x9f\x3e\x22", "Outlook's winmail.dat", "Ask for the file again, in a mail written as plain text."),
    (
        rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avi)",
        "a picture",
        None,
    ),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|BZh[1-9]1AY|\xfd7zXZ|.{257}ustar",
        "an archive, but no ZIP",
        "Unpack it first.",
    ),
    (
        rb"\[InternetShortcut\]|L\0\0\0\x01\x14\x02",
        "a link",
        "Open it, and send the file or save the page that it shows.",
    ),
    (rb"\x03.{31}[DSH]_EVENT_ID", "a part of a rating report for US Chess (DBF)", None),
    (rb"[\x03\x30\x83].[\x01-\x0c][\x01-\x1f].{28}[A-Z_0-9]{1,10}\0", "a database table (DBF)", None),
    (rb"\0\x01\0\0Standard (?:Jet|ACE) DB", "an Access database, such as a tournament file of Papi", None),
    (rb"SQLite format 3\0", "a database", None),
    (rb"\W{0,9}#EVENT DETAILS", "a results file for the English Chess Federation", None),
)
# Pairing programs keep their own files in forms that are not published.
_BY_ENDING = {
    "tun tunx tur turx tut tutx tum tumx": "Swiss-Manager",
    "veg vegx vegz": "Vega",
    "swt": "Swiss-Chess",
    "sjson s1c s1a": "SwissSys",
    "trn sco": "Swiss Perfect",
    "papi": "Papi",
    "cbv cbh cbg 2cbh": "ChessBase",
}


@contextmanager
def named_if_refused(data: bytes, filename: str, advice: str) -> Iterator[None]:
    """Only a file that was refused is looked at, so a likeness never costs a file that can be read."""
    try:
        yield
    except BadFile as error:
        if error.cause == "foreign-kind":
            raise
        is_unknown = error.cause in ("not-text", "unknown-format")
        if found := _by_content(data) or (_by_ending(filename) if is_unknown else None):
            raise refusal(filename, found[0], found[1] or advice) from error
        if is_unknown:
            raise BadFile(f"{filename} is in no known format. {advice}", cause="unknown-kind") from error
        raise


def refusal(filename: str, kind: str, advice: str) -> BadFile:
    return BadFile(f"{filename} seems to be {kind}, which cannot be read. {advice}", cause="foreign-kind", kind=kind)


def _by_content(data: bytes) -> tuple[str, str | None] | None:
    ends = data[:_ENDS] + data[max(_ENDS, len(data) - _ENDS) :]
    for opening, kind, advice in _BY_CONTENT:
        if re.match(opening, ends, re.DOTALL):
            return kind, advice
    return None


def _by_ending(filename: str) -> tuple[str, str | None] | None:
    ending = filename.partition('" in ')[0].rpartition(".")[2].lower()
    for endings, program in _BY_ENDING.items():
        if ending in endings.split():
            return f"{program}'s own file", "Export the games as PGN." if program == "ChessBase" else None
    return None
