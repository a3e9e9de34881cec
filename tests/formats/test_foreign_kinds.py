"""A file that cannot be read is told what it seems to be. Each one here is an imitation, and every player invented."""

import gzip

import pytest

from ledger.errors import BadFile
from ledger.formats.lists.members import read_members
from ledger.formats.lists.reader import read_list
from ledger.formats.reports.reader import read_report
from tests.formats.samples import web_page, zipped

OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)
FILES = {
    "PDF": b"%PDF-1.7\n1 0 obj",
    "Word": zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<document/>"}),
    "Outlook": OLD_OFFICE + "__substg1.0_0037".encode("utf-16-le"),
    "RTF": rb"{\rtf1 Quill 1-0 Marsh}",
    "picture": b"\xff\xd8\xff\xe0\0\x10JFIF\0",
    "archive": gzip.compress(b"round,white,black,result\n", mtime=0),
    "link": b"[InternetShortcut]\r\nURL=https://example.org/\r\n",
    "US Chess": b"\x03\x7c\x03\x0f" + bytes(28) + b"S_EVENT_ID\0C",
    "Papi": b"\0\x01\0\0Standard Jet DB\0",
    "English": b"#EVENT DETAILS\n#EVENT NAME=Spring Open\n#FINISH#\n",
    "XML of 2003": b'<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Table >',
}


def refusal_of(read, data, name="file"):
    with pytest.raises(BadFile) as refusal:
        read(data, name)
    return refusal.value


@pytest.mark.parametrize("read", [read_report, read_list, read_members])
@pytest.mark.parametrize("kind", FILES)
def test_a_kind_is_known_by_its_content(kind, read):
    refusal = refusal_of(read, FILES[kind])
    assert kind in refusal.facts["kind"]
    assert read is read_report or "TRF" not in str(refusal)


@pytest.mark.parametrize("pack", [bytes, lambda data: zipped({"open.TUNx": data})])
def test_a_pairing_programs_own_file_is_known_by_its_name(pack):
    assert "Swiss-Manager" in refusal_of(read_report, pack(b"\x93\xff\x89D\0\0"), "open.TUNx").facts["kind"]


def test_papis_crosstable():
    grid = "Pl;Nom;Elo;R 1;Pts\n1;QUILL Zoë;1650 F;+ 2B;1\n2;MARSH Odo;1399 E;- 1N;0\n"
    assert "Papi" in refusal_of(read_report, grid.encode()).facts["kind"]


@pytest.mark.parametrize(
    "data", [b"\x01\0\x02", b"Dear officer,\nthe results follow.", b"No,Name,Club\n1,Quill,Rooks\n", web_page("Log in")]
)
def test_an_unknown_file_is_given_no_kind_and_the_advice_works(data):
    refusal = refusal_of(read_report, data)
    assert refusal.cause == "unknown-kind" and "solving" not in str(refusal) and "UTF" not in str(refusal)
    headings = str(refusal).partition("with the columns ")[2].rstrip(".").replace(" and", ",")
    assert read_report(f"{headings}\n1,Quill,Marsh,1-0\n".encode(), "open.tunx").games_played == 1
