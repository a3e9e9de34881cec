"""A card or a pairing list that cannot be read is refused for what it lacks. All people are invented."""

import pytest

from ledger.errors import BadFile
from ledger.formats import read_report
from tests.formats.test_containers import workbook
from tests.formats.test_titles import BOARDS, read

BLANK_CARD = "Round 1: Quay v Moor\nBoard,Home,Home ID,Result,Away,Away ID"
NO_TEAMS = "the two teams of this board were not found"


def read_sheets(**sheets):
    cells = {name: [line.split(",") for line in text.split("\n")] for name, text in sheets.items()}
    return read_report(workbook(cells), "book.xlsx")


@pytest.mark.parametrize("below", [",,", "Signed"])
@pytest.mark.parametrize("header", ["Board,Home,Result,Away", "Board,Quay,Result,Moor", "White,Result,Black"])
def test_a_blank_form_is_refused_for_its_lack_of_games(header, below):
    with pytest.raises(BadFile, match="no games were found below the headings"):
        read("Round 1: Quay v Moor", header, below)


def test_a_footer_is_not_taken_for_the_header_of_a_blank_form():
    with pytest.raises(BadFile, match="needs a column for"):
        read("Quay v Moor", "1,Fay,1-0,Vik", "Result,1-0")


@pytest.mark.parametrize("title", ["Winter League", "Quay - Moor", "Away team: Moor", "Home: Quay V Moor"])
def test_a_card_without_both_teams_is_told_how_to_name_them(title):
    with pytest.raises(BadFile, match=f"line 4: {NO_TEAMS}"):
        read("Round 1", title, BOARDS)
    match = read("Round 1", title, "Quay v Moor", BOARDS).cards[0].match
    assert (match.home, match.away) == ("Quay", "Moor")


def test_a_card_whose_boards_have_no_numbers_is_refused_for_that():
    with pytest.raises(BadFile, match='line 3: The board "Top" is not a number'):
        read("Round 1: Quay v Moor", "Board,Home,Result,Away", "Top,Fay,1-0,Vik")


def test_a_card_without_a_column_of_boards_is_told_that_its_title_needs_one():
    with pytest.raises(BadFile, match='if the first column is "Board"'):
        read("Round 1: Quay v Moor", "Home,Result,Away", "Fay,1-0,Vik")


@pytest.mark.parametrize(
    ("filled", "fault"),
    [
        (f"Round 1\n{BOARDS}", f"line 3: {NO_TEAMS}"),
        ("Round,White,Black\n1,Fay,Vik", "line 1: the header of a games sheet needs a column for result"),
    ],
)
@pytest.mark.parametrize("blank", [BLANK_CARD, "Board,Home,Result,Away\n1,,-,\n2,,-,"])
def test_a_workbook_is_refused_for_its_filled_sheet(blank, filled, fault):
    with pytest.raises(BadFile, match=f'sheet "Filled", {fault}'):
        read_sheets(Blank=blank, Filled=filled)


def test_a_card_without_teams_is_named_before_a_longer_sheet_of_fixtures():
    fixtures = "Round,Date,Home,Away\n1,2025-01-10,Quay,Moor\n2,2025-01-17,Moor,Quay"
    with pytest.raises(BadFile, match=f'sheet "Card", line 3: {NO_TEAMS}'):
        read_sheets(Fixtures=fixtures, Card=f"Round 1\n{BOARDS}")


def test_games_above_a_lists_only_title_are_refused_for_their_lack_of_a_round():
    with pytest.raises(BadFile, match="line 2: The row has no round"):
        read("White,Result,Black", "Fay,1-0,Vik", "Round 2 is on 2025-01-17")


def test_a_blank_card_beside_a_sheet_of_notes_is_refused_for_its_lack_of_games():
    with pytest.raises(BadFile, match='sheet "Blank": no games were found'):
        read_sheets(Notes="Result\nSend it to the secretary", Blank=BLANK_CARD)
