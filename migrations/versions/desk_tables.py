"""The desk's own tables. They hold what is no event, and cannot be made again from the log."""

from alembic import op
from sqlalchemy import BigInteger, LargeBinary, Text

from migrations.versions.first_tables import key, required

revision = "ledger_0002"
down_revision = "ledger_0001"


def upgrade() -> None:
    op.create_table(
        "uploads",
        key("id", Text),
        required("account"),
        required("code"),
        required("started"),
        required("arrival", BigInteger),
        required("answers"),
        required("findings"),
        required("names"),
    )
    op.create_table(
        "upload_files",
        key("upload", Text),
        key("position", BigInteger),
        required("name"),
        required("data", LargeBinary),
    )
    op.create_table("evidence_files", key("filename", Text), required("data", LargeBinary))
    op.create_table(
        "logins",
        key("account", Text),
        required("email"),
        required("password_hash"),
        required("authenticator"),
        required("last_step", BigInteger),
    )
    op.create_table(
        "invitations", key("account", Text), required("token_hash"), required("expires"), required("made_by")
    )
    op.create_table("sessions", key("token_hash", Text), required("account"), required("expires"))
    op.create_table(
        "notices",
        key("key", Text),
        key("recipient", Text),
        required("number", BigInteger),
        required("made"),
        required("subject"),
        required("text"),
        required("link"),
        required("reason"),
        required("publication", BigInteger),
        required("mail"),
        required("tries", BigInteger),
        required("next_try"),
    )
    op.create_table(
        "notice_cursor",
        key("id", BigInteger),
        required("seq", BigInteger),
        required("day"),
        required("by_mail", BigInteger),
        required("witnesses"),
    )
    op.create_table("alerts", key("cause", Text), required("since"), required("text"))
