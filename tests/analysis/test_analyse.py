"""Every player and game here is invented."""

import os
import sys

import pytest
from chess.engine import Cp, Mate, MateGiven

from ledger.analysis.game_figures import report
from ledger.analysis.games import MATE
from ledger.analysis.pgn import engine
from ledger.analysis.pgn.analyse import analyse_file
from ledger.analysis.pgn.engine import EngineFailure, find_engine
from ledger.analysis.pgn.journal import save_score, saved_scores
from ledger.analysis.pgn.reader import read_games
from ledger.analysis.pgn.search import Settings
from ledger.errors import BadFile, Refusal

GAME = '[White "Åberg, Märta"]\n[Black "Byrne, Con"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'
SCORES = (50, -50, 50, -50, 50, -50, MATE)

# Gives the side to move -0.50, and notes each search in a file. After `good` searches it does `then` instead.
FAKE = """#!{python} -IS
import sys
searches = 0
for line in sys.stdin:
    word = line.split()[0]
    if word == "uci":
        print("id name Fake 1\\nuciok", flush=True)
    elif word == "isready":
        print("readyok", flush=True)
    elif word == "go":
        if searches == {good}:
            {then}
            continue
        searches += 1
        with open(__file__ + ".log", "a") as log:
            log.write(".")
        print("info depth 1 score cp -50\\nbestmove 0000", flush=True)
"""


@pytest.fixture
def analyse(tmp_path):
    def run(text=GAME, *, good=-1, then="pass", script=FAKE, depth=5, jobs=1, patience=30, **options):
        program = tmp_path / "engine"
        program.write_text(script.format(python=sys.executable, good=good, then=then))
        program.chmod(0o755)
        (tmp_path / "in.pgn").write_text(text, "utf-8")
        output = options.pop("output", tmp_path / "out.pgn")
        return analyse_file(tmp_path / "in.pgn", output, Settings(str(program), depth, jobs, patience), **options)

    return run


@pytest.fixture
def stockfish():
    try:
        return find_engine()
    except EngineFailure:
        if os.environ.get("CI"):
            raise
        pytest.skip("Stockfish is not installed")


def test_stockfish_finds_the_blunder_with_any_number_of_processes(tmp_path, stockfish):
    (tmp_path / "in.pgn").write_text(GAME, "utf-8")
    for jobs in 1, 2:
        analyse_file(tmp_path / "in.pgn", tmp_path / f"{jobs}.pgn", Settings(stockfish, 8, jobs, 60))
    found = report(read_games(tmp_path / "2.pgn").games)
    worst = found.costliest[0]
    assert (worst.player, worst.move, worst.cost) == ("Byrne, Con", "3... Nf6", pytest.approx(0.5, abs=0.15))
    assert found.games[0].engine.startswith("Stockfish")
    assert (tmp_path / "1.pgn").read_bytes() == (tmp_path / "2.pgn").read_bytes()


def test_scores_are_from_whites_side_and_shared_positions_are_searched_once(analyse, tmp_path):
    steps = []
    analyse(GAME * 2, jobs=2, progress=lambda *step: steps.append(step))
    games = read_games(tmp_path / "out.pgn").games
    assert [(game.evaluations.centipawns, game.engine, game.depth) for game in games] == [(SCORES, "Fake 1", 5)] * 2
    assert (tmp_path / "engine.log").read_text() == "." * 6
    assert steps[-1] == (7, 7)


def test_notes_stay_and_old_evaluations_go(analyse, tmp_path):
    analyse('[Board "4"]\n[EngineName "Old"]\n' + GAME.replace("e5", "e5 $1 {Solid [%eval 35,20]} (1... c5) ; sharp\n"))
    text = " ".join((tmp_path / "out.pgn").read_text("utf-8").split())
    assert [kept for kept in ('[Board "4"]', "Åberg", "$1", "Solid", "c5", "sharp") if kept not in text] == []
    assert "Old" not in text
    assert read_games(tmp_path / "out.pgn").games[0].evaluations.centipawns == SCORES


@pytest.mark.parametrize("fault", ["Nc5", "Nc6 (2... Ke3)"])
def test_a_broken_game_is_copied_as_it_is(analyse, tmp_path, fault):
    broken = GAME.replace("Nc6", fault)
    done = analyse(broken + GAME)
    assert (done.games, len(done.warnings)) == (1, 1)
    assert (tmp_path / "out.pgn").read_text("utf-8").startswith(broken)


@pytest.mark.parametrize(("depth", "resumed"), [(5, 4), (6, 0)])
def test_a_crash_loses_nothing_and_only_the_same_depth_resumes(analyse, tmp_path, depth, resumed):
    with pytest.raises(EngineFailure, match=r"failed in game 1 after 3\. Qh5.*exit code: 3"):
        analyse(good=4, then="sys.exit(3)")
    assert not (tmp_path / "out.pgn").exists()
    assert analyse(depth=depth).resumed == resumed
    assert len((tmp_path / "engine.log").read_text()) == 4 + 6 - resumed
    assert read_games(tmp_path / "out.pgn").games[0].evaluations.centipawns == SCORES
    assert not (tmp_path / "out.pgn.unfinished").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"good": 0, "patience": 1}, "silent for 1 s"),
        ({"script": "#!/bin/sh\nexec sleep 60", "patience": 0.1}, "silent for 0.1 s before it answered"),
        ({"script": "#!/bin/sh\nexit 0"}, "failed before it answered"),
        ({"script": "not a program"}, "cannot be started"),
        ({"good": 0, "then": "print('bestmove 0000', flush=True)"}, "gave no score"),
    ],
)
def test_a_bad_engine_is_named_with_its_fault(analyse, options, cause):
    with pytest.raises(EngineFailure, match=cause):
        analyse(**options)


def test_a_missing_engine(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(engine, "DEBIAN_GAMES", str(tmp_path))
    with pytest.raises(EngineFailure) as failure:
        find_engine()
    assert failure.value.cause == "no-stockfish"


def test_no_file_is_replaced_unasked(analyse, tmp_path):
    (tmp_path / "out.pgn").write_text("mine")
    with pytest.raises(Refusal, match="not an analysis"):
        analyse(overwrite=True)
    assert (tmp_path / "out.pgn").read_text() == "mine"
    (tmp_path / "out.pgn").write_text(earlier := '[EngineName "An earlier one"]')
    with pytest.raises(Refusal) as refusal:
        analyse()
    assert refusal.value.cause == "output-exists"
    with pytest.raises(Refusal, match="being analysed"):
        analyse(output=tmp_path / "in.pgn", overwrite=True)
    with pytest.raises(BadFile, match="not legal"):
        analyse("1. e4 e4 *", overwrite=True)
    assert (tmp_path / "out.pgn").read_text() == earlier
    assert analyse(overwrite=True).games == 1


def test_the_journal_drops_a_line_that_was_cut_short(tmp_path):
    journal = tmp_path / "journal"
    journal.write_text(f"{'f' * 32} +12")
    scores = {f"{index:032x}": score for index, score in enumerate([Cp(0), Cp(-7), Mate(-2), Mate(0), MateGiven])}
    for key, score in scores.items():
        save_score(journal, key, score)
    assert saved_scores(journal) == scores
