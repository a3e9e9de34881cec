"""The kinds of file that this program writes, each known by its content. A file may replace only one of its kind."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import BinaryIO

from ledger.errors import LedgerError
from ledger.formats import archives, limits

_HEAD_BYTES = 4096
_LIST_CAPTION = rb"(The|Part of the) \w+ list of [-0-9]{10}, revision "
_LIST_STARTS = (
    rb"(rank,)?id,fide_id,name,federation,sex,title,birth_year,rating,games,k,status,change,correction,adjustment\n",
    rb'\{"date": "[-0-9]{10}", "pool": "\w+", "kind": ',
    rb"ID Number {6}Name {57}Fed Sex Tit  WTit OTit {11}FOA .*\r\n",
    rb"<\?xml .*\n<!-- " + _LIST_CAPTION,
)
_PLAYERS_CAPTION = b"The register of players on "
_PLAYERS_STARTS = (
    rb"ID number Name {30}TitlFed  \w{5} GamesBorn  Flag\r\n",
    rb"last_name,first_name,title,year_of_birth,gender,federation,club,fide_id,comment,rating\n",
    rb"id,fide_id,member_code,name,federation,sex,title,birth_year,club,region,member_until,membership,rating[,\n]",
)


@dataclass(frozen=True)
class Output:
    name: str  # as it stands in a sentence
    recognises: Callable[[BinaryIO], bool]
    can_be_filed: bool = False  # the ledger also takes such files in, and keeps their SHA-256


def _starts(pattern: bytes) -> Callable[[BinaryIO], bool]:
    return lambda file: bool(re.match(pattern, file.read(_HEAD_BYTES)))


def _paper(title: bytes) -> Callable[[BinaryIO], bool]:
    return _starts(rb'<!doctype html>\n<html lang="en">\n<head>\n(<meta .*\n)*<title>' + title)


def _zip_member(file: BinaryIO, name: str) -> bytes:
    """Empty if the file is no ZIP, or has no such member."""
    try:
        with archives.opened(file, name, limits.MAX_FILE_BYTES) as archive:
            return archives.member_bytes(archive, name) if name in archive.namelist() else b""
    except LedgerError:
        return b""


def _text_or_workbook(starts: Sequence[bytes], title: bytes) -> Callable[[BinaryIO], bool]:
    as_text = _starts(b"|".join(starts))
    return lambda file: as_text(file) or bool(re.search(b"<dc:title>" + title, _zip_member(file, "docProps/core.xml")))


def with_checksum(content: bytes) -> bytes:
    """For a file that staff edit. Its first line shows whether they have."""
    checksum = sha256(content).hexdigest()[:16]
    return f"# Checksum {checksum}. Once you edit this file, no export replaces it.\n".encode() + content


def _is_unedited(file: BinaryIO) -> bool:
    content = file.read(limits.MAX_REPORT_BYTES)
    return content == with_checksum(content.partition(b"\n")[2])


LIST = Output("a rating list", _text_or_workbook(_LIST_STARTS, _LIST_CAPTION), can_be_filed=True)
PLAYERS = Output("a file of players", _text_or_workbook(_PLAYERS_STARTS, _PLAYERS_CAPTION), can_be_filed=True)
REPORT = Output("an exported report", _starts(b"012 "), can_be_filed=True)
BULLETIN = Output("a bulletin", _starts(rb"The \w+ rating list of [-0-9]{10}.*\nPublished on "))
RULE_BOOK = Output("an unedited rule book", _is_unedited)
ANALYSIS = Output("an analysis", lambda file: any(line.startswith(b'[EngineName "') for line in file))

DATABASE = Output("a database", _starts(b"SQLite format 3\0"))
LOG = Output("an export of the log", _starts(rb'\{"format": "rating-ledger export '))
HISTORY = Output("a public history", _starts(rb'\{"format":"rating-ledger history '))
CHECKER = Output("the checker", lambda file: bool(_zip_member(file, "checker/verdict.py")))
PUBLIC_KEY = Output("a public key", _starts(rb"-----BEGIN PUBLIC KEY-----"))
FOLDER_INDEX = Output("the index of an output folder", _starts(rb'\{"format":"rating-ledger folder '))

REPLY = Output("a reply to an arbiter", _starts(rb"Subject: Your report |X-Rating-Ledger: reply\r\n"))
# Staff fill a map in with a spreadsheet, which may save it with quotes and another separator.
PLAYER_MAP = Output("a map of players", _starts(rb"(?i)[^a-z]*player[^a-z]+id[^a-z]"))
FILE_ANSWERS = Output("a table of answers about files", _starts(rb"(?i)[^a-z]*file[^a-z]+answer[^a-z]"))

APPEAL_LETTER = Output("an appeal letter", _paper(rb"Your appeal: "))
AUDIT_REPORT = Output("an audit report", _paper(rb"Audit report on the rating ledger<"))
COMPARISON_PAPER = Output("a comparison of rule books", _paper(rb"Rule books compared: "))
FEES_PAPER = Output("a paper on fees", _paper(rb"Rating fees from "))
NORM_CERTIFICATE = Output("a norm certificate", _paper(rb"\w+ norm: "))
RATING_CERTIFICATE = Output("a rating certificate", _paper(rb"Certificate of rating: "))
YEAR_PAPER = Output("a year's figures", _paper(rb"The (year|season) .* in figures<"))
