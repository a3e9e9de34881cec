"""The log with its guards, personal text, and the caches.

A later migration that rebuilds `events` on SQLite drops the triggers without a word, and must create them again.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

from ledger.store import guards

revision = "ledger_0001"
down_revision = None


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
    for statement in guards.statements(op.get_bind().dialect.name):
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
