"""Every player and game here is invented, except in the comparison with the author's figures."""

import csv
from pathlib import Path

import pytest

from ledger.analysis.curves import CURVES
from ledger.analysis.game_figures import report
from ledger.analysis.games import MATE, Evaluations, Side
from ledger.analysis.pgn.reader import read_game, read_games
from ledger.analysis.pgn.source import source_of
from ledger.errors import BadFile
from ledger.formats.pgn import split_games

SHARED = Path(__file__).parents[4] / "shared/data/analysis"
TAGS = '[Event "Test"]\n[White "Åberg, Märta"]\n[Black "Byrne, Con"]\n[Result "0-1"]\n'
MOVES = "1. f3 {[%eval -0.5]} e5 {[%eval -0.75]}\n2. g4 {[%eval #-1]} Qh4# {[%eval #0]} 0-1\n"
GAME = f"{TAGS}\n{MOVES}\n"
READ = Evaluations((-50, -75, -MATE, -MATE), "0-1")


def games(text):
    return [read_game(source_of(game)) for game in split_games(text, "games.pgn")]


def test_tags_for_matching_a_report():
    tags = '[Round "3.1"]\n[WhiteFideId "901"]\n[BlackFIDEId "0"]\n[WhiteElo "1850"]\n[BlackElo "-"]\n'
    (game,) = games(f'{TAGS}{tags}[EngineName "Fish 1"]\n[EngineDepth "18"]\n\n{MOVES}')
    assert (game.white, game.black) == (Side("Åberg, Märta", 901, 1850), Side("Byrne, Con", None, None))
    assert (game.round, game.engine, game.depth) == ("3.1", "Fish 1", 18)
    assert game.moves == ("1. f3", "1... e5", "2. g4", "2... Qh4#")


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME.replace("\n", "\r\n"),
        GAME.replace("\n", "\r"),
        GAME.replace("\n", "\n\n\n"),
        GAME.replace("\n\n", "\n"),
        GAME.replace("\n", " ") + "\n",
        f"Round 1, board a4\n\n{GAME}",
        f"\ufeff{GAME}",
        MOVES,
        GAME.replace("0-1", "0–1").replace("Qh4", "♛h4"),
        GAME.replace('[Result "0-1"]', '[Result "*"]'),
        GAME.replace("e5 {", "e5 $1 {[%clk 0:01:00] 1-0 (Sf3\n\n"),
        GAME.replace("2. g4", "(1... d5 {[%eval 9.0]} (1... Ke3)) ; a note {\n2.g4??"),
        GAME.replace("1. f3", "{[%eval 0.2]} 1. f3").replace("-0.75", "-0.75,22"),
    ],
)
def test_the_same_games_however_they_are_laid_out(tmp_path, text):
    (tmp_path / "a.pgn").write_bytes(text.encode() * 2)
    assert [game.evaluations for game in read_games(tmp_path / "a.pgn").games] == [READ, READ]


@pytest.mark.parametrize(("written", "value"), [("0.29", 28), ("-0.29", -28), ("-0.0", 0), ("+2", 200), ("#4", MATE)])
def test_centipawns_are_cut_towards_zero(written, value):
    assert games(f"1. e4 {{[%eval {written}]}} e5 ½-½")[0].evaluations == Evaluations((value, None), "1/2-1/2")


def test_mate_given_by_white_is_a_win_for_white():
    assert games("1. e4 f6 2. d4 g5 3. Qh5# {[%eval #0]} 1-0")[0].evaluations.centipawns[-1] == MATE


def test_the_first_mover_comes_from_the_position():
    (game,) = games('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"]\n\n40... Kd7 41. e4 *')
    assert game.evaluations == Evaluations((None, None), None, white_first=False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2. g4", "2. g5", "2. g5 is not legal"),
        ("1. f3", "1. Sf3", "'Sf3' is not a move"),
        ("2. g4", "2. --", "passes"),
        ("#0]}", "#0]", "comment lacks"),
        ("2. g4", "(1... d5 2. g4", "variation lacks"),
        ("-0.5", "-0,5", "'-0,5' after 1. f3"),
        ("} 0-1", "}", "cut short"),
        ("} 0-1", "} 1-0", "Result tag says 0-1"),
        ("} 0-1", "} 0-1 1. e4 e5 1-0", "more moves follow"),
        ('Con"]', "Con", "not closed"),
        ("[Result", '[Variant "Atomic"]\n[Result', "Atomic"),
        ("[Result", '[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n[Result', "impossible position"),
        ("[Result", '[FEN "nonsense"]\n[Result', "nonsense"),
    ],
)
def test_a_broken_game_is_reported_and_the_rest_are_read(old, new, cause):
    first, broken, last = games(GAME + GAME.replace(old, new) + GAME)
    assert (first.evaluations, broken.evaluations, last.evaluations) == (READ, None, READ)
    assert cause in broken.problem
    assert broken.label.startswith("Game 2 (line 9, Åberg")


def test_a_game_without_moves_does_not_absorb_the_next():
    assert [game.evaluations for game in games(f"{TAGS}\n{GAME}")] == [Evaluations((), "0-1"), READ]


def test_a_forfeit_is_not_a_broken_game():
    assert games('[Result "+-"]\n\n+-')[0].evaluations == Evaluations((), None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.pgn").write_text(GAME, encoding)
    assert read_games(tmp_path / "a.pgn").games[0].white.name == "Åberg, Märta"


def test_a_file_without_games_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("round,white,black,result\n1,2,3,1-0\n")
    with pytest.raises(BadFile, match="no PGN game"):
        read_games(tmp_path / "a.csv")


def test_players_are_told_apart_by_id_and_then_by_name():
    def game(name, fide_id=""):
        return f'[White "{name}"]\n[WhiteFideId "{fide_id}"]\n[Black "?"]\n\n{MOVES}\n'

    text = game("Byrne, Con", 1) + game("Byrne C", 1) + game("CON BYRNE") + game("Li, Na", 2) + game("Li, Na", 3)
    players = report(games(text)).players
    assert [(row.name, row.fide_id, row.games) for row in players] == [
        ("Byrne, Con", 1, 3),
        ("Li, Na", 2, 1),
        ("Li, Na", 3, 1),
    ]


@pytest.mark.skipif(not SHARED.exists(), reason="the author's games are not beside the project")
def test_real_games_match_the_authors_programs():
    read = read_games(SHARED / "games.pgn").games
    wanted = list(csv.DictReader((SHARED / "expected.csv").read_text("utf-8").splitlines()))
    reports = {"": report(read), "_sf16": report(read, CURVES["sf16"]), "_weighted": report(read, weighted=True)}
    for suffix, found in reports.items():
        for row, expected in zip(found.games, wanted, strict=True):
            assert row.filled == int(expected["missing_evals"])
            for name in "white_mp", "black_mp", "white_gi", "black_gi":
                value = expected.get(name + suffix) or expected[name]
                assert getattr(row, name) == pytest.approx(float(value), abs=0.0001)
