"""Loading the membership sheet on the desk, with each question that it can raise. Everyone is invented."""

from io import BytesIO

import pytest
from xlsxwriter import Workbook

from tests.web.desk.test_every_page import A_COMMAND

BY = ("--by", "Invented Officer")


@pytest.fixture
def upload(desk):
    def send(content, name="members.csv"):
        page = desk.client("officer").send("/desk/members", sheet=(name, content))
        assert not A_COMMAND.search(page.text)
        return page

    return send


@pytest.fixture
def namesakes(desk):
    for id, year in [(31, 1980), (32, 1990)]:
        desk.office.run("player", "add", "--id", id, "--name", "Murphy, John", "--birth-year", year, *BY)


def register(desk, *details):
    players = desk.office.read("player", "list")["players"]
    return {player["id"]: tuple(player[key] for key in details) for player in players if player[details[-1]]}


def test_the_preview_records_nothing_and_loading_twice_does_no_harm(desk, upload):
    sheet, head = b'id,name,club,paid until\n1,,Rooks,2027-08-31\n,"Quill, Ada",Rooks,2027-08-31\n', desk.office.head()
    preview = upload(sheet)
    assert "Added 1 player, updated 1, and left 0" in preview.text and desk.office.head() == head
    assert "Added 1 player" in preview.send("Load the sheet").notices
    assert register(desk, "name", "club") == {1: ("Invented 1", "Rooks"), 90000000001: ("Quill, Ada", "Rooks")}
    head = desk.office.head()
    assert "Nothing changed" in upload(sheet).send("Load the sheet").notices and desk.office.head() == head


@pytest.mark.parametrize(
    ("answer", "gets_the_club"),
    [({"who:Murphy, John": "32"}, 32), ({"who:Murphy, John": "new"}, 90000000001), ({"id:Murphy, John": " 5"}, 5)],
)
def test_a_row_in_doubt_is_settled_on_the_page(desk, namesakes, upload, answer, gets_the_club):
    page = upload(b'name,club\n"Murphy, John",Rooks\n')
    assert "1 row in doubt" in page.notices and "(31, born 1980)" in page.text and "(32, born 1990)" in page.text
    page.send(**answer).send("Load the sheet")
    assert register(desk, "club") == {gets_the_club: ("Rooks",)}


def test_an_answer_can_be_taken_back(namesakes, upload):
    page = upload(b'name,club\n"Murphy, John",Rooks\n').send(**{"id:Murphy, John": "999"})
    assert "999, which is no player's" in page.text
    assert "Who is who?" in page.send(**{"who:Murphy, John": None}).text


def test_faults_are_mended_in_the_file_and_the_answers_stay(desk, namesakes, upload):
    sheet = 'name,club,birth year\n"Murphy, John",Rooks,\n"Quill, Ada",Rooks,{}\n'
    page = upload(sheet.format(2040).encode()).send(**{"who:Murphy, John": "31"})
    assert "1 row with a fault" in page.notices and "Line 3" in page.text
    page.send(sheet=("members.csv", sheet.format(2004).encode())).send("Load the sheet")
    assert register(desk, "birth_year", "club") == {31: (1980, "Rooks"), 90000000001: (2004, "Rooks")}


def test_the_rest_can_be_loaded_without_the_open_rows(desk, namesakes, upload):
    page = upload(b'id,name,club,sex\n,"Murphy, John",Rooks,\n1,,Rooks,\n2,,Rooks,?!\n').send(skip="y")
    assert "It would leave out 2 rows" in page.text and "Who is who?" in page.text
    assert "left out 2 rows" in page.send("Load the sheet").notices
    assert register(desk, "club") == {1: ("Rooks",)}


def test_an_ambiguous_date_is_settled_on_the_page(desk, upload):
    page = upload(b"id,member until\n1,01/02/2027\n")
    assert "choose the order of dates" in page.errors["sheet"]
    page.send(date_order="mdy").send("Load the sheet")
    assert register(desk, "member_until") == {1: ("2027-01-02",)}


def test_a_misread_alphabet_is_settled_on_the_page(desk, upload):
    page = upload("id;club\n1;Łódź\n".encode("cp1250"))
    assert "choose the alphabet" in page.notices
    page.send(encoding="cp1250").send("Load the sheet")
    assert register(desk, "club") == {1: ("Łódź",)}


@pytest.mark.parametrize(
    ("sheet", "chosen"),
    [
        (
            "Our members\nAinm;Sloinne;Cumann\nAda;Quill;Rooks\n",
            {"given_name": "Ainm", "surname": "Sloinne", "club": "Cumann"},
        ),
        ('name,club,club\n"Quill, Ada",Old,Rooks\n', {"club": "club#2"}),
        ("name,,club\nQuill,Ada,Rooks\n", {"given_name": "#2"}),
        ('name,club,status\n"Quill, Ada",Rooks,paid\n', {"membership": "-"}),
    ],
)
def test_columns_are_chosen_from_the_files_headings(desk, upload, sheet, chosen):
    upload(sheet.encode()).send(**chosen).send("Load the sheet")
    assert register(desk, "name", "club") == {90000000001: ("Quill, Ada", "Rooks")}


def test_a_workbooks_headings_are_offered_too(desk, upload):
    file = BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["Our members"], ["Uimhir", "Cumann"], [1, "Rooks"]]):
            sheet.write_row(number, 0, row)
    upload(file.getvalue(), "members.xlsx").send(id="Uimhir", club="Cumann").send("Load the sheet")
    assert register(desk, "club") == {1: ("Rooks",)}


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"PK\x03\x04cut short", b"\0\1\2", b"name\n", b'"\n'])
def test_a_file_that_is_no_sheet_is_refused_beside_its_field(upload, content):
    page = upload(content)
    assert page.status == 422 and "members.csv" in page.errors["sheet"]
