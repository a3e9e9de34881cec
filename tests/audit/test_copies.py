"""Exports, backups and restores, and the verifier in examples/."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.audit import copies
from ledger.store.database import Database
from tests.audit.sample import EVENTS, PLAYERS, edited, failing, hashes, meddle
from tests.support.office import Office

SCRIPT = Path(__file__).parents[2] / "examples" / "verify_export.py"


def export(office, *options):
    office.run("audit", "export", office.folder / "log.jsonl", *options)
    return office.folder / "log.jsonl"


def test_a_ledger_moves_to_either_database_and_back_with_the_same_hashes(sample, new_target, tmp_path):
    sample.run("player", "erase", 3, "--reason", "Asked")
    moved, back = Office(tmp_path / "moved", new_target()), Office(tmp_path / "back")
    moved.run("db", "restore", export(sample))
    assert export(moved).read_bytes() == export(sample).read_bytes()
    assert moved.listed("2009-11-01") == sample.listed("2009-11-01")
    moved.run("list", "publish", "--date", "2010-01-01")
    moved.run("db", "backup", tmp_path / "backup.db")
    back.run("db", "restore", tmp_path / "backup.db")
    assert hashes(back) == hashes(moved)
    assert hashes(back)[:-1] == hashes(sample)
    assert "already exists, and was left untouched" in moved.refused("db", "restore", export(sample))


def test_an_export_without_personal_text_restores_and_replays(sample, tmp_path):
    path, copy = export(sample, "--without-personal-text"), Office(tmp_path / "auditor")
    assert [word for word in ("Marrowby", "Reversed", "salt") if word in path.read_text()] == []
    copy.run("db", "restore", path)
    assert copy.ratings("2009-11-01") == sample.ratings("2009-11-01")
    assert copy.read("audit", "verify", "--without-personal-text")["ok"]
    assert "All personal text is missing" in failing(copy, "audit", "verify")


DAMAGE = [
    ('"acted_by": "Founder"', '"acted_by": "Other"', "Entry 1: Its hash does not follow"),
    (r'\{"seq": 5,.*\n', "", "Entry 5: It is missing"),
    (r'(\{"seq": 5,.*\n)', r"\1\1", "A row numbered 5"),
    (r'\{"seq": 9,.*\n', "", "should end with entry 9"),
    ("Marrowby", "Narrowby", "Entry 3: Its personal text"),
]


@pytest.mark.parametrize(
    ("pattern", "replacement", "said"),
    [
        *DAMAGE,
        (r".{40}\n\Z", "", "line 10: the line is damaged or cut short"),
        ('"version": 1', '"version": "1"', "line 2: the line is damaged or cut short (version:"),
        ("export 1", "export 2", "newer release"),
        (r"\A.*\n", "", "neither a backup"),
        (r"(?s).*", "", "is empty"),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_nothing(sample, tmp_path, pattern, replacement, said):
    new = Office(tmp_path / "new")
    result = new.invoke("db", "restore", edited(export(sample), pattern, replacement))
    assert (result.exit_code, list(new.folder.iterdir())) == (1, [])
    assert said in result.stderr


def test_a_restore_reports_a_text_that_its_source_had_lost(sample, tmp_path):
    meddle(sample, "DELETE FROM personal_text WHERE text = 'Reversed'")
    result = Office(tmp_path / "new").invoke("db", "restore", export(sample))
    assert result.exit_code == 1
    assert "restored, with the faults of its source:\n  Entry 8: It has lost 1 personal text" in result.stderr


def test_nothing_but_an_earlier_export_is_overwritten(sample):
    backup = sample.folder / "backup.db"
    sample.run("db", "backup", backup)
    before = backup.read_bytes()
    for words in (["db", "backup", backup], ["audit", "export", backup], ["audit", "export", sample.db]):
        assert "left untouched" in sample.refused(*words)
    assert backup.read_bytes() == before
    assert "does not exist" in sample.refused("db", "backup", sample.folder / "nowhere" / "backup.db")


def test_a_backup_that_fails_its_check_is_kept_only_on_request(sample, tmp_path):
    meddle(sample, "UPDATE events SET account = 'x' WHERE seq = 6")
    (folder := tmp_path / "backups").mkdir()
    assert "Entry 6" in sample.refused("db", "backup", folder / "backup.db")
    assert list(folder.iterdir()) == []
    assert "was kept" in sample.refused("db", "backup", folder / "backup.db", "--keep-faulty")
    assert list(folder.iterdir()) == [folder / "backup.db"]


def test_a_backup_is_of_one_moment_while_others_write(either, tmp_path):
    either.open_with("2009-07-01", PLAYERS)
    database = Database(either.db)
    with database.writing() as connection:  # a writer in the middle of a command, who holds the lock
        connection.exec_driver_sql("DELETE FROM personal_text")
        assert copies.back_up(database, tmp_path / "during.db").texts == 3

    def erase(done, total):
        either.run("player", "erase", 1, "--reason", "Asked")

    found = copies.back_up(database, tmp_path / "backup.db", progress=erase)
    database.close()
    assert (found.problems, found.events, either.head()) == ([], 4, 5)


def test_the_example_verifier_needs_only_the_standard_library(sample):
    sample.run("player", "erase", 3, "--reason", "Asked")
    held = sample.folder / "list.csv", sample.folder / "bulletin.txt"
    for path in held:
        sample.run("list", "export", path)
    # -I and -S leave out the checkout and every installed package.
    done = subprocess.run([sys.executable, "-I", "-S", SCRIPT, export(sample), *held], capture_output=True, text=True)
    assert done.stdout == f"{EVENTS + 1} entries verified; the last has the hash {hashes(sample)[-1]}\n", done.stderr


def test_the_example_verifier_finds_damage(sample):
    main, path = runpy.run_path(str(SCRIPT))["main"], export(sample)
    assert [main(edited(path, pattern, replacement)) for pattern, replacement, _ in DAMAGE] == [1] * len(DAMAGE)
    assert main(edited(path, r', "texts": \[[^\]]*Reversed"\}\]', "")) == 1
    sample.run("list", "export", listed := sample.folder / "list.csv")
    assert (main(path, listed), main(path, edited(listed, ",1800,", ",1801,"))) == (0, 1)
    (pin := sample.folder / "pin").write_text(sample.run("audit", "checkpoint").stdout)
    assert (main(path, pin), main(path, edited(pin, "events 9", "events 8"))) == (0, 1)
    assert main(export(sample, "--without-personal-text")) == 0
    assert json.loads(path.read_text().splitlines()[0])["personal_text"] is False
