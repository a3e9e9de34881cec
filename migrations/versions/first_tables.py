"""The log with its guards, personal text, and the caches.

A later migration that rebuilds `events` on SQLite drops the triggers without a word, and must create them again.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "ledger_0001"
down_revision = None

REFUSAL = "events are append-only"
NEXT_NUMBER = "(SELECT coalesce(max(seq), 0) + 1 FROM events)"

SQLITE_GUARDS = (
    f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
    f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
    # INSERT OR REPLACE passes the two above. `seq` is the only unique key, so this one stops it.
    f"CREATE TRIGGER events_in_order BEFORE INSERT ON events WHEN NEW.seq IS NOT {NEXT_NUMBER} "
    f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
)
POSTGRESQL_GUARDS = (
    f"CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '{REFUSAL}'; END $$",
    "CREATE FUNCTION events_check_order() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
    f"IF NEW.seq <> {NEXT_NUMBER} THEN RAISE '{REFUSAL}'; END IF; RETURN NEW; END $$",
    "CREATE TRIGGER events_no_update BEFORE UPDATE ON events EXECUTE FUNCTION events_refuse()",
    "CREATE TRIGGER events_no_delete BEFORE DELETE OR TRUNCATE ON events EXECUTE FUNCTION events_refuse()",
    "CREATE TRIGGER events_in_order BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION events_check_order()",
    # Otherwise a superuser's replica mode skips them.
    "ALTER TABLE events ENABLE ALWAYS TRIGGER events_no_update, ENABLE ALWAYS TRIGGER events_no_delete, "
    "ENABLE ALWAYS TRIGGER events_in_order",
)


def key(name: str, type_: Any) -> Column[Any]:
    return Column(name, type_, primary_key=True, autoincrement=False)


def required(name: str, type_: Any = Text) -> Column[Any]:
    return Column(name, type_, nullable=False)


def upgrade() -> None:
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    bytewise = Text() if on_sqlite else Text(collation="C")
    op.create_table(
        "events",
        key("seq", Integer if on_sqlite else BigInteger),
        required("last_seq", BigInteger),
        required("type"),
        required("version", Integer),
        *map(required, ("dated_on", "recorded_at", "acted_by", "account", "hash", "body")),
    )
    for statement in SQLITE_GUARDS if on_sqlite else POSTGRESQL_GUARDS:
        op.execute(statement)

    tables = {
        "personal_text": (key("digest", bytewise), required("seq", BigInteger), required("salt"), required("text")),
        "records": (key("kind", bytewise), key("key", bytewise), required("value")),
        "layers": (
            key("kind", bytewise),
            key("seq", BigInteger),
            key("list_date", bytewise),
            key("player", BigInteger),
            required("value"),
        ),
        "rosters": (key("player", BigInteger), key("code", bytewise)),
        "name_words": (key("word", bytewise), key("player", BigInteger)),
    }
    for name, columns in tables.items():
        op.create_table(name, *columns, sqlite_with_rowid=False)
    op.create_index("name_words_by_player", "name_words", ["player"])
