"""Games sheets, PGN headers and solving sheets. Every player is invented."""

from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from ledger.errors import BadFile
from ledger.formats.reports.reader import read_report
from ledger.formats.values import Bye, Entrant, Game, Solution
from tests.formats.samples import messages, pgn_game, saved, xlsx

GAMES = "round;white;black;result\n"
SPELLINGS = {
    "1": ["1-0", "1 – 0", "1:0", "'1-0", "1.0-0.0", "1"],
    "=": ["1/2-1/2", "½-½", "½ : ½", "0,5-0,5", ".5−.5", "=", "Draw"],
    "0": ["0-1", "0—1", "0"],
    "+": ["+-", "+/-", "+ - -", "1F-0F", "1-0 (forfeit)"],
    "-": ["-+", "-:+", "0-1 ff"],
    "x": ["--", "-/-", "0-0"],
}


def read(text, **options):
    return read_report(text.encode(), "report", **options)


@pytest.mark.parametrize("result", SPELLINGS)
def test_result_spellings(result):
    for text in SPELLINGS[result]:
        game = Game(1, 0, 1, result, awarded="00" if text == "0-0" else None)
        assert read(f"{GAMES}R1;11;12.0;{text}\n").games == (game,), text


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2;11;12;01-Jan", "turned into a date"),
        ("2;11;12;Jan-00", "turned into a date"),
        ("2;11;12;36526", "turned into a date"),
        ("2;11;12;-1", "formula"),
        ("2;11;12;0", "single number"),
        ("2;11;12;", "unfinished"),
        ("2;11;12;1-1", "is not one of"),
        ("2;11;11;1-0", "themselves"),
        ("2;11;;1-0", "opponent is missing"),
        ("1;11;13;1-0", "already in this round, on line 2"),
        ("0;11;12;1-0", "not a number from 1"),
    ],
)
def test_a_bad_game_is_one_error_with_its_place(row, cause):
    (error,) = read(f"{GAMES}1;11;12;1-0\n{row}\n").errors
    assert cause in error.message
    assert (error.line, "11" in error.player) == (3, True)


def test_a_result_that_a_workbook_holds_as_a_date():
    report = read_report(xlsx([["round", "white", "black", "result"], [1, 11, 12, date(2024, 1, 2)]]), "report")
    assert "turned into a date" in messages(report.errors)


def test_a_round_merged_over_its_games():
    book = openpyxl.Workbook()
    for row in (["round", "white", "black", "result"], [3, 11, 12, "1-0"], [None, 13, 14, "0-1"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    assert read_report(saved(book), "report").games == (Game(3, 0, 1, "1"), Game(3, 2, 3, "0"))


def test_names_ratings_and_byes():
    report = read(
        "Round,White,Black,Result,White Elo,black_rating\n"
        "1,Zoë Quill,Odo Marsh,1-0,1650,\n1,Ida Reed,bye,½,,\n2,odo marsh,Ida Reed,0-1,1400,\n2,BYE,Zoë Quill,0-1,,\n"
    )
    assert report.entrants == (
        Entrant(2, name="Zoë Quill", rating=1650),
        Entrant(2, name="Odo Marsh", rating=1400),
        Entrant(3, name="Ida Reed"),
    )
    assert report.games == (Game(1, 0, 1, "1"), Game(2, 1, 2, "0"))
    assert (report.byes, report.errors) == ((Bye(1, 2, 1), Bye(2, 0, 2)), ())


def test_one_id_under_two_names_is_pointed_out():
    report = read("round,white,black,result,white_name\n1,11,12,1-0,Zoë Quill\n2,11,13,1-0,Ida Reed\n")
    assert 'The id 11 is "Ida Reed" here, but "Zoë Quill" on line 2' in messages(report.warnings)


def test_dates_are_settled_by_the_column_or_the_registration():
    text = "round,white,black,result,date\n1,11,12,1-0,03/04/2024\n"
    assert read(text).games[0].day is None
    assert "ambiguous" in messages(read(text).warnings)
    assert read(text + "2,12,11,1-0,13/04/2024\n").games[0].day == date(2024, 4, 3)
    assert read(text, near=(date(2024, 3, 1), date(2024, 3, 9))).games[0].day == date(2024, 3, 4)
    assert read(text, date_order="dmy").start == date(2024, 4, 3)


def test_a_game_entered_twice_is_an_error_but_a_numbered_second_game_is_not():
    assert "already in this round" in messages(read(GAMES + "1;11;12;1-0\n1;12;11;0-1\n").errors)
    report = read(GAMES + "1.1;11;12;1-0\n1.2;12;11;0-1\n2.1;11;13;1-0\n")
    assert ([game.round for game in report.games], report.errors) == ([1, 2, 3], ())


def test_pgn_headers():
    moves = '1. e4 {see\n[%clk 1:00:00] [Site "x"]} e5 ; [Black "y"]\n'
    tags = {"Round": "2.7", "Date": "2024.03.04", "WhiteFideId": "11", "WhiteElo": "1650", "BlackElo": "?"}
    report = read(pgn_game('Quill, \\"Zo\\"', "Marsh", "1/2-1/2", moves, **tags))
    assert report.entrants == (Entrant(1, 11, 'Quill, "Zo"', 1650), Entrant(1, name="Marsh"))
    assert (report.name, report.games) == ("Invented Cup", (Game(2, 0, 1, "=", date(2024, 3, 4)),))
    assert report.errors == report.warnings == ()


@pytest.mark.parametrize("rounds", [("?", "?", "?"), ("1", "1", "2"), ("1.1", "1.2", "2.1"), ("1", "2", "3")])
def test_each_game_of_a_pgn_match_gets_a_round(rounds):
    sides = [("Quill", "Marsh", "1. a3"), ("Marsh", "Quill", "1. b3"), ("Quill", "Marsh", "1. c3")]
    report = read("".join(pgn_game(w, b, moves=m, Round=r) for (w, b, m), r in zip(sides, rounds, strict=True)))
    assert ([game.round for game in report.games], report.errors) == ([1, 2, 3], ())


def test_a_pgn_forfeit_is_not_played_but_a_loss_on_time_is():
    forfeit = pgn_game("Quill", "Marsh", moves="", Round="1", Termination="unplayed")
    on_time = pgn_game("Quill", "Marsh", Round="2", Termination="time forfeit")
    assert [game.result for game in read(forfeit + on_time).games] == ["+", "1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pgn_game("Quill", "Marsh", "*"), "unfinished"),
        (pgn_game("Quill", "?"), "neither a name nor an id"),
        (pgn_game("Quill", "Marsh")[:-7], "cut short"),
        (pgn_game("Quill", "Marsh") + '[Event "Inv', "not a whole tag"),
        (pgn_game("Quill", "Marsh") * 2, "copy of the one on line 1"),
        (pgn_game("Quill", "Marsh", Round="1") * 2, "already in this round"),
        (pgn_game("Quill", "Marsh", Result="0-1"), "the moves end with 1-0"),
        (pgn_game("Quill", "Marsh", moves="1. e4 {oops") + pgn_game("A", "B", moves="1. d4 {x}"), "not closed"),
    ],
    ids=range(8),
)
def test_pgn_faults(text, cause):
    assert cause in messages(read(text).errors)


def test_solving_by_rounds():
    report = read("Place;Solver;R1;R2;Total;Time;Team\n1;Quill;12,5;7½;20;1:58:30;North\n2;Marsh;-;4;4;120;\n")
    assert report.entrants == (Entrant(2, name="Quill", team="North"), Entrant(3, name="Marsh"))
    assert report.solutions == (
        Solution(0, 20, (Decimal("12.5"), Decimal("7.5")), Decimal("118.5")),
        Solution(1, 4, (0, 4), 120),
    )
    assert report.errors == report.warnings == ()
    assert read("id,round1,round 2\n11,3,4.25\n").solutions[0].score == Decimal("7.25")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("12,5,5,11,", "add up to 10, but the total is 11"),
        ("12,,,,", "score is missing"),
        ("12,-5,5,0,", "from 0 up"),
        ("12,5,5,10,95:30", "unclear"),
        ("11,5,5,10,", "also on line 2"),
        (",5,5,10,", "neither an id nor a name"),
    ],
)
def test_solving_faults(row, cause):
    (error,) = read(f"id,r1,r2,score,minutes\n11,1,2,3,60\n{row}\n").errors
    assert (error.line, cause in error.message) == (3, True)


def test_solving_with_a_round_left_out():
    with pytest.raises(BadFile, match="none for round 2"):
        read("id,r1,r3\n11,1,2\n")


def test_a_decimal_time_among_clock_times_is_unclear():
    (error,) = read("id,score,time\n11,3,2:43\n12,4,2.50\n13,5,170\n").errors
    assert (error.line, '"2.50" is unclear' in error.message) == (3, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("id,name,rating\n11,Quill,1650\n", "columns of a rating list"), ("001\t1\tQuill\t1650\n", "lost its columns")],
)
def test_another_kind_of_file_is_named_as_such(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)
