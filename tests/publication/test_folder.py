"""The output folder."""

import os
from pathlib import Path

import pytest

from tests.support.office import Office

PROOF = ("history.jsonl", "checker.pyz", ".rating-ledger.json")
ENDINGS = ["-bulletin.txt", ".csv", ".json", ".txt", ".xlsx", ".xml"]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site" / "lists"


def fill(office, out, *options):
    """Nothing is due on the day given, so this only writes files."""
    return office.invoke("list", "publish", "--due", "--on", "2010-03-05", "--out", out, *options)


def contents(out):
    return {path.name: path.read_bytes() for path in out.iterdir() if path.name not in PROOF}


def test_missing_files_come_back_the_same_and_the_others_are_left_alone(march, out):
    assert fill(march, out).exit_code == 0
    first = contents(out)
    assert sorted(first) == [f"standard-2010-03-01{ending}" for ending in ENDINGS]
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed")
    fill(march, out)
    for name in first:
        (out / name).unlink()
        assert [line for line in fill(march, out).stdout.splitlines() if "Wrote" in line] == [f"Wrote {out / name}"]
    assert contents(out) == first


def test_each_revision_gets_files_of_its_own_without_anyones_reasons(march, out):
    fill(march, out)
    first = contents(out)
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "SECRET")
    march.run("list", "reissue", "--reason", "SECRET")
    fill(march, out)
    both = contents(out)
    assert both.items() > first.items()
    assert sorted(both.keys() - first.keys()) == [f"standard-2010-03-01-r2{ending}" for ending in ENDINGS]
    assert both["standard-2010-03-01-r2.csv"] != both["standard-2010-03-01.csv"]
    assert not any(b"SECRET" in data for data in both.values())


def test_private_players_are_named_only_on_request(march, out, tmp_path):
    fill(march, out)
    fill(march, tmp_path / "staff", "--name-private")
    for folder, named in ((out, 0), (tmp_path / "staff", 5)):  # the sixth, XLSX, is compressed
        assert sum(b"Hushwell" in data for data in contents(folder).values()) == named


def test_a_file_that_fails_never_appears_holds_back_the_bulletin_and_is_retried(march, out, monkeypatch):
    rename = Path.replace

    def full_disk(self, target):
        if target.suffix == ".xlsx":
            raise OSError(28, "No space left on device")
        return rename(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        result = fill(march, out)
    assert result.exit_code == 1
    assert "no space left" in result.stderr
    assert sorted(Path(name).suffix for name in contents(out)) == [".csv", ".json", ".txt", ".xml"]
    assert fill(march, out).exit_code == 0
    assert len(contents(out)) == 6


def test_another_ledgers_files_are_neither_trusted_nor_overwritten(march, out, tmp_path):
    fill(march, out)
    theirs, other = contents(out), Office(tmp_path / "other").init()
    other.open_with("2010-01-01", {1: 1500})
    history = (out / "history.jsonl").read_bytes()
    result = fill(other, out)
    assert result.exit_code == 1
    assert "belongs to another ledger" in result.stderr
    assert contents(out) == theirs
    assert (out / "history.jsonl").read_bytes() == history


def test_only_old_scraps_of_a_killed_writer_are_swept_up(march, out):
    out.mkdir(parents=True)
    old, young, foreign = out / f".{'a' * 16}.tmp", out / f".{'b' * 16}.tmp", out / "notes.tmp"
    for path in (old, young, foreign):
        path.touch()
    for path in (old, foreign):
        os.utime(path, (0, 0))
    fill(march, out)
    assert [path.exists() for path in (old, young, foreign)] == [False, True, True]


@pytest.mark.parametrize("command", ["scheduler run", "scheduler run --once", "list publish --due"])
def test_a_wrong_folder_or_key_is_found_before_anything_is_published(march, out, command):
    march.run("scheduler", "enable")
    (march.folder / "not.key").write_text("hello")
    assert "as the output folder" in march.refused(*command.split(), "--out", f"{march.db}/lists")
    assert "not.key" in march.refused(*command.split(), "--out", out, "--key", march.folder / "not.key")


def test_a_folder_that_may_not_be_written_is_found_before_anything_is_published(march, out, monkeypatch):
    # Permission bits would not stop root, who often runs the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != out)
    assert "may not write there" in march.refused("list", "publish", "--due", "--out", out)
