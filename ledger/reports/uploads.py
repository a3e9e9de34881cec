"""Reads a report and its map from files or uploads."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from ledger.formats import limits
from ledger.formats.dates import DateOrder
from ledger.formats.files import Source, name_of, read_bytes
from ledger.formats.reports.player_map import Choice, read_map
from ledger.formats.reports.reader import read_report
from ledger.reports.arrival import Submission
from ledger.reports.confirmation import Question
from ledger.reports.matching import Matching


def submission(
    path: Source,
    matching: Matching | None = None,
    *,
    near: tuple[date, date] | None = None,
    encoding: str | None = None,
    date_order: DateOrder | None = None,
    accept: Iterable[Question] = (),
) -> Submission:
    """`near` is the registered start and end, which settle ambiguous dates in the file.

    `accept` names what is right though it looks like a mistake.
    """
    data = read_bytes(path, limits.MAX_REPORT_BYTES)
    file = read_report(data, name_of(path), encoding=encoding, near=near, date_order=date_order)
    return Submission(name_of(path), sha256(data).hexdigest(), file, matching or Matching(), accept=frozenset(accept))


def player_map(source: Source) -> dict[str, Choice]:
    return read_map(read_bytes(source, limits.MAX_REPORT_BYTES), name_of(source))
