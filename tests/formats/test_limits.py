"""Small files that would take a great deal of memory, and large ones that are refused unread."""

from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from ledger.errors import BadFile
from ledger.formats.reports.reader import read_report
from ledger.reports import uploads
from tests.formats.samples import ods, pgn_game, saved, zipped


def far_ods():
    archive = ZipFile(BytesIO(ods([["round"], ["far"]])))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    gap = (
        '</table:table-row><table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    )
    far = '<table:table-row><table:table-cell table:number-columns-repeated="16000"/>'
    parts["content.xml"] = parts["content.xml"].replace("</table:table-row><table:table-row>", gap + far)
    return zipped(parts)


def sparse_sheets():
    book = openpyxl.Workbook()
    for _ in range(12):
        sheet = book.create_sheet()
        sheet["A1"] = sheet["J20000"] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (far_ods, "far from"),
        (sparse_sheets, "1,000,000 cells"),
        (lambda: b"round,white,black,result\n" + b"," * 20_001, "20,000 characters"),
        (lambda: b"round,white,black,result" + b"," * 1_900 + b"\n1,2,3,1-0" * 600 + b"\n", "1,000,000 cells"),
        (lambda: b"x" * 5_000_001, "5,000,000 characters"),
        (lambda: pgn_game("Quill", "Marsh", moves="e4 " * 170_000).encode(), "500,000 characters in one game"),
        (lambda: b"round,white,black,result\n" + b"1,2,3,x\n" * 5_001, "over 5,000 errors"),
    ],
    ids=["far cell", "sparse sheets", "long line", "wide sheet", "long text", "long game", "errors"],
)
def test_a_report_over_a_limit_is_refused(make, cause):
    with pytest.raises(BadFile, match=cause):
        read_report(make(), "report")


def test_a_huge_report_is_refused_by_its_size(tmp_path):
    with (path := tmp_path / "report").open("wb") as file:
        file.truncate(1_900_000_000)
    with pytest.raises(BadFile, match="30,000,000 bytes"):
        uploads.submission(path)
