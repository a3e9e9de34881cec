"""How much a file may hold. Each limit is far above any real file, and stops a wrong file from using up the machine."""

from ledger.errors import BadFile

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 2_000 * MEGABYTE  # FIDE's full list is about 700 MB as XML
MAX_UNPACKED_BYTES = 2_000 * MEGABYTE
MAX_REPORT_BYTES = 100 * MEGABYTE  # reports, manifests and maps, packed or unpacked
MAX_ARCHIVE_MEMBERS = 10_000
MAX_LINES = 10_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 2_000
MAX_ROW_LENGTH = 20_000

MAX_LIST_PLAYERS = 5_000_000
MAX_REPORT_PLAYERS = 50_000
MAX_REPORT_ROWS = 500_000
MAX_ROUNDS = 1_000

MAX_ID = 999_999_999_999
MAX_RATING = 4000
MIN_YEAR = 1850
MAX_YEAR = 2200
MAX_K = 999
MAX_GAMES = 1_000_000


def check(filename: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise BadFile(f"{filename} is over the limit of {limit:,} {unit}. Check that it is the right file.")
