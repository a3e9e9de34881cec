"""Who can read what the program writes, under the usual umask."""

import os
import stat
from pathlib import Path

import pytest

from ledger.overview.consequences import Ledger
from ledger.store import creation
from tests.support.office import Office
from tests.support.programs import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.mark.parametrize("empty_file_first", [False, True])
def test_a_new_ledger_is_private_before_anything_is_in_it(tmp_path, monkeypatch, empty_file_first):
    office, seen, migrate = Office(tmp_path), [], creation.migrate.migrate
    if empty_file_first:
        Path(office.db).touch()

    def watched(connection):
        seen.append(mode(office.db))
        migrate(connection)

    monkeypatch.setattr(creation.migrate, "migrate", watched)
    office.init()
    assert [*seen, mode(office.db)] == [0o600, 0o600]


def test_a_journal_is_private(office):
    with Ledger(office.db) as ledger, ledger.database.writing() as connection:
        connection.exec_driver_sql("PRAGMA user_version = 1")
        assert mode(f"{office.db}-journal") == 0o600


@pytest.mark.parametrize("copying", ["db backup", "audit export"])
def test_a_copy_and_what_is_restored_from_it_are_private(march, copying):
    copy, restored = march.folder / "copy", Office(march.folder / "restored")
    march.run(*copying.split(), copy)
    restored.run("db", "restore", copy)
    assert (mode(copy), mode(restored.db)) == (0o600, 0o600)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("list export --kind csv", 0o644),
        ("list export --kind txt --combined", 0o644),
        ("list export --kind bulletin", 0o644),
        ("audit history", 0o644),
        ("rules export", 0o644),
        ("stats year 2010 --out", 0o644),
        ("list export --kind csv --name-private", 0o600),
        ("list export --kind txt --combined --name-private", 0o600),
        ("list export --kind bulletin --name-private", 0o600),
        ("results export A", 0o600),
        ("audit report --out", 0o600),
        ("player certificate 1", 0o600),
        ("audit keygen", 0o600),
    ],
)
def test_only_what_is_meant_for_the_public_can_be_read_by_others(march, command, expected):
    march.run(*command.split(), march.folder / "written")
    assert mode(march.folder / "written") == expected


def test_replies_and_the_map_are_private(march):
    march.register("SPRING", "2009-05-08", end="2009-05-10")
    march.invoke("results", "intake", ROOT / "examples" / "spring-open.trf", "--out", march.folder / "replies")
    modes = {path.name: mode(path) for path in (march.folder / "replies").iterdir()}
    assert modes == {"players.csv": 0o600, "spring-open.trf.reply.txt": 0o600}


def test_a_folders_lists_are_private_only_while_it_names_private_players(march):
    out = march.folder / "lists"
    for options, expected in [([], 0o644), (["--name-private"], 0o600), ([], 0o644)]:
        march.run("list", "publish", "--due", "--on", "2010-03-05", "--out", out, *options)
        assert [mode(path) for path in out.glob("standard-*")] == [expected] * 6
        assert mode(out / "history.jsonl") == mode(out / "checker.pyz") == 0o644


@pytest.mark.parametrize(
    ("before", "own_group", "after"),
    [(0o644, True, 0o600), (0o664, True, 0o600), (0o664, False, 0o660), (0o640, True, 0o640), (0o600, True, 0o600)],
)
def test_an_upgrade_closes_a_ledger_to_all_but_a_chosen_group(march, monkeypatch, before, own_group, after):
    ledger = Path(march.db)
    ledger.chmod(before)
    monkeypatch.setattr(os, "getegid", lambda: ledger.stat().st_gid + (not own_group))
    warned = "was open to every account" in march.run("db", "upgrade").stderr
    assert (mode(ledger), warned) == (after, before != after)
