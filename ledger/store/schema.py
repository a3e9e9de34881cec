"""The tables, as the latest migration leaves them."""

from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, Text

REVISION = "ledger_0001"
REVISION_PREFIX = "ledger_"

metadata = MetaData()

# The only truth. Every column but `hash` is covered by it, as stored.
events = Table(
    "events",
    metadata,
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("last_seq", BigInteger),  # of its transaction
    Column("type", Text),
    Column("version", Integer),
    Column("dated_on", Text),
    Column("recorded_at", Text),
    Column("acted_by", Text),
    Column("account", Text),
    Column("hash", Text),
    Column("body", Text),
)

# Names and reasons, which can be erased. Events hold the digests.
personal_text = Table(
    "personal_text",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("seq", BigInteger),  # the event that first refers to it
    Column("salt", Text),
    Column("text", Text),
)

# The rest are caches, which `db rebuild` makes again.
records = Table(
    "records",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text),
)
layers = Table(
    "layers",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("list_date", Text, primary_key=True),
    Column("player", BigInteger, primary_key=True),
    Column("value", Text),
)
rosters = Table(
    "rosters",
    metadata,
    Column("player", BigInteger, primary_key=True),
    Column("code", Text, primary_key=True),
)
name_words = Table(
    "name_words",
    metadata,
    Column("word", Text, primary_key=True),
    Column("player", BigInteger, primary_key=True),
)
CACHES = (records, layers, rosters, name_words)
