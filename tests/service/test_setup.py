import os
import pty
import shlex
import shutil
import stat
import subprocess

import pytest
from click.testing import CliRunner

from cli.main import cli
from ledger import formats
from scheduler.settings import load_settings
from tests.service.support import ABOUT, CHAIR, EMAIL, PLAYERS, SITE, Federation
from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT, missing


def setup(*words):
    return CliRunner().invoke(cli, ["setup", *map(str, words)], catch_exceptions=False)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_new_folder_is_private_has_todays_rules_and_ends_with_the_link(tmp_path):
    folder = tmp_path / "new" / "ratings"
    said = setup(folder, *ABOUT).stdout
    assert said.split()[-1].startswith(f"{SITE}/desk/invitation/")
    others_may_read = {
        path.name: bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)) for path in folder.iterdir()
    }
    assert others_may_read == {
        **dict.fromkeys(["ledger.db", "signing.key", "rating-ledger.toml", "backups"], False),
        **dict.fromkeys(["signing.key.pub", "rating-ledger.service", "Caddyfile"], True),
    }
    office = Office(folder)
    assert office.read("status")["rulebook"] == "fide"
    assert [(one["name"], one["role"]) for one in office.read("account", "list")["accounts"]] == [(CHAIR, "chairman")]


def test_the_next_steps_work_as_printed(tmp_path, monkeypatch):
    said = setup(tmp_path / "our ratings", *ABOUT).stdout
    monkeypatch.delenv("RATING_LEDGER_BY")
    filled = {"FILE": str(Office(tmp_path).list_file(PLAYERS)), "DATE": "2025-11-01"}
    steps = [shlex.split(line)[1:] for line in said.splitlines() if line.strip().startswith("rating-ledger ")]
    assert len(steps) == 2
    assert said.index("Start the service") < said.index("list import") < said.index("scheduler enable")
    for words in steps:
        assert CliRunner().invoke(cli, [filled.get(word, word) for word in words]).exit_code == 0
    assert Office(tmp_path / "our ratings").read("status")["scheduler_enabled"]


def test_a_terminal_is_asked_for_what_is_missing_and_again_after_a_wrong_answer(tmp_path):
    ours, theirs = pty.openpty()
    answers = ["Union", "ratings.example", SITE, "", "fied", "national", "dublin", "Europe/Dublin", CHAIR, "x", EMAIL]
    os.write(ours, "".join(f"{answer}\n" for answer in answers).encode())
    done = subprocess.run([*COMMAND, "setup", tmp_path], cwd=ROOT, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE)
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, shown.count("Error:")) == (0, 4), shown
    assert [book for book in formats.SHIPPED if f"\n  {book} " not in shown] == []
    status = Office(tmp_path).read("status")
    assert (status["rulebook"], status["timezone"]) == ("national", "Europe/Dublin")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (ABOUT[:-2], "Give --email"),
        ([*ABOUT, "--email", "nobody"], "not an email address"),
        ([*ABOUT, "--address", "http://ratings.example"], "Only this machine"),
        ([*ABOUT, "--address", "https://ratings.example:99999"], "write it as"),
        ([*ABOUT, "--timezone", "Dublin"], "not a time zone"),
        ([*ABOUT, "--rulebook", "fied"], "neither a file nor a shipped rule book"),
        ([*ABOUT, "--chairman", "scheduler"], "scheduler"),
        ([*ABOUT, "--contact", "two\nlines"], "one line"),
        ([*ABOUT, "--from", __file__], "neither a backup nor an export"),
        ([*ABOUT, "--key", __file__], "not an Ed25519 private key"),
    ],
)
def test_a_refusal_leaves_no_folder(tmp_path, options, cause):
    refused = setup(tmp_path / "ratings", *options)
    assert refused.exit_code and cause in refused.stderr
    assert contents(tmp_path) == {}


def test_a_dry_run_leaves_no_folder(tmp_path):
    assert "Started a ledger" in setup(tmp_path / "ratings", *ABOUT, "--dry-run").stdout
    assert contents(tmp_path) == {}


def test_nothing_is_overwritten(federation, tmp_path):
    before = contents(tmp_path)
    assert "set up already" in setup(federation.folder, *ABOUT).stderr
    assert contents(tmp_path) == before
    old = Office(tmp_path / "old").init()
    for options, cause in [(["--from", federation.db], "already exists"), (["--rulebook", "fide"], "keeps them")]:
        before = contents(tmp_path)
        assert cause in setup(old.folder, *ABOUT, *options).stderr
        assert contents(tmp_path) == before
    (old.folder / "Caddyfile").write_text("mine")
    assert "left untouched" in setup(old.folder, *ABOUT).stderr
    assert (old.folder / "Caddyfile").read_text() == "mine"


def test_a_ledger_and_a_key_in_the_folder_are_adopted(demo, monkeypatch):
    monkeypatch.delenv("RATING_LEDGER_BY")
    demo.run("audit", "keygen", demo.folder / "signing.key")
    kept = demo.folder / "kept.txt"
    kept.write_text(demo.run("audit", "checkpoint", "--key", demo.folder / "signing.key").stdout)
    assert "Adopted the ledger" in demo.run("setup", demo.folder, *ABOUT, "--chairman", "Chair").stdout
    demo.run("audit", "verify", "--checkpoint", kept, "--public-key", demo.folder / "signing.key.pub")


def test_the_database_may_be_elsewhere_and_is_made_or_adopted(tmp_path, new_target):
    database = new_target()
    first = Federation(tmp_path / "first", database).set_up()
    again = Federation(tmp_path / "again", database)
    assert "Adopted the ledger" in again.run("setup", again.folder, *ABOUT).stdout
    assert [load_settings(one.folder).database for one in (first, again)] == [database, database]
    assert not (first.folder / "ledger.db").exists()


@pytest.mark.parametrize("name", ["ratings", 'our 100% "own" $HOME \\ échecs'])
def test_systemd_accepts_the_unit(tmp_path, name):
    systemd = shutil.which("systemd-analyze") or missing("systemd-analyze (Debian's package `systemd`)")
    assert setup(tmp_path / name, *ABOUT, "--name", 'The "Invented" \\ Union').exit_code == 0
    assert load_settings(tmp_path / name).name == 'The "Invented" \\ Union'
    unit = shutil.copy(tmp_path / name / "rating-ledger.service", tmp_path)
    checked = subprocess.run([systemd, "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")


def test_it_names_the_working_folder_in_full(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert f" in {tmp_path.resolve()}.\n" in setup(".", *ABOUT).stdout
