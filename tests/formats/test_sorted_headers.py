"""A sheet that was sorted together with its header loses no rows. Every player is invented."""

import pytest

from ledger.errors import BadFile
from ledger.formats import read_members, read_report
from ledger.formats.lists.reader import read_list
from tests.formats.mutations import as_page, as_workbook

SHEETS = {
    "games": (read_report, "white,black,result,round\nQuill,Marsh,1-0,1\nYarrow,Reed,0-1,1\n"),
    "solving": (read_report, "name,score,minutes\nMarsh,25,170\nQuill,30,165\n"),
    "match card": (read_report, "Board,Quay,Result,Moor\n1,Quill,1-0,Marsh\n2,Yarrow,0-1,Reed\n"),
    "list": (read_list, "id,rating\n11,1650\n12,1500\n"),
    "members": (read_members, "surname,first name,club\nQuill,Zoë,Quay\nYarrow,Odo,Moor\n"),
}


@pytest.mark.parametrize("saved", [bytes, as_workbook, as_page])
@pytest.mark.parametrize("sheet", SHEETS)
def test_a_row_above_the_header_is_not_passed_over(sheet, saved):
    read, text = SHEETS[sheet]
    header, first, second = text.splitlines(keepends=True)
    with pytest.raises(BadFile, match="looks like a row of the table, but the header is below it"):
        read(saved((first + header + second).encode()), "sheet")


def test_a_pairing_above_the_header_of_its_round_is_not_passed_over():
    text = "Round 1\n1,Quill,1-0,Marsh\nBo.,Name,Result,Name\n2,Yarrow,0-1,Reed\n"
    with pytest.raises(BadFile, match="sheet: line 2 looks like a row"):
        read_report(text.encode(), "sheet")


@pytest.mark.parametrize(
    "title",
    [
        "Season,2024\n",
        "Harbour,Members,Winter\n\n",
        "Player,,,Standard,\n",
        "name,club,federation,Standard,\n",
    ],
    ids=["label and value", "above an empty row", "merged across", "merged downwards"],
)
def test_a_title_is_still_passed_over(title):
    found = read_list(f"{title}name,club,federation,rating,id\nQuill,Quay,IRL,1650,11\n".encode(), "list")
    assert ([row.id for row in found.rows], found.errors) == ([11], ())
