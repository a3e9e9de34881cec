"""How much a file may hold: well above what real files need. Each limit is checked before the memory is used."""

from ledger.errors import BadFile

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 2_000 * MEGABYTE  # FIDE's full list, which is read in pieces, is about 700 MB as XML
MAX_SHEET_BYTES = 150 * MEGABYTE  # a rating list as a spreadsheet, packed or unpacked
MAX_REPORT_BYTES = 30 * MEGABYTE  # reports, manifests and maps, packed or unpacked
MAX_REPORT_TEXT = 5 * MEGABYTE  # a report that is text without moves, in characters
MAX_ANALYSIS_BYTES = 60 * MEGABYTE
MAX_RULEBOOK_BYTES = 200_000
MAX_ARCHIVE_MEMBERS = 1_000
# A mail or a ZIP of reports, with all that is inside it.
MAX_CONTAINER_BYTES = 50 * MEGABYTE  # packed or unpacked
MAX_ENCLOSURES = 500
MAX_NESTING = 5
MAX_MAIL_LINES = 1_000_000
MAX_INBOX_FILES = 5_000
MAX_LINES = 3_000_000
MAX_COLUMNS = 2_000
MAX_ROW_LENGTH = 20_000

MAX_LIST_PLAYERS = 5_000_000
MAX_REPORT_PLAYERS = 10_000
MAX_REPORT_ROWS = 30_000  # or games
MAX_REPORT_CELLS = 1_000_000  # filled or not, up to the last row and column
MAX_REPORT_ERRORS = 5_000
MAX_ROUNDS = 1_000
MAX_GAME_LENGTH = 500_000
MAX_TAGS = 800_000  # in a PGN file

MAX_ID = 999_999_999_999
MAX_RATING = 4000
MIN_YEAR = 1850
MAX_YEAR = 2200
MAX_K = 999
MAX_GAMES = 1_000_000


def check(filename: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise BadFile(f"{filename} is over the limit of {limit:,} {unit}. Check that it is the right file.")
