"""A cell with a line break is one cell in every kind of sheet. All people are invented."""

import csv
import io

import pytest

from ledger.formats import read_report
from tests.formats.samples import xlsx

SHEETS = {
    "match card": 'Round 1\nBoard,Quay,Result,Moor\n1,"Quill,\nAnn",1-0,Vik\n2,Fay,0-1,Reed\n',
    "pairing list": 'Round 1\nBo.;White;Result;Black\n1;"Quill,\nAnn";1-0;Vik\n2;Fay;0-1;Reed\n',
    "crosstable": 'No,Name,1\n1,"Quill,\nAnn",2w1\n2,Vik,1b0\n3,Fay,4w0\n4,Reed,3b1\n',
    "headings": 'round,"White\nname","Black\n",result\n1,"Quill, Ann",Vik,1-0\n1,Fay,Reed,0-1\n',
    "spaces": 'Round 1\nBoard, Quay, Result, Moor\n1, "Quill,\nAnn", 1-0, Vik\n2, Fay, 0-1, Reed\n',
    "a stray mark": '"Quay Open\nround,white,black,result\n1,"Quill, Ann",Vik,1-0\n1,Fay,Reed,0-1\n',
}


def as_workbook(data):
    return xlsx(list(csv.reader(io.StringIO(data.decode()))))


def games_of(report):
    return [(report.entrants[game.white].name, report.entrants[game.black].name, game.result) for game in report.games]


def doubts(report):
    return [warning.message for warning in report.warnings if not warning.routine]


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_line_break_in_a_cell_loses_no_game(sheet):
    report = read_report(SHEETS[sheet].encode(), "sheet")
    assert games_of(report) == [("Quill, Ann", "Vik", "1"), ("Fay", "Reed", "0")]
    assert report.errors == report.warnings == ()


@pytest.mark.parametrize(("sheet", "line"), [("match card", 5), ("pairing list", 5), ("headings", 5)])
def test_later_faults_have_the_line_that_an_editor_shows(sheet, line):
    report = read_report(SHEETS[sheet].replace("0-1", "0-7").encode(), "sheet")
    assert [error.line for error in report.errors] == [line]


def test_ditto_marks_join_no_rows():
    report = read_report(b'Round 1\nWhite,Result,Black,Room\nQuill,1-0,Vik,"\nFay,0-1,Reed,"\n', "sheet")
    assert games_of(report) == [("Quill", "Vik", "1"), ("Fay", "Reed", "0")]


def test_two_stray_marks_hide_no_game():
    report = read_report(b'Round 1\nWhite,Result,Black\nQuill,1-0,"Vik\nFay,0-1,Reed"\n', "sheet")
    assert [game.result for game in report.games] == ["1", "0"]


def test_a_note_with_commas_and_quotation_marks_is_no_title():
    note = '"Late, ""flag fell"", appeal.\nRound 2 stands"'
    text = f'Round 1\nWhite,Result,Black,Notes\n"Quill, Ann",1-0,Vik,{note}\nFay,0-1,Reed,\n'
    assert [game.round for game in read_report(text.encode(), "sheet").games] == [1, 1]


def test_each_line_of_a_title_is_read():
    card = '"League\n{}\nRound {}",,,\nBoard,Home,Result,Away\n1,{}\n'
    text = card.format("Quay v Moor", 1, "Fay,1-0,Vik") + card.format("Hill v Dale", 2, "Ash,1-0,Elm")
    matches = [card.match for card in read_report(text.encode(), "sheet").cards]
    assert [(one.home, one.away, one.round) for one in matches] == [("Quay", "Moor", 1), ("Hill", "Dale", 2)]
    pairings = b'"Quay Open\nRound 1",,\nWhite,Result,Black\nFay,1-0,Vik\n"Second day\nRound 2",,\nVik,1-0,Fay\n'
    assert [game.round for game in read_report(pairings, "sheet").games] == [1, 2]


@pytest.mark.parametrize("saved", [bytes, as_workbook])
@pytest.mark.parametrize(
    "title",
    [
        'Round 3 on 2025-01-10\nHome team,"Quay\nA",Away team,"Moor\nB"',
        'Round 3 on 2025-01-10\n"Home\nteam",Quay A,"Away\nteam",Moor B',
        'Round 3 on 2025-01-10\n"Quay\nA",v,"Moor\nB"',
        '"Home team: Quay\nA\nAway team:\nMoor B\nRound 3",Date,2025-01-10',
        '"Quay A v Moor B\nRound 3 on 2025-01-10\nReturn this card by 2025-01-17"',
        '"Round 3, 2025-01-10\nNext: round 4, 2025-01-24"\nQuay A v Moor B',
        '"Home team: Quay A\nAway team: Moor B\nDivision 2"\nRound 3 on 10 January 2025/Town Hall',
        '"Quay A v Moor\nB"\nRound 3,Division 1,Date,2025-01-10',
        '"Last update\n2025-02-01\nRound 3 on 2025-01-10"\nQuay A v Moor B',
    ],
)
def test_a_line_break_in_a_title_changes_no_team_round_or_day(title, saved):
    report = read_report(saved(f"{title}\nBoard,Home,Result,Away\n1,Fay,1-0,Vik\n".encode()), "sheet")
    match = report.cards[0].match
    assert (match.home, match.away, match.round, str(match.day)) == ("Quay A", "Moor B", 3, "2025-01-10")


@pytest.mark.parametrize("saved", [bytes, as_workbook])
@pytest.mark.parametrize(
    "note",
    ['\n"Note:\nRound 2 starts at 14:00"', '\n"Note:\nRound 2 takes place next week"', ',"paid 2,50\nRound 2 bye"'],
)
def test_a_note_on_the_next_round_moves_no_game_there(note, saved):
    text = f"Round 1\nWhite,Result,Black,Notes\nFay,1-0,Vik{note}\nReed,0-1,Ash\n"
    assert [game.round for game in read_report(saved(text.encode()), "sheet").games] == [1, 1]


@pytest.mark.parametrize("title", ['"Round 3\nJanuary 2025"', "Round 3 January 2025"])
def test_a_rounds_number_is_no_day_of_the_month(title):
    [card] = read_report(f"{title}\nBoard,Quay,Result,Moor\n1,Fay,1-0,Vik\n".encode(), "sheet").cards
    assert (card.match.round, card.match.day) == (3, None)


def test_a_round_on_a_later_line_of_its_title_may_have_more_words():
    one_round = '"Quay Open\nRound {} (Saturday)"\nWhite,Result,Black\nFay,1-0,Vik\n'
    report = read_report((one_round.format(1) + one_round.format(2)).encode(), "sheet")
    assert [game.round for game in report.games] == [1, 2]


@pytest.mark.parametrize("saved", [bytes, as_workbook])
def test_a_note_beside_a_game_moves_no_game_and_is_named(saved):
    text = 'Round 1\nNotes,White,Result,Black\n,Fay,1-0,Vik\n"Adjourned\nRound 2 moved to Friday",Reed,0-1,Ash\n'
    report = read_report(saved(text.encode()), "sheet")
    assert [game.round for game in report.games] == [1, 1]
    assert doubts(report) == ['"Adjourned Round 2 moved to Friday" is taken for a note, and not for a round\'s title.']


def test_a_note_between_a_title_and_its_games_moves_no_game():
    one_round = 'Round {}\n"Note:\nRound 9 is the last"\nWhite,Result,Black\nFay,1-0,Vik\n'
    report = read_report((one_round.format(1) + one_round.format(2)).encode(), "sheet")
    assert [game.round for game in report.games] == [1, 2]


@pytest.mark.parametrize("preamble", ["", "Quay Open\n"])
@pytest.mark.parametrize("more", [" results", " (Saturday)", " - 11 January 2025", " starts at ten", " starts 14:00"])
@pytest.mark.parametrize(("game", "is_in_doubt"), [("Vik,1-0,Ash", False), ("Reed,1-0,Ash", True)])
def test_a_title_with_more_words_is_named_if_no_player_shows_a_new_round(preamble, more, game, is_in_doubt):
    first = f'"{preamble}Round 1{more}"\nWhite,Result,Black\nFay,1-0,Vik\nElm,1,bye\n'
    report = read_report(f'{first}"{preamble}Round 2{more}"\n{game}\nYew,1,bye\n'.encode(), "sheet")
    assert [game.round for game in report.games] == [1, 2]
    assert ["taken for the title of round 2" in doubt for doubt in doubts(report)] == [True] * is_in_doubt


def test_a_later_line_that_names_another_round_than_the_next_is_named():
    report = read_report(b'"Quay Open Round 1\nRound 2 starts at 14:00"\nWhite,Result,Black\nFay,1-0,Vik\n', "sheet")
    assert ["is taken for the title of round 2." in doubt for doubt in doubts(report)] == [True]


@pytest.mark.parametrize("saved", [bytes, as_workbook])
def test_results_in_a_note_are_no_second_game(saved):
    text = b'Round 1\nWhite,Result,Black,Notes\nFay,1-0,Vik,"Adjourned.\nResumed Friday, drawn"\n'
    report = read_report(saved(text), "sheet")
    assert (games_of(report), report.errors) == ([("Fay", "Vik", "1")], ())


def test_a_cell_with_two_titles_is_named():
    report = read_report(b'"Round 1 is complete\nRound 2"\nWhite,Result,Black\nFay,1-0,Vik\n', "sheet")
    assert ["is taken for the title of round 1." in doubt for doubt in doubts(report)] == [True]


@pytest.mark.parametrize("joined", ['"Vik\nFay",0-1,Reed', '"Vik\nFay,0-1",Reed'])
def test_stray_marks_that_make_one_row_of_two_games_are_an_error(joined):
    report = read_report(f"Round 1\nWhite,Result,Black\nQuill,1-0,{joined}\n".encode(), "sheet")
    assert [(error.line, "second result" in error.message) for error in report.errors] == [(3, True)]


@pytest.mark.parametrize("saved", [bytes, as_workbook])
@pytest.mark.parametrize(
    ("title", "teams"),
    [
        ("Home team: Quay\nRovers\nAway team: Moor\nPark\nRound 3", "Quay,Moor"),
        ("Quay\nRovers v Quay Park\nRound 3", "Rovers"),
        ("Quay v Moor\nPark, Round 3", "Moor"),
        ("Quay v Moor\nB: Round 3", "Moor"),
        ("Quay v Extra\nTime, Round 3", "Extra"),
        ("Quay v Care\nHome\nRound 3", "Care"),
        ("Round 3\nQuay v Moor\nU14", "Moor U14"),
        ("Winter League\nQuay v\nMoor\nRound 3", "Winter League Quay"),
        ("Round 3\nQuay v Moor\nPlayed on 10 January 2025", ""),
        ("Round 3\nQuay v Moor\nDivision 2", ""),
        ("Away team: B\nHome team: A\nRound 3 on 10 January 2025", ""),
        ("Quay A v Moor B\nRound 3", ""),
        ("Round 3\nQuay A v Moor\nB", ""),
        ("Quay v Moor\nRound 3 on 2025/01/10 at 19:30\nVenue: Town Hall", ""),
        ("Round 3\nQuay v Moor\nVenue: Town Hall", ""),
        ("Home: Quay\nAway: Moor\nDivision: 2\nRound: 3", ""),
        ("Match card\nHome: Quay\nAway: Moor\nRound: 3", ""),
    ],
)
def test_a_team_that_a_line_break_leaves_in_doubt_is_named(title, teams, saved):
    report = read_report(saved(f'"{title}"\nBoard,Home,Result,Away\n1,Fay,1-0,Vik\n'.encode()), "sheet")
    assert ",".join(doubt.split('"')[1] for doubt in doubts(report)) == teams
