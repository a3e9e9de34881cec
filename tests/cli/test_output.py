import re
import sys
from itertools import count
from types import SimpleNamespace

from cli.support import output


def test_a_table_has_text_on_the_left_and_numbers_on_the_right_and_no_empty_column(capsys):
    rows = [{"name": "Quill", "title": None, "rating": 2000}, {"name": "Ash\x1b[2J", "title": None, "rating": 987}]
    output.say(output.Table(rows, "name title rating"))
    assert capsys.readouterr().out.splitlines() == ["Name     Rating", "Quill      2000", "Ash?[2J     987"]


def test_a_terminal_gets_a_bar_that_ends_full(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(output, "QUIET_SECONDS", 0)
    with output.progress("Events applied") as report:
        report(1, 4)
    shown = capsys.readouterr().err
    assert "Events applied" in shown and " 25%" in shown and "100%" in shown


def test_the_bar_follows_work_that_starts_a_second_pass(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(output, "time", SimpleNamespace(monotonic=count(step=10).__next__))
    with output.progress("Events read") as report:
        for done in (4, 1, 2):
            report(done, 4)
    assert re.findall("([0-9]+)%", capsys.readouterr().err)[-3:] == ["25", "50", "100"]


def test_a_name_stays_text_in_csv(office):
    office.open_with("2009-07-01", {1: {"name": "=1+1", "rating": 2000}})
    assert ",'=1+1," in office.run("list", "show", "--format", "csv").stdout
