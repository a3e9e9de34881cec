"""What the store promises, alike on SQLite and PostgreSQL. All players are invented."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import pytest
from sqlalchemy import inspect

from ledger.audit.verifying import verify
from ledger.errors import Refusal, StoreError
from ledger.overview.consequences import Ledger
from ledger.players import register
from ledger.store import guards, log, migrate, schema
from ledger.store.database import Database
from tests.support.office import Office

NOON = datetime(2026, 12, 1, 12, 30, 15, 250, tzinfo=UTC)
COPY_OF_FIRST = (
    "last_seq, type, version, dated_on, recorded_at, acted_by, account, hash, body FROM events WHERE seq = 1"
)


@pytest.fixture
def ledger(new_target):
    with Ledger.create(new_target(), timezone="Pacific/Auckland", clock=lambda: NOON) as made:
        yield made


def adding(*names, then=None):
    def decide(action):
        for name in names:
            yield from register.add(action, name)
        if then:
            raise then

    return decide


def rows(ledger):
    return list(log.stored_events(ledger.database, 10**6))


def execute(database, *statements):
    with database.writing() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        connection.commit()


def contents(database):
    with database.reading() as connection:
        names = sorted(migrate.table_names(connection))
        return {name: sorted(map(tuple, connection.exec_driver_sql(f"SELECT * FROM {name}"))) for name in names}


def test_events_are_numbered_without_gaps_and_know_the_end_of_their_transaction(ledger):
    ledger.write(adding("Ash, A", "Birch, B"))
    with pytest.raises(Refusal):
        ledger.write(adding("Cedar, C", then=Refusal("No")))
    ledger.write(adding("Elm, E"), dry_run=True)
    ledger.write(adding("Fir, F"))
    assert [(row.seq, row.last_seq) for row in rows(ledger)] == [(1, 2), (2, 2), (3, 4), (4, 4), (5, 5)]


def test_the_hash_is_of_the_stored_bytes_as_the_manual_lays_them_out(ledger):
    ledger.write(adding("Åberg, Žofie"), by="Ó Sé 王")
    previous = "0" * 64
    for row in rows(ledger):
        fields = [str(field).encode() for field in ("rating-ledger event 1", previous, *row[:8], row.body)]
        previous = sha256(b"".join(len(field).to_bytes(8, "big") + field for field in fields)).hexdigest()
        assert row.hash == previous
    assert (row.acted_by, "berg" in row.body) == ("Ó Sé 王", False)


def test_an_event_has_a_date_that_staff_give_and_a_time_that_they_cannot(ledger):
    ledger.write(adding("Ash, A"), on=date(2009, 7, 1))
    ledger.write(adding("Birch, B"))
    times = [(row.dated_on, row.recorded_at) for row in rows(ledger)[2:]]
    # In Auckland it is already the next day.
    assert times == [("2009-07-01", "2026-12-01T12:30:15.000250Z"), ("2026-12-02", "2026-12-01T12:30:15.000250Z")]
    with pytest.raises(Refusal, match="future"):
        ledger.write(adding("Cedar, C"), on=date(2026, 12, 3))


def test_the_guards_refuse_everything_but_the_next_event(ledger):
    update = "ON CONFLICT (seq) DO UPDATE SET body = ''"
    common = [
        ["UPDATE events SET body = '' WHERE seq = 2"],
        ["DELETE FROM events WHERE seq = 2"],
        ["DELETE FROM events"],
        [f"INSERT INTO events SELECT 2, {COPY_OF_FIRST} {update}"],
        [f"INSERT INTO events SELECT 4, {COPY_OF_FIRST}"],
        [f"INSERT INTO events SELECT 0, {COPY_OF_FIRST}"],
    ]
    sqlite = [[f"INSERT OR REPLACE INTO events SELECT 2, {COPY_OF_FIRST}"]]
    postgresql = [["TRUNCATE events"], ["SET LOCAL session_replication_role = replica", "DELETE FROM events"]]
    before = rows(ledger)
    for statements in common + (sqlite if ledger.database.on_sqlite else postgresql):
        with pytest.raises(StoreError, match="append-only"):
            execute(ledger.database, *statements)
    assert rows(ledger) == before
    execute(ledger.database, f"INSERT INTO events SELECT 3, {COPY_OF_FIRST}")


def test_a_command_is_stored_whole_or_not_at_all(ledger, monkeypatch):
    before = contents(ledger.database)
    with pytest.raises(KeyboardInterrupt):
        ledger.write(adding("Ash, A", "Birch, B", then=KeyboardInterrupt()))
    # The very last statement fails, after the events, texts and index are in.
    monkeypatch.setattr("ledger.store.cache._UPSERT", "ON CONFLICT nonsense")
    with pytest.raises(StoreError, match="Nothing was written"):
        ledger.write(adding("Ash, A", "Birch, B"))
    assert contents(ledger.database) == before


def test_concurrent_writers_never_interleave(ledger):
    def write(writer):
        for turn in range(3):
            ledger.write(adding(*(f"W{writer}t{turn}n{n}" for n in range(3))), by=f"{writer}/{turn}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    stored = rows(ledger)[2:]
    assert [row.seq for row in stored] == list(range(3, 39))
    assert [len(list(run)) for _, run in groupby(stored, lambda row: (row.acted_by, row.last_seq))] == [3] * 12
    with ledger.reading() as view:
        assert len(view.state.players.all()) == 36  # each writer saw the ids taken before it
    assert verify(ledger.database).problems == []


def test_a_reader_sees_nothing_uncommitted_and_cannot_write(ledger):
    def decide(action):
        yield from register.add(action, "Ash, A")
        assert contents(ledger.database)["personal_text"] == []

    ledger.write(decide)
    with pytest.raises(StoreError, match=r"read.?only"), ledger.database.reading() as connection:
        connection.exec_driver_sql("DELETE FROM records")


def test_the_migrations_make_the_tables_of_the_schema(ledger):
    with ledger.database.reading() as connection:
        made = inspect(connection)
        assert set(made.get_table_names()) == {*schema.metadata.tables, "alembic_version"}
        for name, table in schema.metadata.tables.items():
            columns = [(c["name"], c["type"].python_type, c["nullable"]) for c in made.get_columns(name)]
            assert columns == [(c.name, c.type.python_type, False) for c in table.columns]
            assert made.get_pk_constraint(name)["constrained_columns"] == [c.name for c in table.primary_key]
        assert migrate.revision(connection, "it") == schema.REVISION
        assert guards.faults(connection) == []


def every_way_in(office):
    folder = office.folder
    commands = (
        *(["status"], ["player", "add", "--name", "Ash, A"], ["db", "upgrade"], ["db", "rebuild"], ["db", "compact"]),
        *(["db", "backup", folder / "copy"], ["audit", "export", folder / "copy"]),
        *(["audit", name] for name in ("verify", "replay", "log", "report", "checkpoint")),
    )
    results = [office.invoke(*words) for words in commands]
    assert [result.exit_code for result in results] == [1] * len(commands)
    assert not list(folder.glob("copy*"))
    return [result.stderr for result in results]


def test_a_missing_ledger_is_not_created(new_target, tmp_path):
    office = Office(tmp_path, new_target())
    assert all("There is no ledger" in said and "`init`" in said for said in every_way_in(office))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("table", ["orders (id integer)", "alembic_version (version_num text)"])
def test_another_programs_database_is_left_untouched(new_target, tmp_path, table):
    office = Office(tmp_path, new_target())
    with closing(Database(office.db, create=True)) as database:
        execute(database, f"CREATE TABLE {table}")
        assert all("not a ledger" in said for said in every_way_in(office))
        assert contents(database) == {table.split()[0]: []}


def test_a_file_that_is_no_database_is_left_untouched(tmp_path):
    office = Office(tmp_path)
    Path(office.db).write_text("id,name\n" * 100)
    assert all("not a SQLite database" in said for said in every_way_in(office))
    assert office.invoke("init").exit_code == 1
    assert Path(office.db).read_text() == "id,name\n" * 100


def test_a_ledger_from_a_newer_release_is_left_untouched(either):
    with closing(Database(either.db)) as database:
        execute(database, "UPDATE alembic_version SET version_num = 'ledger_9999'")
        before = contents(database)
        assert all("newer release" in said for said in every_way_in(either))
        assert contents(database) == before
