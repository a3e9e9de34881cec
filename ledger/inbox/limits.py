"""How much the desk keeps for one account. The files are in the database, so each backup carries them."""

from ledger.formats.limits import MAX_REPORT_BYTES, MEGABYTE

MAX_FILES = 50  # in one upload
MAX_UPLOAD_BYTES = MAX_REPORT_BYTES  # in all its files
MAX_DRAFTS = 20
MAX_WAITING = 100
MAX_ACCOUNT_BYTES = 60 * MEGABYTE  # in its drafts and waiting reports
DRAFT_DAYS = 14
