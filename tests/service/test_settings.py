import json
import re
from datetime import time

import pytest
from click.testing import CliRunner

from cli.main import cli
from scheduler.settings import Backups, Fees, Mail, Settings, load_settings
from scheduler.values import SETTINGS_FILE
from tests.service.support import CHAIR, EMAIL, SITE, Federation

LEAST = f'name = "Union"\naddress = "{SITE}"\n'
MAIL = '[mail]\nhost = "localhost"\nsender = "a@example.org"\n'


def command(*words):
    return CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('name = "Union"', "address: it is missing."),
        (LEAST + "witness = []", "witness: there is no such setting. Allowed here: name, address, contact,"),
        (LEAST + 'witnesses = ["a@example.org", "a@b\\nBcc: c"]', "witnesses, item 2: write one e-mail address"),
        (LEAST + "port = 70000", "port: it should be less than or equal to 65535."),
        (LEAST + 'publish_at = "25:00"', "publish_at: '25:00' is not a time of day"),
        (LEAST + 'show_childrens_clubs = "no"', "show_childrens_clubs: write true or false"),
        (LEAST + 'mail = "smtp"', "mail: write it as a table"),
        (LEAST + 'database = ""', "database: write a path"),
        (LEAST + "[backups]\ndays = 0", "backups.days: it should be greater than or equal to 1."),
        (LEAST + '[backups]\nfolder = "lists/copies"', "backups.folder is inside the public folder"),
        (LEAST + "[fees]\nper_game = -0.5", "fees.per_game: write an amount such as 2 or 0.50."),
        (LEAST + "[fees]\nper_player = nan", "fees.per_player: write an amount"),
        (LEAST + "[fees]\nper_event = 1", "Allowed in this table: per_game, per_player, currency."),
        (LEAST + 'lists = "."', "is inside the public folder"),
        (LEAST + MAIL + 'security = "ssl"', "mail.security: it should be 'starttls', 'tls' or 'none'."),
        (LEAST + MAIL + 'pasword = "sesame"', "mail.pasword: there is no such setting. Allowed in this table: host,"),
        (LEAST + MAIL + 'password = ["sesame"]', "mail.password: it should be a valid string."),
        (LEAST + MAIL + "password = sesame", "is not valid TOML: Invalid value (at line 6"),
        (LEAST + MAIL + 'user = "ratings"', "mail.user needs a password"),
    ],
)
def test_a_wrong_setting_is_named_before_anything_starts(tmp_path, text, fault):
    (tmp_path / SETTINGS_FILE).write_text(text)
    refused = command("run", tmp_path)
    assert refused.exit_code == 1 and fault in refused.stderr and "sesame" not in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == [SETTINGS_FILE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_from_another_editor_is_read_and_the_password_may_come_from_outside(tmp_path, monkeypatch, encoding):
    text = LEAST + 'contact = "Éimear"\npublish_at = 06:30:00\n' + MAIL
    (tmp_path / SETTINGS_FILE).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    monkeypatch.setenv("RATING_LEDGER_MAIL_PASSWORD", "sesame")
    found = load_settings(tmp_path)
    assert (found.contact, found.publish_at) == ("Éimear", time(6, 30))
    assert found.mail.password.get_secret_value() == "sesame" and "sesame" not in repr(found)


def test_the_written_file_shows_every_setting_and_the_true_defaults(tmp_path):
    path = Federation(tmp_path).set_up().folder / SETTINGS_FILE
    defaults = load_settings(tmp_path)
    path.write_text(re.sub(r"(?m)^# (\w+ = |\[mail)", r"\1", path.read_text()))
    shown = load_settings(tmp_path)
    for table, model in [(shown, Settings), (shown.mail, Mail), (shown.backups, Backups), (shown.fees, Fees)]:
        assert table.model_fields_set == set(model.model_fields)
    examples = {"contact": True, "witnesses": True, "mail": True, "fees": {"currency"}}
    assert shown.model_dump(exclude=examples) == defaults.model_dump(exclude=examples)


@pytest.mark.parametrize("way", ["--folder", "--db", "variable", "working folder"])
def test_a_command_that_is_pointed_at_the_folder_needs_no_other_option(federation, monkeypatch, way):
    pointed = {"--folder": ["--folder", federation.folder], "--db": ["--db", federation.db]}.get(way, [])
    if way == "variable":
        monkeypatch.setenv("RATING_LEDGER_DB", str(federation.folder))
    elif way == "working folder":
        monkeypatch.chdir(federation.folder)

    def run(*words):
        return CliRunner().invoke(cli, [*map(str, pointed), *words], obj=lambda: federation.now).stdout

    invite = "account", "invite", EMAIL, "--name", CHAIR, "--role", "chairman", "--format", "json"
    assert json.loads(run(*invite))["link"].startswith(f"{SITE}/desk/")
    assert json.loads(run(*invite, "--address", "https://other.example"))["link"].startswith("https://other.example/")
    federation.at("2026-12-01T12:00")
    run("list", "publish", "--due")
    bulletin, key = federation.folder / "lists/standard-2026-12-01-bulletin.txt", federation.folder / "signing.key.pub"
    federation.run("audit", "verify", "--checkpoint", bulletin, "--public-key", key)


def test_childrens_clubs_follow_the_setting(federation):
    federation.run("player", "amend", 2, "--club", "Harbour", "--birth-year", 2016, "--reason", "A slip")
    for shown in (False, True):
        file = federation.folder / f"{shown}.csv"
        federation.configure(show_childrens_clubs=shown).run("player", "export", file, "--for", "spreadsheet")
        assert ("Harbour" in file.read_text()) == shown


def test_the_service_and_a_command_write_the_same_ids(federation):
    federation.run("player", "amend", 1, "--fide-id", 2599999, "--reason", "A new id")
    federation.configure(ids="fide").started().work("2026-12-01T00:00")
    federation.run("list", "export", exported := federation.folder / "list.xml")
    assert "2599999" in exported.read_text()
    assert exported.read_bytes() == (federation.folder / "lists/standard-2026-12-01.xml").read_bytes()


def test_the_rates_of_the_settings_are_the_default_for_fees(federation):
    federation.configure(fees={"per_game": 1.125, "per_player": 2, "currency": "EUR"})
    fees = "stats", "fees", "--since", "2026-01-01", "--until", "2026-12-31"
    assert "come to 5.125 EUR" in federation.run(*fees).stdout  # one game, and two players
    assert "come to 4.00 EUR" in federation.run(*fees, "--per-game", 0).stdout
