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
    "no board numbers": (read_report, "Round 1 / Fay,draw,Marsh / White,Result,Black / Yarrow,1-0,Vik"),
    "a round without its header": (
        read_report,
        "Round 1 / Fay,1-0,Vik / , / Round 2 / White,Result,Black / Vik,1-0,Fay",
    ),
    "a board above the title": (
        read_report,
        "1,Quill,1-0,Marsh,10/01/2025 / Round 1 / Board,Quay,Result,Moor,Date / 2,Yarrow,0-1,Reed,10/01/2025",
    ),
    "crosstable": (read_report, "1,Fay,2w1 / 2,Vik,1b0 / No,Name,Round 1 / 3,Reed,4w1 / 4,Quill,3b0"),
    "unrated last": (read_list, "Arkle,107,1547 / Cedar,111,2115 / name,id,rating / Quill,109,unrated"),
    "downwards": (read_members, "Zoë Quill,Quay, / name,club,fide_id / Flo Fay,Moor,2500108 / Ann Birch,Quay,"),
    "sparse solvers": (read_report, "Ash,,20, / Fay,,25, / name,team,score,minutes / Quill,Quay,30,100"),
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
    "merged downwards": "white,black,, ,Team / white,black,result,round,white_team / Quill,Marsh,1-0,1,Quay",
    "a round beside its game": "Round,Name,Result,Name / Round 1,Quill,1-0,Marsh",
    "a round beside ids": ",White,Result,Black / Round 1,11,1-0,12",
    "a round with its day and place": "Board,White,Result,Black / Round 1,Friday,,Hall / 1,Quill,1-0,Marsh",
    "totals": "Round 1 / Board,Quay,Score,Moor,Score / 1,Fay,1,Vik,0 / Total,Home,1,Away,0 / Handicap,Home,0,Away,0",
    "averages": "Round 1 / Board,Quay,Result,Moor / 1,Fay,1-0,Vik / Average,1800,0,1750",
    "signatures": "Round 1 / Board,Quay,Result,Moor,Date / 1,Fay,1-0,Vik,2025-01-10 / Signed,Ann,and,Odo,2025-01-10",
    "the match below": "Round 1 / Board,Quay,Result,Moor / 1,Fay,1-0,Vik / Match score,Quay CC,1-0,Moor CC",
    "the score below": "Round 1 / Board,Quay,Result,Moor / 1,Fay,1-0,Vik / ,Quay,1-0,Moor",
    "the scoring": "Win,1,Draw,0.5,Loss,0 / round,white,black,result / 1,Quill,Marsh,1-0",
    "how to write results": "Write,1-0,0-1,1/2-1/2 / round,white,black,result / 1,Quill,Marsh,1-0",
    "the match's points": "Round 1 / Match points,Quay,1-0,Moor / Board,Quay,Result,Moor / 1,Quill,1-0,Marsh",
    "a second line of headings": "White,Result,Black / (home),,(away) / Round 1 / Quill,1-0,Marsh",
    "a round with its day and hour": "Board,White,Result,Black / Round 1,Friday,19:00 / 1,Quill,1-0,Marsh",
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


@pytest.mark.parametrize("saved", [bytes, as_workbook])
def test_a_sorted_sheet_of_one_column_is_refused(saved):
    with pytest.raises(BadFile, match="line 2 looks like a row of the table"):
        read_members(saved(content("Ann Birch / Bo Cedar / name / Odo Vik")), "sheet")


@pytest.mark.parametrize(
    ("read", "lines", "named"),
    [
        (read_report, "Limit,30,360 / name,score,minutes / Fay,25,300", {"Limit, 30, 360": False}),
        (read_report, "Fay,20 / Vik,25 / , / name,score / Quill,30", {"Fay, 20": False, "Vik, 25": False}),
        (read_report, "Maximum,30,360 / name,score,minutes / Fay,25,300", {"Maximum, 30, 360": True}),
        (read_report, "Round 1 / White,1-0,Fay / White,Result,Black / Vik,0-1,Reed", {"White, 1-0, Fay": False}),
        (read_report, "Quay Open 2025 / Arbiter,Fay / name,score,minutes / Vik,25,300", {}),
        (read_list, "Player,,Standard / id,name,rating / 12,Vik,1900 / 11,Fay,1800", {}),
        (read_report, "Venue,Town hall / name,score / Fay,25 / Vik,20 / Ash,15", {}),
        (read_members, "Odo Vik / name,club / Ann Birch,Quay", {"Odo Vik": False}),
        (
            read_members,
            "Club,Quay / Secretary,Ann / surname,first name / Arkle,Ann / Vik,Odo",
            {"Club, Quay": False, "Secretary, Ann": False},
        ),
    ],
)
def test_a_line_that_could_be_a_row_is_named_and_is_routine_only_if_it_is_unlike_one(read, lines, named):
    found = read(content(lines), "sheet")
    expected = {f'"{text}" is above the header, and is taken for a title.': routine for text, routine in named.items()}
    assert ({warning.message: warning.routine for warning in found.warnings}, found.errors) == (expected, ())


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("White,Result,Black / Fay,1-0,Vik / Round 2 / Vik,1-0,Fay", "line 2: The row has no round."),
        ("White,Result,Black / Fay,1-O,Vik / Round 2 / Vik,1-0,Fay", 'line 2: "Fay, 1-O, Vik" is above the first'),
        (
            "Round 1 / Board,Quay,Result,Moor,Date / 1,Fay,1-0,Vik,2025-01-10 / Reserve,Reed,O-1,Quill,2025-01-10",
            'line 4: The board "Reserve" is not a number.',
        ),
        (
            "Round 1 / Board,Quay,Score,Moor,Score / 1,Fay,1,Vik,0 / Reserve,Reed,0,Quill,1",
            'line 4: The board "Reserve" is not a number.',
        ),
        ("Round 1 / Board,Quay,Result,Moor / 1,Fay,1,Vik / B2,Reed,0,Quill", 'line 4: The board "B2" is not a number.'),
        (
            ",White,Result,Black / Round 1,Fay,1-O,Vik / ,Reed,1-0,Quill",
            'line 2: "Round 1, Fay, 1-O, Vik" has no readable result',
        ),
        (
            "Event,Quay Open / Start,2025-01-10 / 1,1,W,Vik,Odo,1900,,NOR / Player,12,Fay,Flo / "
            "2,0,B,Reed,Ida,1800,,NOR / Total,0",
            "line 3: This round stands above the first Player row.",
        ),
    ],
)
def test_a_game_in_any_other_wrong_place_is_named(lines, fault):
    found = read_report(content(lines), "sheet")
    assert fault in " ".join(map(str, (*found.errors, *found.warnings)))


@pytest.mark.parametrize("saved", [bytes, as_workbook])
@pytest.mark.parametrize("sheet", TITLED)
def test_a_title_is_passed_over(sheet, saved):
    found = read_report(saved(content(TITLED[sheet])), "sheet")
    assert (len(found.games), found.errors) == (1, ())
    assert all(warning.routine for warning in found.warnings if "above the header" in warning.message)
