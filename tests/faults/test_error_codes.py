"""A database's errors are told apart by their codes, whatever their words."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.office import Office

ADD = ["player", "add", "--name", "Invented, One"]


@pytest.mark.parametrize(
    ("code", "words", "advice"),
    [
        ("insufficient_privilege", "keine Berechtigung", "This account may not do that"),
        ("lock_not_available", "Zeit abgelaufen", "is busy"),
        ("undefined_table", "Tabelle fehlt", "It is damaged"),
        ("raise_exception", "permission denied by a lock timeout", "failed: permission denied"),
    ],
)
def test_postgresql_in_any_language(tmp_path, postgres_server, code, words, advice):
    import psycopg

    office = Office(tmp_path, postgres_server.new_database()).init()
    with psycopg.connect(office.db) as connection:
        body = f"BEGIN RAISE '{words}' USING ERRCODE = '{code}'; END"
        connection.execute(f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $${body}$$")
        connection.execute("CREATE TRIGGER fail BEFORE INSERT ON events EXECUTE FUNCTION fail()")
    assert advice in office.refused(*ADD)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("DROP TABLE records", "It is damaged"),
        (
            "CREATE TRIGGER fail BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'database is locked'); END",
            "failed: database is locked",
        ),
    ],
)
def test_sqlite(office, statement, advice):
    with closing(sqlite3.connect(office.db)) as connection:
        connection.execute(statement)
    assert advice in office.refused(*ADD)
