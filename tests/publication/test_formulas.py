"""Users' text stays text in CSV, wherever a spreadsheet splits a line. All names are invented."""

import csv
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.common.text import spreadsheet_safe, unguarded
from ledger.formats.sheets.csv_writer import csv_text
from tests.support.office import Office
from tests.support.programs import missing

NAMES = ["=2*3", "Ab;=2*3;cd", "Ef, Gh; =2*3;", 'Ij;"=2*3";', "Kl|=2*3|", "Mn =2*3 op", "Qr;'=2*3", "St;-2*3;@uv;+1"]
TEXTS = st.text("a;,|\t\n '\"=+-@")


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("formulas")).init()
    office.open_with("2010-01-01", {id: 2000 - id for id in range(1, len(NAMES) + 1)})
    for id, name in enumerate(NAMES, 1):
        office.run("player", "amend", id, f"--name={name}")
    return office


@given(TEXTS)
def test_the_guard_can_be_undone(text):
    assert unguarded(spreadsheet_safe(text)) == text


@given(st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(",;|\t"))
def test_no_cell_begins_with_a_sign(row, separator):
    lines = csv_text([row]).splitlines(keepends=True)
    cells = [cell for found in csv.reader(lines, delimiter=separator) for cell in found]
    assert not any(cell.lstrip(" ").startswith(("=", "+", "-", "@")) for cell in cells)


def test_ordinary_text_and_numbers_are_written_as_they_are():
    row = ["Ash-Birch, Cy", "Open - A + B", "a@b.example", "2 = 1 + 1", -15, None]
    assert csv_text([row]) == '"Ash-Birch, Cy",Open - A + B,a@b.example,2 = 1 + 1,-15,\n'


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_names_read_back_as_they_were(named, office, kind):
    named.run("list", "export", office.folder / f"list.{kind}")
    office.run("list", "import", office.folder / f"list.{kind}", "--date", "2010-01-01")
    assert [row["name"] for row in office.listed("2010-01-01").values()] == NAMES


@pytest.mark.parametrize("separators", [";", ",;\t", "| "])
def test_libreoffice_finds_no_formula(named, tmp_path, tmp_path_factory, separators):
    program = shutil.which("soffice") or missing("LibreOffice (Debian's package `libreoffice-calc`)")
    named.run("list", "export", tmp_path / "export.csv")
    (tmp_path / "printed.csv").write_text(named.run("list", "show", "--format", "csv").stdout)
    with (tmp_path / "unguarded.csv").open("w", newline="") as file:
        csv.writer(file).writerows(enumerate(NAMES))
    # The filter takes the separators, the quote and the encoding, as numbers. The eleventh option trims spaces.
    options = f"{'/'.join(str(ord(sign)) for sign in separators)},34,76,1,,0,false,false,false,false,true"
    profile = tmp_path_factory.getbasetemp() / "libreoffice"
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    command += [f"--infilter=Text - txt - csv (StarCalc):{options}", "--convert-to", "fods", *tmp_path.glob("*.csv")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    has_formula = {path.stem: "table:formula=" in path.read_text("utf-8") for path in tmp_path.glob("*.fods")}
    assert has_formula == {"export": False, "printed": False, "unguarded": True}
