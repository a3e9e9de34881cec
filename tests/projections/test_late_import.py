"""An everyday command imports nothing that is slow to load and that it has no use for."""

import subprocess
import sys

PROGRAM = """
import sys
from cli.main import cli

for command in sys.argv[2:]:
    cli(["--db", sys.argv[1], *command.split()], standalone_mode=False)
    print("Loaded:", *{"numpy", "ledger.formats.reports.reader"}.intersection(sys.modules), file=sys.stderr)
"""
REGISTER = "tournament register NEW --name New --start 2009-12-01 --end 2009-12-01 --on 2009-09-01"
EVERYDAY = [
    "status",
    "list show",
    "player show 1",
    "player explain 1",
    "tournament show OPEN",
    REGISTER,
    "list preview",
]


def test_everyday_commands_do_without_numpy_and_the_readers_of_reports(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("OPEN", "2009-07-10", [(1, 2, 1)])
    office.publish("2009-09-01")
    words = [sys.executable, "-c", PROGRAM, str(office.db), *EVERYDAY, "audit replay"]
    said = subprocess.run(words, capture_output=True, text=True, check=True).stderr.splitlines()
    assert [line for line in said if line.startswith("Loaded:")] == ["Loaded:"] * len(EVERYDAY) + ["Loaded: numpy"]
