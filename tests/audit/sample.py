"""A small ledger with a bit of everything, and the means to meddle with one. All players are invented."""

import re
import shutil
import sqlite3
from contextlib import closing, contextmanager

from ledger.store import guards
from ledger.store.chain import BEFORE_THE_FIRST, StoredEvent, event_hash
from tests.support.office import Office

PLAYERS = {
    1: {"name": "Quillfeather, Zéphyrine", "rating": 2000},
    2: {"name": "Marrowby, Tobias", "rating": 2000},
    3: {"name": "Oxlade, Perpetua", "rating": 1800},
}
# The events: 1 opened, 2 rules, 3 players, 4 opening list, 5 registration, 6 report, 7 list, 8 correction, 9 list.
EVENTS = 9


def build(office):
    """Equal ratings expect 0.5, so with K 15 the win is worth 7.5: 2008 on the September list."""
    office.open_with("2009-07-01", PLAYERS, "--on", "2009-07-01")
    office.play("CUP", "2009-08-01", [(1, 2, 1)])
    office.run("list", "publish", "--date", "2009-09-01", "--on", "2009-09-01")
    office.run("results", "correct", "CUP", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2009-09-10")
    office.run("list", "publish", "--date", "2009-11-01", "--on", "2009-11-01")
    return office


def copy_of(office, folder):
    copy = Office(folder / "copy")
    shutil.copytree(office.folder, copy.folder, dirs_exist_ok=True)
    copy._files = iter(range(100, 1000))
    return copy


@contextmanager
def unguarded(path):
    """As the file's owner could: the guards are dropped, and put back afterwards so that they give nothing away."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("BEGIN")
        for name in guards.SQLITE_TRIGGERS:
            connection.execute(f"DROP TRIGGER {name}")
        yield connection
        for statement in guards.SQLITE_TRIGGERS.values():
            connection.execute(statement)
        connection.execute("COMMIT")


def meddle(office, *statements, rehash=False):
    with unguarded(office.db) as connection:
        for statement in statements:
            assert connection.execute(statement).rowcount, f"changed nothing: {statement}"
        previous = BEFORE_THE_FIRST
        for row in connection.execute("SELECT * FROM events ORDER BY seq").fetchall() if rehash else ():
            previous = event_hash(previous, StoredEvent(*row))
            connection.execute("UPDATE events SET hash = ? WHERE seq = ?", (previous, row[0]))


def failing(office, *words):
    """The problems of a check that must exit 1, as the reader sees them."""
    result = office.invoke(*words)
    assert result.exit_code == 1, result.output
    return result.stdout


def hashes(office):
    return [line["hash"] for line in office.read("audit", "log")["events"]]


def edited(path, pattern, replacement, name="edited"):
    text, changes = re.subn(pattern, replacement, path.read_bytes().decode(), count=1)
    assert changes
    copy = path.with_name(name + path.suffix)
    copy.write_bytes(text.encode())
    return copy
