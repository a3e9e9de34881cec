"""The tables, as the latest migration leaves them."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, MetaData, Table, Text

REVISION = "ledger_0002"
# These differ only in the desk's tables, so the log of one can be read, checked and copied as that of another.
SAME_LOG = {"ledger_0001", "ledger_0002"}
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

# The caches, which `db rebuild` makes again.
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

# The desk's own tables, which no event can make again. Backups carry them, and exports do not.
uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("account", Text),
    Column("code", Text),
    Column("started", Text),  # the day
    Column("arrival", BigInteger),  # the event that says it was sent, or 0 for a draft
    Column("answers", Text),
    Column("findings", Text),  # of its last check
    Column("names", Text),  # of the people in its files, one to a line, for an erasure to find
)
upload_files = Table(
    "upload_files",
    metadata,
    Column("upload", Text, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Column("name", Text),
    Column("data", LargeBinary),
)
evidence_files = Table(
    "evidence_files",
    metadata,
    Column("filename", Text, primary_key=True),  # the digest of its name, so that erasing the name erases the file
    Column("data", LargeBinary),
)
logins = Table(
    "logins",
    metadata,
    Column("account", Text, primary_key=True),
    Column("email", Text),
    Column("password_hash", Text),  # empty until an invitation is accepted
    Column("authenticator", Text),  # the secret shared with the app, or empty
    Column("last_step", BigInteger),  # the half minute of the last code that was used
)
invitations = Table(
    "invitations",
    metadata,
    Column("account", Text, primary_key=True),
    Column("token_hash", Text),
    Column("expires", Text),
    Column("made_by", Text),  # an account, or empty for the command line
)
sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("account", Text),
    Column("expires", Text),
)
notices = Table(
    "notices",
    metadata,
    Column("key", Text, primary_key=True),  # what it is about, so that nobody is told twice
    Column("recipient", Text, primary_key=True),  # an account, or a witness's address
    Column("number", BigInteger),  # in the order of making
    Column("made", Text),
    Column("subject", Text),
    Column("text", Text),
    Column("link", Text),  # a path on the site
    Column("reason", Text),  # the digest of a personal text that it quotes, or empty
    Column("publication", BigInteger),  # the event whose bulletin goes with it, or 0
    Column("mail", Text),  # none, waiting, sent or refused
    Column("tries", BigInteger),
    Column("next_try", Text),
)
notice_cursor = Table(
    "notice_cursor",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # there is one row
    Column("seq", BigInteger),  # the last event whose notices are made
    Column("day", Text),  # of the last daily notices
    Column("by_mail", BigInteger),
    Column("witnesses", Text),  # one address to a line
)
alerts = Table(
    "alerts",
    metadata,
    Column("cause", Text, primary_key=True),  # of a fault that has not cleared
    Column("since", Text),
    Column("text", Text),
)
# Every other table is the desk's.
LOG_AND_CACHES = (events, personal_text, *CACHES)
