"""NumPy is slow to load, so only a command that works out a whole list may import it."""

import subprocess
import sys

PROGRAM = """
import sys
from cli.main import cli

for command in sys.argv[2:]:
    cli(["--db", sys.argv[1], *command.split()], standalone_mode=False)
    print("numpy" in sys.modules, file=sys.stderr)
"""
EVERYDAY = ["status", "list show", "player show 1", "player explain 1", "tournament show OPEN"]


def test_everyday_commands_do_without_numpy(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("OPEN", "2009-07-10", [(1, 2, 1)])
    office.publish("2009-09-01")
    words = [sys.executable, "-c", PROGRAM, str(office.db), *EVERYDAY, "list preview"]
    said = subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    assert [line for line in said if line in ("True", "False")] == ["False"] * len(EVERYDAY) + ["True"]
