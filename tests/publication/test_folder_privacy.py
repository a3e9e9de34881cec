"""The output folder follows who may be named. All players are invented."""

import shutil
import zipfile
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from ledger.overview.consequences import Ledger
from ledger.publication import folder
from scheduler.clock import Watch
from scheduler.rounds import Rounds
from tests.support.office import Office

SILE = "Fhearn"  # player 1, who leads every list
BULLETIN = "standard-2010-03-01-bulletin.txt"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "lists"


@pytest.fixture
def key(march, tmp_path):
    march.run("audit", "keygen", tmp_path / "first.key")
    return tmp_path / "first.key"


def fill(office, out, *options, status=0):
    result = office.invoke("list", "publish", "--due", "--on", "2010-03-05", "--out", out, *options)
    assert result.exit_code == status, result.output
    return result


def naming(out, name):
    """The files that hold the name, workbooks included."""

    def content(path):
        if path.suffix != ".xlsx":
            return path.read_bytes()
        with zipfile.ZipFile(path) as book:
            return b"".join(map(book.read, book.namelist()))

    return sorted(path.name for path in out.iterdir() if name.encode() in content(path))


@pytest.mark.parametrize(
    "change",
    ["player erase 1 --reason Request", "player amend 1 --private", "player merge 1 --into 2 --reason Same"],
)
def test_a_name_leaves_every_list_revision_and_bulletin(march, out, change):
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed")
    march.run("list", "reissue", "--reason", "Reversed")
    march.run("list", "publish", "--date", "2010-05-01")
    fill(march, out)
    assert len(naming(out, SILE)) == 3 * 6
    march.run(*change.split())
    fill(march, out)
    assert naming(out, SILE) == naming(out, "2500011") == []
    assert len(naming(out, "+Plus")) == 3 * 6
    march.run("audit", "verify", "--file", out / "standard-2010-03-01.csv", "--checkpoint", out / BULLETIN)


def test_a_name_returns_when_its_mark_is_lifted(march, out):
    fill(march, out)
    march.run("player", "amend", 2, "--public")
    fill(march, out)
    assert len(naming(out, "Hushwell")) == 6


def test_a_staff_folder_drops_the_erased_and_can_be_made_public(march, out):
    fill(march, out, "--name-private")
    march.run("player", "erase", 1, "--reason", "Request")
    fill(march, out, "--name-private")
    assert (len(naming(out, SILE)), len(naming(out, "Hushwell"))) == (0, 6)
    fill(march, out)
    assert naming(out, "Hushwell") == []


@pytest.mark.parametrize("later_key", ["first.key", "second.key", None])
def test_a_bulletin_keeps_its_signatures_whatever_key_the_later_run_has(march, out, key, later_key):
    fill(march, out, "--key", key)
    signed = (out / BULLETIN).read_text("utf-8")
    march.run("audit", "keygen", key.with_name("second.key"))
    march.run("player", "erase", 1, "--reason", "Request")
    fill(march, out, *(["--key", key.with_name(later_key)] if later_key else []))
    assert (out / BULLETIN).read_text("utf-8") == signed.replace("Ní Fhearnóg, Síle (1)", "Player 1") != signed
    verdict = march.read("audit", "verify", "--checkpoint", out / BULLETIN, "--public-key", f"{key}.pub")
    assert verdict["signatures_checked"]


def test_a_folder_without_an_index_is_mended_though_the_ledger_has_not_moved(march, out, tmp_path):
    """An earlier release left such folders."""
    fill(march, tmp_path / "old")
    march.run("player", "amend", 1, "--private")
    fill(march, out)
    (out / ".rating-ledger.json").unlink()
    for path in (tmp_path / "old").glob("standard-*"):
        shutil.copy(path, out)
    fill(march, out)
    assert naming(out, SILE) == []


def test_a_file_put_back_from_an_old_copy_is_written_again(march, out):
    fill(march, out)
    named = (out / "standard-2010-03-01.xml").read_bytes()
    march.run("player", "amend", 1, "--private")
    fill(march, out)
    (out / "standard-2010-03-01.xml").write_bytes(named)
    fill(march, out)
    assert naming(out, SILE) == []


def test_files_that_are_not_its_own_stay_and_hold_up_no_other(march, out):
    fill(march, out)
    march.run("list", "export", out / "for-the-press.csv")
    (out / "standard-2010-03-01.txt").write_text(f"My notes on {SILE}", "utf-8")
    march.run("player", "amend", 1, "--private")
    assert "standard-2010-03-01.txt is not a rating list" in fill(march, out, status=1).stderr
    assert naming(out, SILE) == ["for-the-press.csv", "standard-2010-03-01.txt"]


def test_an_annulment_removes_only_its_own_files(march, out):
    march.publish("2010-05-01")
    fill(march, out)
    (out / "standard-2010-05-01.txt").write_text("My notes")
    march.run("list", "annul", "--from", "2010-05-01", "--reason", "Too soon", "--out", out)
    assert [path.name for path in out.glob("*05-01*")] == ["standard-2010-05-01.txt"]


def test_no_list_is_read_while_nothing_changes_who_may_be_named(march, out, monkeypatch):
    fill(march, out)
    march.run("player", "add", "--id", 7, "--name", "Latecomer, Ia")
    march.run("player", "amend", 7, "--private")
    monkeypatch.setattr(folder, "outgoing_list", lambda *_, **__: pytest.fail("A list was read."))
    fill(march, out)


@pytest.mark.parametrize("change", ["player erase 1 --reason Request", "player amend 1 --private"])
def test_an_opening_list_that_was_exported_to_the_folder_drops_the_name(march, out, change):
    fill(march, out)
    for kind in ("csv", "xlsx"):
        march.run("list", "export", out / f"standard-2010-01-01.{kind}", "--date", "2010-01-01")
    (out / "standard-2010-01-01.txt").write_text("My notes")
    march.run(*change.split())
    fill(march, out)
    assert naming(out, SILE) == []
    assert naming(out, "+Plus")[:2] == ["standard-2010-01-01.csv", "standard-2010-01-01.xlsx"]
    assert (out / "standard-2010-01-01.txt").read_text() == "My notes"
    assert len(list(out.glob("*2010-01-01*"))) == 3


def test_the_file_from_which_an_opening_list_was_imported_is_reported_and_not_replaced(march, out):
    out.mkdir()
    source, office = out / "standard-2010-03-01.csv", Office(march.folder / "other").init("--on", "2010-03-01")
    march.run("list", "export", source)
    before = source.read_bytes()
    office.run("list", "import", source, "--date", "2010-03-01", "--on", "2010-03-01")
    fill(office, out)
    office.run("player", "amend", 1, "--private")
    assert "Move it out of the folder" in fill(office, out, status=1).stderr
    assert source.read_bytes() == before
    source.rename(march.folder / "kept.csv")
    fill(office, out)


@pytest.mark.parametrize("change", ["player erase 1 --reason Request", "player amend 1 --private"])
def test_the_scheduler_drops_a_name_while_automatic_publication_is_off(march, out, change):
    fill(march, out)
    march.run(*change.split())
    head = march.head()
    assert "Automatic publication is off" in march.refused("scheduler", "run", "--once", "--out", out)
    assert (naming(out, SILE), march.head()) == ([], head)


def test_the_scheduler_drops_a_name_while_the_clock_is_wrong(march, out):
    fill(march, out)
    march.run("scheduler", "enable")
    march.run("player", "amend", 1, "--private")
    head, watch = march.head(), Watch(march.now - timedelta(1000), lambda: 0)
    with Ledger(march.db, lambda: march.now) as ledger:
        assert not Rounds(ledger, ZoneInfo("UTC"), folder=folder.Folder(out), watch=watch).run()
    assert (naming(out, SILE), march.head()) == ([], head)
