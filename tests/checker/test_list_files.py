"""A downloaded list, in each kind of file, against the public history."""

import csv
import io
import shutil

import openpyxl
import pytest

from checker.command import main
from checker.verdict import check
from ledger.publication import KINDS
from tests.checker.federation import written
from tests.support.office import Office

FEBRUARY, MARCH = "standard-2025-02-01", "standard-2025-03-01"


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """In February player 1 beat an equal, and stands at 2010. In March that game is reversed, and awaits a list."""
    office = Office(tmp_path_factory.mktemp("lists")).init("--rulebook", "fide", "--on", "2024-11-01")
    women = {1: {"name": "Ní Bhriain, Síle", "rating": 2000, "sex": "F", "fide_id": 2500011}}
    office.open_with("2025-01-01", women | {2: 2000, 3: 1800, 4: {"rating": 1700, "status": "inactive"}})
    office.open_with("2025-01-01", {3: 2100}, "--pool", "solving")
    office.play("A", "2025-01-10", [(1, 2, 1)])
    office.out = office.folder / "out"
    office.run("list", "publish", "--due", "--on", "2025-03-01", "--out", office.out)
    office.run("results", "correct", "A", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2025-03-02")
    office.play("B", "2025-03-10", [(1, 3, 1)])
    office.history = written(office, "history")
    return office


def altered(path, folder, old="2010", new="2110"):
    changed = folder / path.name
    if path.suffix != ".xlsx":
        changed.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
        return changed
    book = openpyxl.load_workbook(path)
    for cell in (cell for row in book.active for cell in row if str(cell.value) == old):
        cell.value = int(new)
    book.save(changed)
    return changed


def messages(office, *paths):
    return "\n".join(problem.message for problem in check(office.history, paths).problems)


def exported(office, path, *options):
    office.run("list", "export", path, "--date", "2025-02-01", *options)
    return path


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_file_passes_under_any_name_and_an_altered_one_names_the_player(office, tmp_path, kind):
    renamed = shutil.copy(office.out / f"{FEBRUARY}.{kind}", tmp_path / f"mine.{kind}")
    verdict = check(office.history, [renamed])
    assert verdict.ok and verdict.files[0][1:5] == ("standard", "2025-02-01", 1, 4)
    said = messages(office, altered(renamed, tmp_path))
    assert "the standard list of 2025-02-01, gives player 1 (N" in said
    assert "rating 2110. The list has rating 2010." in said


def test_every_file_in_a_folder_is_checked_or_named(office, tmp_path, capsys):
    folder = shutil.copytree(office.out, tmp_path / "out")
    (folder / "notes.txt").write_text("A letter")
    verdict = check(office.history, [folder])
    assert verdict.ok and verdict.passed_over == [str(folder / "notes.txt")]
    assert len(verdict.files) == len(KINDS) * verdict.bulletins >= 10
    altered(folder / f"{MARCH}.csv", folder)
    assert main([str(office.history), str(folder)]) == 1
    assert capsys.readouterr().out.startswith("FAILED. A list's file differs")
    (folder / f"{MARCH}.csv").write_text("A letter")
    assert "or it is damaged" in messages(office, folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.pop(2), "lacks player 3, whom the list rates 1800"),
        (lambda rows: rows.append(rows[0] | {"id": 9}), "has player 9 (Ní Bhriain, Síle), rated 2010, who is not on"),
        (lambda rows: rows.append(rows[0]), "has player 1 more than once"),
        (lambda rows: rows[1].update(k=40), "gives player 2 (Invented 2) K 40. The list has K 20."),
        (lambda rows: rows[1].update(change=10), "change 10. The list has change -10."),
        (lambda rows: rows[3].update(status="active"), "status active. The list has status inactive."),
        (lambda rows: rows[1].update(id="two"), "a row whose id is not a number"),
        (lambda rows: rows.reverse(), None),
        (lambda rows: rows[0].update(rating="2.010", change="+10", k="20,0"), None),
    ],
)
def test_a_csv_that_a_spreadsheet_saved_again(office, tmp_path, change, message):
    reader = csv.DictReader(io.StringIO((office.out / f"{FEBRUARY}.csv").read_text("utf-8")))
    change(rows := list(reader))
    with (path := tmp_path / "list.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, reader.fieldnames, delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    assert message in messages(office, path) if message else not messages(office, path)


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_list_under_the_name_of_another_fails(office, tmp_path, kind):
    assert messages(office, shutil.copy(office.out / f"{FEBRUARY}.{kind}", tmp_path / f"{MARCH}.{kind}"))


def test_a_list_that_is_newer_than_the_history(office, tmp_path):
    newer = shutil.copy(office.out / f"{MARCH}.csv", tmp_path / "standard-2025-04-01.csv")
    assert "the standard list of 2025-04-01, which is not in the history" in messages(office, newer)


@pytest.mark.parametrize("kind", KINDS)
def test_a_part_of_a_list_is_told_as_one(office, tmp_path, kind):
    part = exported(office, tmp_path / f"{FEBRUARY}-women.{kind}", "--women")
    (file,) = check(office.history, [part]).files
    assert (file.part, file.rows) == (True, 1)
    assert "gives player 1 " in messages(office, altered(part, tmp_path))


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_as_corrected_is_worked_out_with_the_correction(office, tmp_path, kind):
    corrected = exported(office, tmp_path / f"{FEBRUARY}-corrected.{kind}", "--corrected")
    assert check(office.history, [corrected]).files[0].corrected
    assert "as corrected, gives player 2 " in messages(office, altered(corrected, tmp_path))


@pytest.mark.parametrize("kind", ["txt", "xml"])
def test_a_row_under_a_fide_id_is_matched_by_its_figures(office, tmp_path, capsys, kind):
    path = exported(office, tmp_path / f"list.{kind}", "--ids", "fide")
    assert main([str(office.history), str(path)]) == 0
    assert "where a row has a FIDE id" in capsys.readouterr().out
    assert "has player 2500011 " in messages(office, altered(path, tmp_path))


def test_a_folder_with_nothing_to_check_does_not_pass(office, tmp_path):
    assert "holds no bulletin, checkpoint or rating list" in messages(office, tmp_path)


def test_a_pass_names_the_latest_lists_and_what_it_does_not_cover(office, capsys):
    assert main([str(office.history)]) == 0
    said = capsys.readouterr().out
    digest = office.read("list", "show")["digest"]
    assert said.startswith("PASSED.")
    assert f"The standard list of 2025-03-01, with 4 players\n    digest {digest}\n" in said
    assert "The solving list of 2025-" in said
    assert "Results not yet rated, in 1 tournament: B.\n  Corrections that no list carries yet, to A.\n" in said


def test_a_player_asks_for_their_own_figures(office, capsys):
    assert main([str(office.history), "--player", "2"]) == 0
    table = capsys.readouterr().out.partition("Player 2 in standard")[2].splitlines()[2:]
    assert [" ".join(line.split()) for line in table] == [
        "2025-01-01 2000 20 active",
        "2025-02-01 1990 20 1 -10 active A",
        "2025-03-01 1990 20 active",
    ]
    assert check(office.history, player=3).player.not_rated == ["B"]
    with pytest.raises(SystemExit, match="2"):
        main([str(office.history), "--player", "2500011"])
    assert "may not be their FIDE id" in capsys.readouterr().err


def test_any_missing_line_fails_briefly_with_its_cause_first(office, tmp_path, capsys):
    lines = office.history.read_text("utf-8").splitlines(keepends=True)
    for gone in range(1, len(lines)):
        (cut := tmp_path / "cut.jsonl").write_text("".join(lines[:gone] + lines[gone + 1 :]))
        assert main([str(cut)]) == 1
        said = capsys.readouterr().out.splitlines()
        assert said[0].startswith("FAILED. The history is not whole.") and said[1].startswith("Lines are missing")
        assert said[3].startswith("What to do: ") and len(said) <= 12
        assert not any("Error" in line for line in said)
