"""The tests play the next release, by adding a migration to this one's."""

import shutil
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest

from ledger.store import migrate, schema
from ledger.store.database import Database

MIGRATION = """
from alembic import op
revision, down_revision = "ledger_9000", "{current}"
def upgrade():
    op.execute("CREATE TABLE added (id integer)")
    op.execute("{last_step}")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last_step="SELECT 1"):
        folder = shutil.copytree(str(files("migrations")), tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(MIGRATION.format(current=schema.REVISION, last_step=last_step))
        monkeypatch.setattr(migrate, "files", lambda package: folder)
        for module in (migrate, schema):
            monkeypatch.setattr(module, "REVISION", "ledger_9000")

    return install


def tables(target):
    with closing(Database(target)) as database, database.reading() as connection:
        return migrate.table_names(connection)


def test_an_older_ledger_is_sent_to_upgrade_which_keeps_its_history(either, next_release):
    either.open_with("2009-07-01", {1: 2000})
    before = either.read("audit", "verify")
    next_release()
    for words in (["status"], ["audit", "verify"], ["player", "add", "--name", "Ash, A"]):
        assert "older release. Run `db upgrade`" in either.refused(*words)
    either.run("db", "upgrade")
    assert "added" in tables(either.db)
    assert either.read("audit", "verify") == before
    assert "already up to date" in either.run("db", "upgrade").stdout


def test_a_sqlite_file_is_backed_up_first_and_no_earlier_copy_is_lost(office, next_release):
    earlier = Path(f"{office.db}.before-upgrade-1")
    earlier.write_text("kept")
    before = tables(office.db)
    next_release()
    assert "ledger.db.before-upgrade-2" in office.run("db", "upgrade").stdout
    assert (tables(f"{office.db}.before-upgrade-2"), earlier.read_text()) == (before, "kept")


def test_an_upgrade_that_fails_changes_nothing(either, next_release):
    next_release(last_step="SELECT nonsense")
    assert "Nothing was written" in either.refused("db", "upgrade")
    assert "added" not in tables(either.db)


def test_a_new_shape_of_the_caches_is_also_an_upgrade(office, monkeypatch):
    monkeypatch.setattr("ledger.projections.state.state.VERSION", 9000)
    assert "`db upgrade`" in office.refused("status")
    office.run("db", "upgrade")
    assert office.read("audit", "verify")["ok"]
