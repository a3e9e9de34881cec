"""Who may do what: read-only files, PostgreSQL's roles, and passwords."""

import os
import re
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ledger.errors import StoreError
from ledger.store.database import Database
from tests.support.office import Office

MANUAL = Path(__file__).parents[2] / "docs" / "database.md"
READING = (["verify"], ["replay", "--until", "4"], ["log"], ["report"], ["checkpoint"])
NOBODY = 65534


@contextmanager
def without_roots_privileges():
    """Root may write to any file, whatever its mode."""
    account = os.geteuid()
    os.seteuid(account or NOBODY)
    try:
        yield
    finally:
        os.seteuid(account)


def test_an_audit_works_on_a_read_only_file_in_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        office = Office(folder).init()
        office.open_with("2009-07-01", {1: 2000})
        expected = [office.run("audit", *words).stdout for words in READING]
        office.run("player", "add", "--name", "Ash, A", "--dry-run")  # imports all that the other account cannot read
        Path(office.db).chmod(0o444)
        Path(folder).chmod(0o555)
        with without_roots_privileges():
            assert [office.run("audit", *words).stdout for words in READING] == expected
            assert "may not do that" in office.refused("player", "add", "--name", "Ash, A")
        Path(folder).chmod(0o700)


@pytest.fixture(scope="module")
def roles(postgres_server, tmp_path_factory):
    """An office for each role, set up with the manual's own statements."""
    before_init, after_init = re.findall(r"```sql\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for statement in filter(str.strip, before_init.split(";")):
        postgres_server.execute(statement)
    folder = tmp_path_factory.mktemp("roles")
    offices = {
        role: Office(folder / role, postgres_server.url("ratings", f"ledger_{role}"))
        for role in ("owner", "writer", "auditor")
    }
    offices["owner"].init()
    postgres_server.execute(f"SET ROLE ledger_owner; {after_init}", "ratings")
    offices["writer"].open_with("2009-07-01", {1: 2000, 2: 2000})
    return offices


def test_the_writer_can_run_the_ledger_but_not_touch_its_history(roles):
    writer = roles["writer"]
    writer.play("CUP", "2009-08-01", [(1, 2, 1)])
    assert writer.publish("2009-09-01")[1]["rating"] == 2008
    writer.run("db", "rebuild")
    assert "until `db compact` has run" in writer.run("player", "erase", 2, "--reason", "Asked").stderr
    assert "may compact" in writer.refused("db", "compact")
    assert "erasure-unfinished-on-server" in roles["auditor"].refusal("status", "--check")
    roles["owner"].run("db", "compact")
    assert roles["auditor"].read("status")["erasure_faults"] == []
    with closing(Database(writer.db)) as database:
        for statement in (
            "DELETE FROM events",
            "TRUNCATE events",
            "DROP TABLE events",
            "ALTER TABLE events DISABLE TRIGGER events_no_update",
            "UPDATE personal_text SET text = ''",
        ):
            with pytest.raises(StoreError, match=r"permission denied|must be owner"), database.writing() as connection:
                connection.exec_driver_sql(statement)


def test_the_auditor_can_check_and_copy_but_not_write(roles):
    auditor = roles["auditor"]
    for words in READING:
        assert auditor.run("audit", *words).stdout == roles["owner"].run("audit", *words).stdout
    auditor.run("audit", "export", auditor.folder / "log.jsonl")
    auditor.run("db", "backup", auditor.folder / "backup.db")
    assert "may not do that" in auditor.refused("player", "add", "--name", "Ash, A")


@pytest.mark.parametrize(
    "statement",
    [
        "ALTER TABLE events DISABLE TRIGGER events_no_update",
        "ALTER TABLE events ENABLE TRIGGER events_no_update",  # but no longer in replica mode
        "CREATE OR REPLACE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
    ],
)
def test_a_weakened_guard_on_postgresql_is_noticed(postgres_server, tmp_path, statement):
    office = Office(tmp_path, postgres_server.new_database()).init()
    with closing(Database(office.db)) as database, database.writing() as connection:
        connection.exec_driver_sql(statement)
        connection.commit()
    result = office.invoke("audit", "verify")
    assert (result.exit_code, "events_no_update was altered or switched off" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "target",
    [
        "postgresql://ada:sesame@/ratings?host={folder}",
        "postgresql://ada@club:sesame@/ratings?host={folder}",
        "postgresql://ada:open%40sesame@/ratings?host={folder}",
        "postgresql://ada@/ratings?host={folder}&password=open sesame",
        "postgresql://ada:open@sesame@/ratings?host={folder}",
        "postgresql://ada:open@sesame/x@/ratings?host={folder}",
        "postgresql://ada:sesame/ratings?host={folder}",
        "postgresql:/ada:sesame@/ratings?host={folder}",
        "mysql://ada:sesame@/ratings",
        "host={folder} password=sesame",
    ],
)
def test_a_password_is_never_printed(tmp_path, monkeypatch, target):
    """No server listens in the folder, so each of these fails."""
    monkeypatch.chdir(tmp_path)
    office = Office(tmp_path, target.format(folder=tmp_path))
    for words in (["audit", "verify"], ["init"]):
        result = office.invoke(*words)
        assert (result.exit_code, "sesame" in result.output) == (1, False), result.output
    assert list(tmp_path.iterdir()) == []
