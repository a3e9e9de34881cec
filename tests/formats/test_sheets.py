"""The shared spreadsheet reader, through the reader of lists. Every player is invented."""

from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from ledger.errors import BadFile
from ledger.formats import read_members, read_report
from ledger.formats.lists.headings import list_layout
from ledger.formats.lists.reader import read_list
from ledger.formats.sheets.reader import likely_headings
from ledger.formats.values import ListRow
from tests.formats.samples import messages, ods, saved, xlsx

HERE = Path(__file__).parent
ROWS = [["id", "name", "rating"], [11, "Quill, Zoë", 1650], [12, "Marsh, Odo", ""]]
CLEAN = 'id,name,rating\n11,"Quill, Zoë",1650\n12,"Marsh, Odo",\n'
VARIANTS = {
    "clean": CLEAN,
    "semicolons": "sep=;\nID;Full name;Elo\n11;Quill, Zoë;1650,0\n12;Marsh, Odo;0\n",
    "tabs": "Rating\tPlayer\tID No.\n1 650\tQuill, Zoë\t11.0\n–\tMarsh, Odo\t12\n",
    "bars": "id | name | rating\n'11 | Quill,  Zoë | 1,650\n0012 | Marsh, Odo | unrated",
    "titles": '"The list, 2024\n\n,,\n' + CLEAN + ",,\nPrinted on Monday\n",
    "repeated header": CLEAN.replace("12,", "id,name,rating\n# page 2\n12,") + "Total,,1650\n",
    "two name columns": "id,Last name,First name,rating\n11,Quill,Zoë,1.650E+03\n12,Marsh,Odo,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "xlsx": xlsx([["Notes"]], [["The list"], [], *ROWS]),
    "ods": ods(ROWS),
    "xls": (HERE / "invented_list.xls").read_bytes(),
}


def read(content):
    return read_list(content.encode() if isinstance(content, str) else content, "list")


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ordinary_variant_reads_like_a_clean_file(variant):
    found = read(VARIANTS[variant])
    assert [replace(row, line=0) for row in found.rows] == [
        ListRow(0, 11, "Quill, Zoë", rating=1650),
        ListRow(0, 12, "Marsh, Odo"),
    ]
    assert found.errors == ()


def test_lines_are_the_ones_that_an_editor_shows():
    assert [row.line for row in read('Title\n\nid,name,rating\n1,"A\nB",\n\n2,C,\n').rows] == [4, 7]
    assert [row.line for row in read(xlsx([[], [], *ROWS])).rows] == [4, 5]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("13,Reed, Ida,1500\n", "quotation marks"),
        ("1.23457E+11,Reed,1500\n", "scientific form"),
        ("1.000,Reed,1500\n", "could be 1 or 1000"),
        ("13,Reed,1500.5\n", "not a whole number"),
        ("13,Reed,#N/A\n", "formula or error"),
        ("13,Reed,01-Feb\n", "turned into a date"),
        ("13,Re\x1bed,1500\n", "U+001B"),
        ("13;Reed;1500\n", "not a whole number"),
        ("13,Re", "cut short"),
    ],
)
def test_a_bad_row_is_one_error(row, cause):
    found = read(CLEAN + row)
    assert (len(found.rows), [error.line for error in found.errors]) == (2, [4])
    assert cause in found.errors[0].message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name,ratng\n1,A,1500\n", 'needs a column for rating. It has "id", "name", "ratng"'),
        ("11,Quill,1650\n", "no header row"),
        ("id,elo,rtg\n1,1500,1600\n", "could each be the rating"),
        ('id,name,rating\n1,"Quill,1650\n2,Marsh,1500\n3,Reed,1400\n', "line 2: a quotation mark is not closed"),
        (xlsx(ROWS, ROWS), "several sheets"),
        (xlsx(ROWS)[:-40], "damaged or cut short"),
        ("id,rating\n", "no players"),
    ],
    ids=range(7),
)
def test_an_unclear_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadFile, match=cause):
        read(content)


def test_a_player_called_total_is_not_a_row_of_totals():
    assert read("name,id,rating\nTotal,5,1500\nTotal,,1500\n").rows == (ListRow(2, 5, "Total", rating=1500),)


def test_a_column_that_is_not_read_is_named():
    assert messages(read("id,name,rating,brith year,rank\n1,A,1500,1990,1\n").warnings) == (
        'line 1: These columns are not read: "brith year".'
    )


def test_a_failed_formula_does_not_make_a_player_unrated():
    for data in (xlsx([*ROWS, [13, "R", "#N/A"]]), xlsx([*ROWS, [13, "R", "=C2+5"]]), ods([*ROWS, [13, "R", "#N/A"]])):
        assert "line 4, R: The rating" in messages(read(data).errors)
    with pytest.raises(BadFile, match="line 5: a cell holds an error"):
        read((HERE / "invented_list_with_error.xls").read_bytes())


def test_a_far_off_cell_is_refused_before_memory_is_reserved():
    book = openpyxl.Workbook()
    book.active.append(["id", "rating"])
    book.active["BZ1048576"] = 1
    with pytest.raises(BadFile, match="5,000,000 cells"):
        read(saved(book))


def test_a_sheet_that_is_not_read_is_named_unless_it_is_empty():
    (warning,) = read(xlsx(ROWS, [[13, "Reed, Una", 1400]], [])).warnings
    assert warning.message == 'Only the sheet "Sheet" is read, and not "Sheet1".'


@pytest.mark.parametrize("lines", [["name", "Vik, Odo"], ["name;club", "Vik, Odo;Quay"]])
def test_a_sheet_of_notes_adds_no_member_to_a_sheet_of_one_column(lines):
    found = read_members(xlsx([[line] for line in lines], [["Exported in January"]]), "members.xlsx")
    assert [row.name for row in found.rows] == ["Vik, Odo"]
    assert [warning.message for warning in found.warnings] == ['Only the sheet "Sheet" is read, and not "Sheet1".']


def test_a_workbooks_only_column_may_hold_names_with_commas():
    found = read_members(xlsx([["name"], ["Vik, Odo"]]), "members.xlsx")
    assert ([row.name for row in found.rows], found.errors) == (["Vik, Odo"], ())


def test_the_headings_of_lines_that_were_pasted_into_one_column_can_be_chosen():
    data = xlsx([["Wer;Verein"], ["Vik, Odo;Quay"]])
    assert likely_headings(data, "members.xlsx", list_layout("standard"), None, 30_000_000) == ["Wer", "Verein"]


@pytest.mark.parametrize(
    "lines", [["Nom;Prénom", "Vik;Odo"], ["Nom;Prénom;", "Vik;Odo"], ["#;Name", "1;Vik, Odo"], ["Name;;", "Vik, Odo;;"]]
)
def test_a_pasted_header_is_not_taken_for_one_heading(lines):
    found = read_members(xlsx([[line] for line in lines]), "members.xlsx")
    assert [row.name for row in found.rows] == ["Vik, Odo"]


@pytest.mark.parametrize(
    "note", ["Sorted by club, surname, first name", "Fees_x000D_are due, now", "Name, as born\nClub, if any"]
)
def test_a_sentence_on_another_sheet_is_no_second_list(note):
    found = read_members(xlsx([["id", "name"], [7, "Odo Vik"]], [[note]]), "members.xlsx")
    assert [row.name for row in found.rows] == ["Odo Vik"]


def test_no_note_and_no_later_sheet_gives_the_headings_to_choose_from():
    data = xlsx([["Members"], ["Wer", "Wo"]], [["Adults", 20]], [["Quay Chess Club, Old Hall, Harbour Street"]])
    assert likely_headings(data, "members.xlsx", list_layout("standard"), None, 30_000_000) == ["Wer", "Wo"]


def pasted(text):
    return xlsx([[line] for line in text.splitlines()])


@pytest.mark.parametrize("saved", [str.encode, pasted])
@pytest.mark.parametrize("padding", [";;", "\t\t", ";"])
@pytest.mark.parametrize("lines", [("#,Name", "1,Odo Vik"), ("Name,", "Odo Vik,"), ("id,name", '7,"Odo Vik"')])
def test_another_separator_at_the_ends_of_the_lines_is_no_part_of_a_name(lines, padding, saved):
    found = read_members(saved("".join(f"{line}{padding}\n" for line in lines)), "members")
    assert ([row.name for row in found.rows], found.errors, found.warnings) == (["Odo Vik"], (), ())


@pytest.mark.parametrize(
    "text",
    [
        "Round 1\nWhite,Result,Black\nFay,1-0,Vik\n",
        "Round 1\nBoard,Quay,Result,Moor\n1,Fay,1-0,Vik\n",
        "round,result,white,black\n1,1-0,Fay,Vik\n",
    ],
)
def test_a_report_with_another_separator_at_the_ends_of_its_lines_reads_like_a_clean_one(text):
    assert read_report(text.replace("\n", ";;\n").encode(), "sheet") == read_report(text.encode(), "sheet")


@pytest.mark.parametrize("heading", ["Name", '"Name"'])
def test_a_pasted_column_of_names_loses_its_quotation_marks(heading):
    found = read_members(pasted(f'{heading}\n"Vik, Odo"\nAnn Fay\n"Ida ""Di"" Reed"'), "members")
    assert [row.name for row in found.rows] == ["Vik, Odo", "Ann Fay", 'Ida "Di" Reed']


@pytest.mark.parametrize(
    "text",
    [
        "name,club\nOdo Vik;Quay\n",
        "name;club\nOdo Vik\tQuay\n",
        'name,club\n"Odo Vik,""Quay, North"""\n',
        '"#,Name"\n"1,Odo Vik"\n',
    ],
)
def test_a_whole_row_in_one_cell_is_no_member(text):
    found = read_members(text.encode(), "members")
    assert (found.rows, ["looks like a whole row" in error.message for error in found.errors]) == ((), [True])


def test_a_lone_cell_with_a_comma_is_named():
    assert "line 2: The row has fewer cells" in messages(read_members(b"name;club\nOdo Vik,Quay\n", "members").warnings)


def test_given_names_in_a_last_column_without_a_heading_are_named():
    assert "Column 2, after the names" in messages(read_members(xlsx([["Name"], ["Vik", "Odo"]]), "members").warnings)
    assert "Column 2, after the names" in messages(read_members(b"Name,;;\nVik, Odo;;\n", "members").warnings)
    assert read_members(b"Name,\nOdo Vik,\n", "members").warnings == ()


def test_rows_that_were_added_later_leave_no_separator_in_the_earlier_ones():
    found = read_members(b"id,name;;\n7,Odo Vik;;\n8,Ann Fay\n9,Ida Reed\n10,Una Ash\n", "members")
    assert [row.name for row in found.rows] == ["Odo Vik", "Ann Fay", "Ida Reed", "Una Ash"]


def test_a_comma_before_a_line_break_in_a_cell_is_kept():
    found = read_members(b'id;name\n7; "Vik,\nOdo"\n8;"Fay,\nAnn,\nJr"\n', "members")
    assert [row.name for row in found.rows] == ["Vik, Odo", "Fay, Ann, Jr"]


@pytest.mark.parametrize("name", ["Vik; Odo", '"Odo"'])
def test_a_name_beside_other_values_is_read_as_it_is_written(name):
    assert [row.name for row in read_members(xlsx([["name", "club"], [name, "Quay"]]), "members").rows] == [name]
