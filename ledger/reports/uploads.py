"""Users' files, read from the disk for the decisions."""

from collections.abc import Iterable, Mapping
from datetime import date
from hashlib import sha256
from pathlib import Path

from ledger.common.printable import printable
from ledger.formats import limits
from ledger.formats.dates import DateOrder
from ledger.formats.files import read_bytes
from ledger.formats.lists.reader import read_list
from ledger.formats.reports.player_map import Choice, read_map
from ledger.formats.reports.reader import read_report
from ledger.lists import OpeningList
from ledger.office import Exhibit
from ledger.projections.state.register import IdKind
from ledger.reports.arrival import Submission
from ledger.reports.confirmation import Question
from ledger.reports.matching import Matching
from ledger.rules.editions import Pool


def submission(
    path: Path,
    matching: Matching | None = None,
    *,
    near: tuple[date, date] | None = None,
    encoding: str | None = None,
    date_order: DateOrder | None = None,
    accept: Iterable[Question] = (),
) -> Submission:
    """`near` is the registered start and end, which settle ambiguous dates in the file.

    `accept` names what is right though it looks like a slip, as in the options --accept-dates and --accept-duplicate.
    """
    data = read_bytes(path, limits.MAX_REPORT_BYTES)
    file = read_report(data, name_of(path), encoding=encoding, near=near, date_order=date_order)
    return Submission(name_of(path), sha256(data).hexdigest(), file, matching or Matching(), accept=frozenset(accept))


def opening_list(
    path: Path,
    pool: Pool = "standard",
    *,
    federation: str | None = None,
    encoding: str | None = None,
    skip_bad_rows: bool = False,
    ids: IdKind = "ledger",
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> OpeningList:
    """`columns` gives the heading of each field that is not to be found by its usual spellings."""
    data = read_bytes(path)
    file = read_list(
        data, name_of(path), pool=pool, federation=federation, encoding=encoding, columns=columns, date_order=date_order
    )
    return OpeningList(name_of(path), sha256(data).hexdigest(), file, skip_bad_rows, ids)


def name_of(path: Path) -> str:
    """Whoever sends a file chooses its name."""
    return printable(path.name)


def exhibits(paths: Iterable[Path]) -> list[Exhibit]:
    return [Exhibit(name_of(path), sha256(read_bytes(path)).hexdigest()) for path in paths]


def player_map(path: Path) -> dict[str, Choice]:
    return read_map(read_bytes(path, limits.MAX_REPORT_BYTES), name_of(path))
