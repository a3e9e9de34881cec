"""The layouts of match cards. All players are invented."""

import io
from datetime import date

import openpyxl
import pytest

from ledger.formats.reports.reader import read_report

COLUMNS = "Round,Date,Home Team,Away Team,Board,Home Player,Result,Away Player\n"
MATCH = "3,2026-09-08,Quay,Moor"
BOARDS = "1,Ann Arkle,1-0,Bo Brisk\n2,Cy Corm,½-½,Di Dace\n"
LAYOUTS = {
    "columns": f"{COLUMNS}{MATCH},1,Ann Arkle,1-0,Bo Brisk\n{MATCH},2,Cy Corm,½-½,Di Dace\n",
    "merged cells": f"{COLUMNS}{MATCH},1,Ann Arkle,1-0,Bo Brisk\n,,,,2,Cy Corm,½-½,Di Dace\n",
    "two scores": "round;date;home team;away team;home;home score;away score;away\n"
    "3;2026-09-08;Quay;Moor;Ann Arkle;1;0;Bo Brisk\n3;2026-09-08;Quay;Moor;Cy Corm;0,5;0,5;Di Dace\n",
    "headings": f"Winter League\nRound 3,8 September 2026\nBoard,Quay,Result,Moor\n{BOARDS}Total,,1½-½,\n",
    "headings with a v": f"Round 3 on 2026-09-08\nBoard,Quay,v,Moor\n{BOARDS}",
    "headings with two scores": "Round: 3\nDate: 2026-09-08\nBd,Quay,Grade,Score,Score,Moor,Grade\n"
    "1,Ann Arkle,1500,1,0,Bo Brisk,1400\n2,Cy Corm,1300,½,½,Di Dace,\n",
    "a title": f"Round 3: Quay v Moor on 2026-09-08\nBoard,Home,Result,Away\n{BOARDS}",
    "the day of the export": f"Round 3 on 2026-09-08\nLast update 2026-09-20\nBoard,Quay,Result,Moor\n{BOARDS}",
    "remarks": f"Round 3 on 2026-09-08\nBoard,Quay,Result,Moor,Remarks\n{BOARDS}",
    "labels": "Home team,Quay\nAway team,Moor\nRound,3\nDate,2026-09-08\n"
    f"\nBoard,Home player,Result,Away player\n{BOARDS}",
    "board pairings": "Board Pairings\n\nRound 3 on 2026/09/08 at 19:30\nBo.,4,Quay,Rtg,-,2,Moor,Rtg,1½: ½\n"
    "2.1,FM,Ann Arkle,2300,-,,Bo Brisk,1480,1 - 0\n2.2,,Cy Corm,1460,-,,Di Dace,0,½ - ½\n"
    "Round 4 on 2026/09/15 at 19:30\nBo.,2,Moor,Rtg,-,4,Quay,Rtg,0 : 0\n1.1,,Bo Brisk,1480,-,FM,Ann Arkle,2300,\n",
    "further name columns": "3. Runde am 2026/09/08\nBr.,4,Quay,,Elo,-,2,Moor,,Elo,1½: ½\n"
    "2.1,FM,,Ann Arkle,2300,-,,,Bo Brisk,1480,1 - 0\n2.2,,,Cy Corm,1460,-,,WFM,Di Dace,0,½ - ½\n",
}


def read(text):
    return read_report(text.encode(), "card.csv")


def said(file):
    names = [entrant.name for entrant in file.entrants]
    return [
        (
            *(card.match.home, card.match.away, card.match.round, card.match.day),
            [
                (game.board, names[game.white], game.result, names[game.black], game.colours_known)
                for game in card.games
            ],
            {names[seat] for seat in card.home},
        )
        for card in file.cards
    ]


def as_workbook(text):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(";" if ";" in text else ","))
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("saved", [str.encode, as_workbook])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_card(layout, saved):
    file = read_report(saved(LAYOUTS[layout]), "card")
    boards = [(1, "Ann Arkle", "1", "Bo Brisk", False), (2, "Cy Corm", "=", "Di Dace", False)]
    assert said(file) == [("Quay", "Moor", 3, date(2026, 9, 8), boards, {"Ann Arkle", "Cy Corm"})]
    assert (file.errors, file.is_card) == ((), True)


def test_a_page_of_board_pairings_has_a_card_for_each_match():
    more = "Bo.,1,Fen,Rtg,-,3,Tor,Rtg,0 : 1\n3.1,,Ed Eyot,1500,-,,Cy Corm,1460,- - +\n"
    file = read(LAYOUTS["board pairings"].partition("Round 4")[0] + more)
    assert [(card.match.home, [game.result for game in card.games]) for card in file.cards] == [
        ("Quay", ["1", "="]),
        ("Fen", ["-"]),
    ]


def test_a_games_sheet_of_one_match_is_a_card_and_one_of_two_matches_is_not():
    sheet = "round,white,white_team,black,black_team,result\n1,1,Quay,2,Moor,1-0\n1,4,Moor,3,Quay,1-0\n"
    assert (read(sheet).is_card, read(sheet + "2,1,Quay,5,Fen,1-0\n").is_card) == (True, False)


def test_two_games_on_a_board_need_their_colours():
    header = "round,home_team,away_team,home,away,result,home_colour\n"
    double = read(f"{header}1,Quay,Moor,1,2,1-0,w\n1,Quay,Moor,1,2,1-0,b\n")
    assert [(game.white, game.result) for game in double.games] == [(0, "1"), (1, "0")]
    assert [error.line for error in read(f"{header}1,Quay,Moor,1,2,1-0,\n1,Quay,Moor,1,2,1-0,\n").errors] == [3]


def test_a_teams_name_may_run_over_two_lines_of_its_cell():
    [card] = read(f'{COLUMNS}3,2026-09-08,"Quay\nCastle","Moor\nRovers",1,Ann Arkle,1-0,Bo Brisk\n').cards
    assert (card.match.home, card.match.away) == ("Quay Castle", "Moor Rovers")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("3,2026-09-08,Quay,,1,Ann Arkle,1-0,Bo Brisk", "away team is missing"),
        ("3,2026-09-08,Quay,QUAY,1,Ann Arkle,1-0,Bo Brisk", "are both"),
        (",,Quay,Moor,1,Ann Arkle,1-0,Bo Brisk", "no round"),
        (",03/04/2026,Quay,Moor,1,Ann Arkle,1-0,Bo Brisk", "date is in doubt"),
        (f"{MATCH},1,Ann Arkle,2-0,Bo Brisk", "is not one of"),
        (f"{MATCH},1,Ann Arkle,1-0,Ann Arkle", "themselves"),
        (f"{MATCH},1,Ann Arkle,1-0,Bo Brisk\n{MATCH},2,Cy Corm,,Di Dace", "unfinished"),
        (f"{MATCH},1,Ann Arkle,1-0,Bo Brisk\n{MATCH},2,Ann Arkle,1-0,Di Dace", "already in the match"),
    ],
)
def test_a_faulty_card_says_what_is_wrong(row, words):
    assert words in str(read(f"{COLUMNS}{row}\n").errors[0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("round,home_team,away_team,away, result, home\n3,Quay,Moor,Bo Brisk,1-0,Ann Arkle\n", "a win for either"),
        (f"Round 3: Quay v Moor\nBoard,Away,Result,Home\n{BOARDS}", "a win for either"),
        ("round,home_team,away_team,home,home_score,away_score,away\n3,Quay,Moor,1,,1,2\n", "score is missing"),
        (f"{LAYOUTS['a title']}Fen - Tor 2026-09-09\n1,Ed Eyot,1-0,Flo Fay\n", "also on line 3"),
    ],
)
def test_a_card_is_not_read_with_the_wrong_winner_or_in_the_wrong_match(text, words):
    assert words in str(read(text).errors[0])


RATED_COLUMNS = "round,home_team,away_team,home,home_rating,result,away,away_rating\n3,Quay,Moor,"


@pytest.mark.parametrize(
    "board",
    [
        "Ann Arkle,1500,½-½,,",
        "Ann Arkle,1500,0-1,,",
        "Ann Arkle,1500,1-0,,1480",
        ",,½-½,Bo Brisk,1480",
        ",,1-0,Bo Brisk,1480",
        ",1500,0-1,Bo Brisk,1480",
    ],
)
def test_a_game_with_a_name_left_out_is_not_taken_as_a_default(board):
    [error] = read(RATED_COLUMNS + board).errors
    assert (error.line, "opponent is missing" in error.message) == (2, True)


@pytest.mark.parametrize("board", ["2,Reed,,", "2,,,Ash", '2,"Reed,0-1,Ash'])
def test_a_player_without_an_opponent_or_a_result_is_named(board):
    [warning] = read(f"Round 1\nBoard,Quay,Result,Moor\n1,Fay,1-0,Vik\n{board}\n").warnings
    assert (warning.line, warning.routine, "opponent is missing" in warning.message) == (4, False, True)


@pytest.mark.parametrize("match", ["2025-01-10,Quay,Moor", "2025-01-10,QUAY,Moor", "10 January 2025,Moor,Quay"])
def test_a_first_board_without_its_round_makes_no_second_match(match):
    boards = f",{match},Fay,1-0,Vik\n3,2025-01-10,Quay,Moor,Reed,0-1,Ash\n"
    [error] = read("round,date,home_team,away_team,home,result,away\n" + boards).errors
    assert str(error) == "line 2: The round is empty, unlike that of the same match on line 3. Enter it."


@pytest.mark.parametrize("label", ["", "Final"])
def test_the_matchs_score_is_no_game_however_its_teams_are_spelt(label):
    found = read(f"Round 1\nBoard,Quay A,Result,Moor\n1,Fay,1-0,Vik\n{label},QUAY-A,1-0,MOOR\n")
    assert ([entrant.name for entrant in found.entrants], found.errors) == (["Fay", "Vik"], ())


def test_the_matchs_score_is_no_game_on_a_card_with_columns_for_the_teams():
    found = read(f"{COLUMNS}{MATCH},1,Fay,1-0,Vik\n,,,,,Quay,1-0,Moor\n")
    assert [entrant.name for entrant in found.entrants] == ["Fay", "Vik"]
    assert [(warning.line, "match's score" in warning.message) for warning in found.warnings] == [(3, True)]


def test_the_players_of_a_match_that_is_still_to_come_have_no_defaults():
    found = read("Round 1\nBoard,Quay,Result,Moor\n1,Fay,1-0,Vik\nRound 2\nBoard,Quay,Result,Hill\n1,Fay,,\n")
    assert ["has no results yet" in warning.message for warning in found.warnings] == [True]


@pytest.mark.parametrize(
    ("board", "half_points"),
    [
        ("Ann Arkle,1500,1-0,,", 2),
        ("Ann Arkle,1500,1-0,,0", 2),
        ("Ann Arkle,1500,+-,,1480", 2),
        ("Ann Arkle,1500,-+,,", 0),
        ("Ann Arkle,1500,½-½,default,", 1),
        (",,0-1,Bo Brisk,1480", 2),
    ],
)
def test_a_default_is_a_bye_for_the_player_who_is_named(board, half_points):
    file = read(RATED_COLUMNS + board)
    assert (file.errors, file.games, [bye.half_points for bye in file.byes]) == ((), (), [half_points])
