"""A server's own Python may be older than the one that runs the tests. Every player is invented."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SYSTEM_PYTHON = shutil.which(f"python3.{sys.version_info.minor}", path="/usr/bin")
PROGRAM = """
import sys
from ledger.formats.pgn import split_games
print([(game.tag("white"), game.moves, game.damage) for game in split_games(sys.stdin.read(), "games.pgn")])
"""


@pytest.mark.skipif(not SYSTEM_PYTHON, reason="The system has no Python that can use this environment's packages.")
def test_it_reads_every_game_of_a_pgn_file():
    games = '[White "Ash"]\n\n1. e4 {a\nnote} e5 1-0\n\n[White "Elm"]\n\n1. d4 d5 0-1\n'
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), sysconfig.get_path("purelib")])}
    done = subprocess.run([SYSTEM_PYTHON, "-c", PROGRAM], input=games, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[('Ash', '1. e4 e5 1-0', None), ('Elm', '1. d4 d5 0-1', None)]\n", "")
