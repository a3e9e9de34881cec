import os
import pty
import subprocess

from cli.support.output import fitted_widths
from tests.support.office import COMMAND
from tests.support.programs import ROOT


def test_a_narrow_terminal_wraps_text_between_words_only():
    columns = [["Start", "2009-05-08"], ["Name", "The Spring Open"], ["Rating", "2000"]]
    assert fitted_widths(columns, 80) == [10, 15, 6]
    assert fitted_widths(columns, 26) == [10, 10, 6]
    assert fitted_widths(columns, 10) == [10, 6, 6]


def test_a_terminal_gets_a_drawn_table_in_which_a_name_stays_text(office):
    office.open_with("2009-07-01", {1: {"name": "[red]Quill[/red]", "rating": 2000}})
    ours, theirs = pty.openpty()
    terminal = os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "100"}
    subprocess.run([*COMMAND, "--db", office.db, "list", "show"], stdout=theirs, env=terminal, cwd=ROOT, check=True)
    shown = ""
    while "Digest" not in shown:
        shown += os.read(ours, 65536).decode(errors="replace")
    os.close(ours)
    os.close(theirs)
    assert "──" in shown
    assert "[red]Quill[/red]" in shown


def test_a_name_stays_text_in_csv(office):
    office.open_with("2009-07-01", {1: {"name": "=1+1", "rating": 2000}})
    assert ",'=1+1," in office.run("list", "show", "--format", "csv").stdout
