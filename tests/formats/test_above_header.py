"""Rows of a table above its header, as after sorting a whole sheet, are not lost in silence. All are invented."""

import pytest

from ledger.errors import BadFile
from ledger.formats import read_members, read_report
from ledger.formats.lists.reader import read_list
from tests.formats.mutations import as_page, as_workbook

# Each file's lines are separated by " / ".
SORTED = {
    "games": (read_report, "Quill,Marsh,1-0,1 / Vik,Fay,draw,1 / white,black,result,round / Yarrow,Reed,0-1,1"),
    "a bye": (read_report, "1,11,12,1-0 / round,white,black,result / 1,13,bye,1"),
    "solving": (read_report, "Fay,20 / Marsh,25 / name,score / Quill,30"),
    "match card": (read_report, "1,Quill,1-0,Marsh / Board,Quay,Result,Moor / 2,Yarrow,0-1,Reed"),
    "pairings": (read_report, "Round 1 / 1,Quill,1-0,Marsh / Bo.,Name,Result,Name / 2,Yarrow,0-1,Reed"),
    "by rating": (read_list, "13,Vik,1400 / id,name,rating / 14,Yarrow,"),
    "a title in the first row": (
        read_list,
        ",Fay,13,1400 / ,Vik,14,1500 / title,name,id,rating / FM,Reed,15,2300 / ,Quill,16,1700",
    ),
    "a gap below the header": (read_report, "1,Quill,Marsh,1-0 / round,white,black,result / , / 2,Quill,Vik,1-0"),
    "names only": (read_members, "Arkle,Ann / Quill,Zoë / Surname,First name / Vik,Odo"),
    "empty cells": (
        read_members,
        "Fay,Flo,Quay,,, / Quill,Zoë,Quay,,, / surname,first name,club,sex,region,born / Vik,Odo,Moor,M,West,1990",
    ),
}
TITLED = {
    "the match's score": "Round 1: Quay v Moor / ,Quay,1-0,Moor / Board,Home,Result,Away / 1,Quill,1-0,Marsh",
    "the match's line": "Round 1 / 1,Quay,1-0,Moor / Board,Quay,Result,Moor / 1,Quill,1-0,Marsh",
    "the match's details": "10/01/2025,Division,Quay,Moor / round,home_team,away_team,home,result,away / "
    "1,Quay,Moor,Quill,1-0,Marsh",
    "labels": "Event,Quay Open,Date,10/01/2025 / round,white,black,result / 1,Quill,Marsh,1-0",
    "colons": "Club:,Quay,1,2 / Arbiter:,Fay,3,4 / white,black,result,round / Quill,Marsh,1-0,1",
    "labels and values": "Club,Quay / Arbiter,Fay / white,black,result,round / Quill,Marsh,1-0,1",
    "above an empty row": "2025,Quay,Open,4 / , / round,white,black,result / 1,Quill,Marsh,1-0",
    "merged downwards": "white,black,, ,Team / white,black,result,round,white_team / Quill,Marsh,1-0,1,Quay",
    "a gap below the header": "Round 1 / White,Club,Result,Black,Club / , / Quill,Quay,1-0,Marsh,Moor",
    "a round below the header": "Board,White,Club,Result,Black,Club / Round 1 / 1,Quill,Quay,1-0,Marsh,Moor",
}


def content(lines):
    return f"{lines} / ".replace(" / ", "\n").encode()


@pytest.mark.parametrize("saved", [bytes, as_workbook, as_page])
@pytest.mark.parametrize("sheet", SORTED)
def test_rows_above_the_header_are_refused(sheet, saved):
    read, lines = SORTED[sheet]
    with pytest.raises(BadFile, match="looks like a row of the table, but the header is below it"):
        read(saved(content(lines)), "sheet")


def test_one_row_that_may_be_a_title_is_named():
    found = read_report(content("Maximum,30,360 / Best,30,360 / name,score,minutes / Quill,25,300"), "sheet")
    assert [*map(str, found.warnings)] == ['line 2: "Best, 30, 360" is above the header, and is not read.']
    assert (len(found.solutions), found.errors) == (1, ())


@pytest.mark.parametrize("saved", [bytes, as_workbook])
@pytest.mark.parametrize("sheet", TITLED)
def test_a_title_is_passed_over(sheet, saved):
    found = read_report(saved(content(TITLED[sheet])), "sheet")
    assert (len(found.games), found.errors) == (1, ())
    assert not any("above the header" in warning.message for warning in found.warnings)
