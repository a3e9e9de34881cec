"""What the store assumes of SQLite, of paths and of PostgreSQL's URLs."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

import pytest

from ledger.store import database
from tests.support.office import COMMAND, Office
from tests.support.programs import ROOT


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\share\a #1.db", "file:////nas/share/a%20%231.db?mode=rw"),
        (r"C:\Ratings\ledger.db", "file:///C:/Ratings/ledger.db?mode=rw"),
    ],
)
def test_a_windows_path_becomes_a_uri_without_a_host(path, uri):
    assert database.file_uri(PureWindowsPath(path), create=False) == uri


def test_sqlite_opens_a_uri_in_the_form_of_a_share(office):
    share = PureWindowsPath(f"/{Path(office.db).as_posix()}")
    with closing(sqlite3.connect(database.file_uri(share, create=False), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM events").fetchall() == [(2,)]


def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    office = Office(tmp_path)
    assert "has SQLite 3.31.1, and a ledger needs 3.32 or later" in office.invoke("init").stderr
    assert not Path(office.db).exists()


def test_compacting_writes_nothing_in_the_temporary_folder(office, tmp_path):
    with closing(sqlite3.connect(office.db)) as connection, connection:
        # SQLite would keep a small copy in memory in any case.
        connection.execute("CREATE TABLE ballast AS SELECT zeroblob(10000000)")
    (temporary := tmp_path / "temporary").mkdir()
    os.utime(temporary, (0, 0))
    environment = os.environ | {"SQLITE_TMPDIR": str(temporary)}
    subprocess.run([*COMMAND, "--db", office.db, "db", "compact"], cwd=ROOT, env=environment, check=True)
    assert temporary.stat().st_mtime == 0


@pytest.mark.parametrize("hosts", ["{server}:{port}", "{nobody}:{port},{server}:{port}"])
def test_a_url_may_name_a_socket_and_several_hosts(postgres_server, tmp_path, hosts):
    from psycopg.conninfo import conninfo_to_dict

    own = conninfo_to_dict(Office(tmp_path, postgres_server.new_database()).init().db)
    folders = {"server": quote(own["host"], safe=""), "nobody": quote(str(tmp_path), safe="")}
    url = f"postgresql://{own['user']}@{hosts.format(**folders, port=own.get('port', 5432))}/{own['dbname']}"
    assert Office(tmp_path, url).read("status")["events"] == 2
