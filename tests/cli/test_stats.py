"""Every player and game here is invented."""

import csv
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cli.main import cli
from cli.stats import command

GAME = """[White "Åberg, Märta"]
[Black "Byrne, Con"]
[WhiteElo "2400"]
[BlackElo "2800"]

1. f3 {[%eval 0.0]} e5 {[%eval 0.0]} 2. g4 {[%eval #-1]} Qh4# {[%eval #0]} 0-1

"""


def stats(*words):
    return CliRunner().invoke(cli, ["stats", *map(str, words)], catch_exceptions=False)


def fake_engine(folder, on_go):
    path = folder / "engine"
    answers = f"uci) echo uciok;; isready) echo readyok;; go) {on_go};;"
    path.write_text(f"#!/bin/sh\nwhile read word rest; do case $word in {answers} esac; done\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def pgn(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(GAME + GAME.replace("g4", "g5") + GAME.replace("0-1", "*"), "utf-8")
    return path


@pytest.mark.parametrize("words", [[], *([name] for name in command.commands)])
def test_help_has_an_example(words):
    assert "Example:" in stats(*words, "--help").stdout


def test_performance():
    words = ["performance", "--score", 9, "--games", 9, "--average", 2585]
    assert stats(*words).stdout.startswith("CPR 3153 for 9/9")
    found = json.loads(stats(*words, "--format", "json").stdout)
    assert (found["kind"], found["value"]) == ("CPR", pytest.approx(3153.33, abs=0.01))


def test_an_impossible_score_is_refused():
    done = stats("performance", "--score", "9½", "--games", 9, "--average", 2585)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "9.5 out of 9" in done.stderr


def test_games_without_figures_keep_their_place_and_stay_out_of_the_means(pgn):
    done = stats("pgn", pgn, "--format", "json")
    found = json.loads(done.stdout)
    assert [game["black_gi"] for game in found["games"]] == [pytest.approx(176.12), None, None]
    assert [(row["name"], row["games"], row["mp"]) for row in found["players"]] == [
        ("Byrne, Con", 1, 0),
        ("Åberg, Märta", 1, 0.5),
    ]
    assert done.exit_code == 0
    assert "Game 2 (line 8, Åberg, Märta - Byrne, Con) has no figures: the move 2. g5 is not legal" in done.stderr


def test_the_table_names_the_model_and_the_blunder(pgn):
    text = stats("pgn", pgn, "--model", "sf16").stdout
    assert text.startswith("Figures for 1 of 3 games. Model sf16, GI unweighted.")
    assert text.splitlines()[-1].split() == ["1", "Åberg,", "Märta", "2.", "g4", "0.50", "no"]


def test_weighted_players_as_csv(pgn):
    text = stats("pgn", pgn, "--weighted", "--only", "players", "--format", "csv").stdout
    best = next(csv.DictReader(text.splitlines()))
    assert (best["model"], float(best["gi"])) == ("sf16.1", pytest.approx(157.57 + 18.55 * 2 / 11))


def test_a_file_of_broken_games_fails(pgn):
    pgn.write_text("1. e4 e4 1-0")
    done = stats("pgn", pgn)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "1... e4 is not legal" in done.stderr


def test_analyse_says_how_to_resume_and_does(pgn, tmp_path):
    # Crashes in its third search, so that two runs cover the three positions that need an engine.
    engine = fake_engine(tmp_path, 'n=x$n; [ $n = xxx ] && exit 1; echo "info score cp 0"; echo "bestmove 0000"')
    first, second = (stats("analyse", pgn, "--engine", engine, "--jobs", 1) for _ in range(2))
    assert (first.exit_code, second.exit_code) == (1, 0)
    assert "again to resume" in first.stderr
    assert "Resumed with 2 of 4 positions done." in second.stdout
    assert "copied without analysis" in second.stderr
    assert '[EngineDepth "20"]' in (tmp_path / "games-analysed.pgn").read_text("utf-8")


def test_ctrl_c_in_mid_search_ends_quietly(pgn, tmp_path):
    # Interrupts the command that started it, once its second search is under way.
    engine = fake_engine(tmp_path, 'echo "info score cp 0"; [ $n ] && kill -INT $PPID || echo "bestmove 0000"; n=x')
    # A test run in the background inherits an ignored SIGINT.
    code = "import signal as s; s.signal(s.SIGINT, s.default_int_handler); from cli.main import main; main()"
    words = [sys.executable, "-c", code, "stats", "analyse", pgn, "--engine", engine, "--jobs", "1"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("again to resume.\n\nAborted!\n")


@pytest.mark.parametrize("name", ["pgn", "analyse"])
def test_without_python_chess_the_commands_say_how_to_install_it(pgn, name):
    code = "import sys; sys.modules['chess'] = None; from cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "stats", name, pgn], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: Reading PGN needs python-chess")
    assert "[analysis]" in done.stderr
