"""Crosstables and pairing lists. Every player is invented."""

from datetime import date

import pytest

from ledger.errors import BadFile
from ledger.formats.reports.reader import read_report
from ledger.formats.values import Bye, Game
from tests.formats.samples import messages, xlsx

SWISS = """\
No.;;Name;Rtg;1.Rd;2.Rd;Pts.
1;WFM;Quill, Zoë;2100;2b1;3w½;1,5
2;;Marsh, Odo;0;1w0;-1;1
3;;Reed, Ida;;-½;1b½;1
"""
ALIGNED = """\
Spring Open

No      Name         Rtg   1.Rd  2.Rd  Pts.
-------------------------------------------
 1  WFM Quill, Zoë   2100   2b1   3w½   1.5
 2      Marsh, Odo      0   1w0    -1   1
 3      Reed,  Ida           -½   1b½   1
"""
BY_RANK = "Rk.;SNo;Name;R1;R2\n1;3;Quill, Zoë;2b1;3w=\n2;1;Marsh, Odo;1w0;-1\n3;2;Reed, Ida;-0.5;1b=\n"
ROUND_ROBIN = "No;Name;1;2;3;4\n1;Quill;*;1;½;+\n2;Marsh;0;*;0;1\n3;Reed;0,5;1;*;0\n4;Sedge;-;0;1;*\n"
PAIRINGS = """\
Spring Open
Round 1 on 2024/03/15 at 10:00
Bo.;No.;;Name;Rtg;Pts.;Result;Pts.;;Name;Rtg;No.
1;2;;Marsh, Odo;1500;0;0 - 1;0;;Quill, Zoë;2100;1
2;3;;Reed, Ida;0;0;½;;;not paired;;
Round 2 on 2024/03/16 at 10:00
Bo.;No.;;Name;Rtg;Pts.;Result;Pts.;;Name;Rtg;No.
1;1;;Quill, Zoë;2100;1;+ - -;½;;Reed, Ida;0;3
"""


def read(content):
    return read_report(content.encode() if isinstance(content, str) else content, "table")


def cells(text):
    return [line.split(";") for line in text.splitlines()]


@pytest.mark.parametrize("table", [SWISS, ALIGNED, BY_RANK, xlsx([["Spring Open"], [], *cells(SWISS)])], ids=range(4))
def test_a_swiss_gives_its_games_colours_and_byes(table):
    report = read(table)
    assert [entrant.name for entrant in report.entrants] == ["Quill, Zoë", "Marsh, Odo", "Reed, Ida"]
    assert report.games == (Game(1, 1, 0, "0"), Game(2, 0, 2, "="))
    assert report.byes == (Bye(1, 2, 1), Bye(2, 1, 2))
    assert (report.rounds_known, report.errors, report.warnings) == (True, (), ())


@pytest.mark.parametrize(("won", "lost"), [("2:W", "1:L"), ("W2", "L 1")])
def test_without_colours_none_are_claimed(won, lost):
    report = read(f"No\tName\tLoc Id\tTotal\t 1\n\n1\tQuill\t11\t1\t{won}\n2\tMarsh\t12\t0\t{lost}\n")
    assert [entrant.id for entrant in report.entrants] == [11, 12]
    assert report.games == (Game(1, 0, 1, "1", colours_known=False),)


def test_a_round_robin_has_neither_colours_nor_rounds():
    report = read(ROUND_ROBIN)
    results = {(game.white, game.black): game.result for game in report.games}
    assert results == {(0, 1): "1", (0, 2): "=", (0, 3): "+", (1, 2): "0", (1, 3): "1", (2, 3): "0"}
    assert not report.rounds_known and not any(game.colours_known for game in report.games)
    assert len({(game.round, seat) for game in report.games for seat in (game.white, game.black)}) == 12


def test_a_double_round_robin():
    report = read("Name;1;2;Pts\nQuill;**;1 ½;1,5\nMarsh;0½;**;0,5\n")
    assert [(game.round, game.result) for game in report.games] == [(1, "1"), (2, "=")]


def test_a_penalty_is_kept_and_not_rated():
    report = read(SWISS.replace("1b½", "1b0"))
    assert (report.games[1].awarded, report.games_played) == ("=0", 1)
    assert "½-0 against Reed, Ida" in messages(report.warnings)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (SWISS.replace("1w0", "1w1"), "not the one that the row of Quill, Zoë gives"),
        (SWISS.replace("1w0", "1b0"), "gives the same colour"),
        (SWISS.replace("1w0", "1w"), '"1w" is not an opponent with a result'),
        (SWISS.rpartition("3;;")[0], "cut short"),
        (ROUND_ROBIN.rpartition("4;S")[0], "3 players, and columns for 4"),
        (PAIRINGS.replace("Reed, Ida;0;3", "Marsh, Odo;0;3"), "Two starting numbers"),
        ("Name;1;Pts\nQuill;+ 2H;1\nMarsh;- 1V;0\n", "is not an opponent with a result"),
    ],
    ids=range(7),
)
def test_a_table_that_contradicts_itself_is_refused(table, cause):
    assert cause in messages(read(table).errors)


def test_a_solving_sheet_with_numbered_rounds_stays_one():
    report = read("No;Name;R1;R2;Total\n1;Quill;1;0;1\n2;Marsh;0;1;1\n")
    assert (report.games, len(report.solutions)) == ((), 2)


def test_two_sections_in_one_workbook_are_refused():
    with pytest.raises(BadFile, match="several sheets"):
        read(xlsx(cells(SWISS), cells(ROUND_ROBIN)))


@pytest.mark.parametrize("table", [PAIRINGS, xlsx(cells(PAIRINGS))], ids=["csv", "xlsx"])
def test_a_pairing_list(table):
    report = read(table)
    assert [(entrant.name, entrant.rating) for entrant in report.entrants] == [
        ("Marsh, Odo", 1500),
        ("Quill, Zoë", 2100),
        ("Reed, Ida", None),
    ]
    assert [game[:5] for game in report.games] == [(1, 0, 1, "0", date(2024, 3, 15)), (2, 1, 2, "+", date(2024, 3, 16))]
    assert [(bye.round, bye.seat, bye.half_points) for bye in report.byes] == [(1, 2, 1)]
    assert report.errors == ()
