"""Reports as some federations and programs write them. Every player is invented."""

from datetime import date

import pytest

from ledger.errors import BadFile
from ledger.formats.values import Bye, Game
from tests.formats.samples import HEADER, messages, pgn_game, player, web_page, xlsx
from tests.formats.test_crosstables import SWISS, read

US_CHESS = """\
Section 1 - OPEN
-------------------------------------------------------------------
 Pair | Player Name                     |Total|Round|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |  3  |
-------------------------------------------------------------------
    1 | ZOE QUILL                       |2.5  |W   2|D   3|X   2|
   VT | 30000011 / R: 1641P17->1660P19  |N:4  |B    |W    |     |
      |            Q: 1500   ->1512     |     |     |     |     |
-------------------------------------------------------------------
    2 | ODO MARSH                       |1.0  |L   1|B   0|F   1|
      | 30000012 / R: Unrated-> 900P1   |     |W    |     |     |
-------------------------------------------------------------------
    3 | IDA REED                        |1.0  |H    |D   1|U    |
   NH | 30000013 / R:  955   -> 980     |     |     |B    |     |
-------------------------------------------------------------------
"""
ABROAD = """\
Event,Fjord Open, 2024
Start,15/03/2024
End,17/03/2024
Rounds,4
Website,https://example.org/

Player,11,Quill,Zoë
1,0,B,Farholm,Gunn,2210,FM,NOR
2,=,W,Marsh,Odo,1500,,IRL
3,1,-
4,1,-,Vik,Per,1800,,NOR
Total,2.5

Player,12,Marsh,Odo
1,1,W,Vik,Per,1800,,NOR
2,=,B,Quill,Zoë,1650,,IRL
Total,1.5
"""
VEGA = "".join(
    pgn_game(white, black, result, "", Round=round, BlackFideId=0)
    for round, white, black, result in [
        ("1.1", "Quill", "Marsh", "1-0"),
        ("1.2", "Reed", "BYE", "*"),
        ("2.1", "Marsh", "Quill", "0-1"),
        ("2.2", "Reed", "BYE", "*"),
    ]
)


def halves(first_id=11, second_name="Quill, Zoë"):
    return (
        HEADER
        + player(1, "Quill, Zoë", "2 w 1", "3 b =", "0000 - Z", id=first_id)
        + player(2, "Marsh, Odo", "1 b 0", "0000 - Z", "3 w 1", id=first_id and 12)
        + player(3, "Reed, Ida", "0000 - Z", "1 w =", "2 b 0", id=first_id and 13)
        + player(4, second_name, "5 b 1", "6 w 0", "0000 - Z", id=first_id)
        + player(5, "Marsh, Odo", "4 w 0", "0000 - Z", "6 b =", id=first_id and 12)
        + player(6, "Reed, Ida", "0000 - Z", "4 b 1", "5 w =", id=first_id and 13)
    )


@pytest.mark.parametrize(
    "file",
    [
        US_CHESS,
        US_CHESS.replace(" ", "\u00a0"),
        web_page(f"<pre>{US_CHESS.replace('ZOE QUILL', '<a>ZOE QUILL</a>')}</pre>"),
    ],
    ids=["text", "copied", "page"],
)
def test_a_crosstable_of_us_chess(file):
    report = read(file)
    assert [(each.id, each.name, each.rating) for each in report.entrants] == [
        (30000011, "ZOE QUILL", 1641),
        (30000012, "ODO MARSH", None),
        (30000013, "IDA REED", 955),
    ]
    assert report.games == (Game(1, 1, 0, "0"), Game(2, 0, 2, "="), Game(3, 0, 1, "+", colours_known=False))
    assert report.byes == (Bye(1, 2, 1), Bye(2, 1, 2))
    assert report.errors == report.warnings == ()


def test_a_crosstable_with_colours_in_brackets_and_member_codes():
    report = read("#,Name,ID,Rd 1,Rd 2\n1,Quill,100011A,W2 (b),H---\n2,Marsh,100012K,L1 (w),U---\n")
    assert [each.national_id for each in report.entrants] == ["100011A", "100012K"]
    assert (report.games, report.byes, report.errors) == ((Game(1, 1, 0, "0"),), (Bye(2, 0, 1),), ())


@pytest.mark.parametrize("table", [US_CHESS, SWISS], ids=["us", "sheet"])
def test_two_crosstables_in_one_text_are_not_mixed(table):
    with pytest.raises(BadFile) as refusal:
        read(table + table)
    assert refusal.value.cause == "several-crosstables"


def test_a_header_repeated_on_a_printed_page_is_passed_over():
    assert read(SWISS.replace("3;;", SWISS.partition("\n")[0] + "\n3;;")).games == read(SWISS).games


@pytest.mark.parametrize("file", [ABROAD, xlsx([line.split(",") for line in ABROAD.splitlines()])], ids=["csv", "xlsx"])
def test_a_sheet_of_games_abroad(file):
    report = read(file)
    assert (report.name, report.start, report.end) == ("Fjord Open, 2024", date(2024, 3, 15), date(2024, 3, 17))
    assert [(each.id, each.name, each.rating, each.federation) for each in report.entrants] == [
        (None, "Farholm, Gunn", 2210, "NOR"),
        (11, "Quill, Zoë", None, None),
        (12, "Marsh, Odo", None, None),
        (None, "Vik, Per", 1800, "NOR"),
    ]
    assert [game[:4] for game in report.games] == [(1, 0, 1, "1"), (2, 1, 2, "="), (4, 1, 3, "+"), (1, 2, 3, "1")]
    assert (report.byes, report.abroad, report.errors, report.warnings) == ((Bye(3, 1, 2),), True, (), ())


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("Total,2.5", "Total,3", "add up to 2.5"),
        ("Total,1.5\n", "", "cut short"),
        ("2,=,B", "2,=,W", "Line 9 gives this game"),
        ("1,0,B", "1,2,B", 'score "2"'),
        ("1,0,B", "1,0,N", 'colour "N"'),
        ("3,1,-", "3,1,W", "opponent is missing"),
    ],
)
def test_a_faulty_sheet_of_games_abroad(right, wrong, cause):
    assert cause in messages(read(ABROAD.replace(right, wrong)).errors)


def test_vegas_byes_have_no_score():
    report = read(VEGA)
    assert (report.games_played, report.byes, report.errors) == (2, (Bye(1, 2, 0), Bye(2, 2, 0)), ())
    assert "unfinished" in messages(read(VEGA.replace("BYE", "?")).errors)


@pytest.mark.parametrize("first_id", [11, ""], ids=["ids", "names"])
def test_the_second_half_of_a_round_robin_under_new_numbers(first_id):
    report = read(halves(first_id))
    assert [each.name for each in report.entrants] == ["Quill, Zoë", "Marsh, Odo", "Reed, Ida"]
    assert [game[:4] for game in report.games[3:]] == [(4, 1, 0, "0"), (5, 0, 2, "0"), (6, 2, 1, "=")]
    assert [(bye.round, bye.seat) for bye in report.byes[3:]] == [(4, 2), (5, 1), (6, 0)]
    assert report.errors == ()


def test_two_people_with_one_id_are_not_joined():
    assert "The id 11 is also on line" in messages(read(halves(second_name="Sedge, Ulf")).errors)


def test_a_player_who_enters_again_keeps_the_rounds():
    lines = player(1, "Quill", "2 w 0", "0000 - Z", id=11) + player(2, "Marsh", "1 b 1", "3 w =", id=12)
    report = read(HEADER + lines + player(3, "Quill", "0000 - H", "2 b =", id=11))
    assert [game[:4] for game in report.games] == [(1, 0, 1, "0"), (2, 1, 0, "=")]
    assert (len(report.entrants), report.byes, report.errors) == (2, (), ())


def test_two_games_at_once_stay_an_error():
    lines = player(1, "Quill", "2 w 1", id=11) + player(2, "Marsh", "1 b 0", id=12)
    report = read(HEADER + lines + player(3, "Quill", "4 w 1", id=11) + player(4, "Reed", "3 b 0", id=13))
    assert "The id 11 is also on line" in messages(report.errors)
