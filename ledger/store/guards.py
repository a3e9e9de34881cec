"""The triggers that keep `events` append-only, and a check that a database still has them as they were made.

The first migration creates these. Changing one takes a migration of its own.
"""

from sqlalchemy import Connection

REFUSAL = "events are append-only"
_NEXT_NUMBER = "(SELECT coalesce(max(seq), 0) + 1 FROM events)"
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"

SQLITE_TRIGGERS = {
    "events_no_update": f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_ABORT}",
    "events_no_delete": f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_ABORT}",
    # INSERT OR REPLACE passes the two above. `seq` is the only unique key, so this one stops it.
    "events_in_order": (
        f"CREATE TRIGGER events_in_order BEFORE INSERT ON events WHEN NEW.seq IS NOT {_NEXT_NUMBER} {_ABORT}"
    ),
}

_FUNCTIONS = {
    "events_refuse": f" BEGIN RAISE '{REFUSAL}'; END ",
    "events_check_order": f" BEGIN IF NEW.seq <> {_NEXT_NUMBER} THEN RAISE '{REFUSAL}'; END IF; RETURN NEW; END ",
}
# When each fires, the same as the bits of `pg_trigger.tgtype`, and its function.
_POSTGRESQL_TRIGGERS = {
    "events_no_update": ("BEFORE UPDATE ON events", 2 + 16, "events_refuse"),
    "events_no_delete": ("BEFORE DELETE OR TRUNCATE ON events", 2 + 8 + 32, "events_refuse"),
    "events_in_order": ("BEFORE INSERT ON events FOR EACH ROW", 2 + 4 + 1, "events_check_order"),
}
_POSTGRESQL_QUERY = """
    SELECT tgname, tgtype, prosrc, tgenabled = 'A' AND tgqual IS NULL AND tgattr = ''::int2vector
    FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE tgrelid = 'events'::regclass AND NOT tgisinternal
"""


def statements(dialect: str) -> list[str]:
    """What creates the guards."""
    if dialect == "sqlite":
        return list(SQLITE_TRIGGERS.values())
    made = [f"CREATE FUNCTION {f}() RETURNS trigger LANGUAGE plpgsql AS $${body}$$" for f, body in _FUNCTIONS.items()]
    for name, (when, _, function) in _POSTGRESQL_TRIGGERS.items():
        made.append(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {function}()")
        made.append(f"ALTER TABLE events ENABLE ALWAYS TRIGGER {name}")  # or a superuser's replica mode skips it
    return made


def faults(connection: Connection) -> list[str]:
    """Read from the catalogue, since an auditor may not be allowed to try a write."""
    expected: dict[str, object]
    if connection.dialect.name == "sqlite":
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND lower(tbl_name) = 'events'"
        expected = {name: (sql,) for name, sql in SQLITE_TRIGGERS.items()}
    else:
        query = _POSTGRESQL_QUERY
        expected = {name: (bits, _FUNCTIONS[f], True) for name, (_, bits, f) in _POSTGRESQL_TRIGGERS.items()}
    found = {row[0]: tuple(row[1:]) for row in connection.exec_driver_sql(query)}
    return [
        *(f"The guard {name} is missing from the table of the log." for name in expected if name not in found),
        *(f"The guard {n} was altered or switched off." for n in expected if found.get(n, expected[n]) != expected[n]),
        *(f"The table of the log has a trigger {name!r}, which is not ours." for name in found if name not in expected),
    ]
