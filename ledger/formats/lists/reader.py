"""Reads a rating list of any kind, recognised by its content."""

import re
from collections.abc import Iterable, Iterator

from ledger.errors import BadFile
from ledger.formats import archives, decoding, fields, limits
from ledger.formats.faults import BadValue, Faults, in_file_order
from ledger.formats.lists import fide_txt, fide_xml
from ledger.formats.lists import rows as list_rows
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets import workbooks
from ledger.formats.sheets.reader import Row
from ledger.formats.values import ListFile, ListRow

_FIDE_NAME = re.compile(r"(standard|rapid|blitz)_(?:[a-z]{3}[0-9]{2}frl|rating_list)")


def read_list(
    data: bytes, filename: str, *, pool: str = "standard", federation: str | None = None, encoding: str | None = None
) -> ListFile:
    """The good rows, and one error for each bad row. Raises BadFile if the file is no list, or has no players.

    `pool` picks the columns of a combined list, and `federation` keeps only that federation's players.
    """
    wanted = fields.federation(federation or "")
    limits.check(filename, len(data), limits.MAX_FILE_BYTES, "bytes")
    data, filename = archives.unpacked(data, filename, limits.MAX_UNPACKED_BYTES)
    faults = Faults()
    if (named := _FIDE_NAME.search(filename.lower())) and named[1] != pool:
        faults.warn(f"The file is named like FIDE's {named[1]} list, but is read for the {pool} pool.")
    rows = _rows(data, filename, pool, encoding, faults)
    good = tuple(_good_rows(_of_federation(rows, wanted) if wanted else rows, filename, faults))
    if not good and not faults.errors:
        raise BadFile(f"{filename} has no players" + (f" whose federation is {wanted}." if wanted else "."))
    return ListFile(good, in_file_order(faults.errors), in_file_order(faults.warnings))


def _rows(data: bytes, filename: str, pool: str, encoding: str | None, faults: Faults) -> Iterator[Row]:
    layouts = [list_rows.layout(pool)]
    if workbooks.is_workbook(data):
        return sheets.read_table(data, filename, layouts, encoding, faults, limits.MAX_UNPACKED_BYTES).rows
    if fide_xml.is_xml(data):
        return fide_xml.read_rows(data, filename, pool, encoding)
    text = decoding.decode(data, filename, encoding, faults)
    fixed = None if sheets.has_header(text, layouts) else fide_txt.read_rows(text, filename, pool, faults)
    return fixed or sheets.text_table(text, filename, layouts, faults).rows


def _of_federation(rows: Iterable[Row], wanted: str) -> Iterator[Row]:
    for row in rows:
        try:
            if fields.federation(row.cells.get("federation", "")) != wanted:
                continue
        except BadValue:
            pass  # it may be one of ours, so it goes on to be reported
        yield row


def _good_rows(rows: Iterable[Row], filename: str, faults: Faults) -> Iterator[ListRow]:
    id_lines: dict[int, int] = {}
    fide_id_lines: dict[int, int] = {}
    for count, (line, cells) in enumerate(rows, 1):
        limits.check(filename, count, limits.MAX_LIST_PLAYERS, "players")
        try:
            row = list_rows.list_row(line, cells, faults)
            if row.id in id_lines:
                raise BadValue(f"The id {row.id} is also on line {id_lines[row.id]}.")
            if row.fide_id in fide_id_lines:
                raise BadValue(f"The FIDE id {row.fide_id} is also on line {fide_id_lines[row.fide_id]}.")
        except BadValue as fault:
            name = cells.get("name", "")[:60]
            faults.error(str(fault), line, name if name and name.isprintable() else None)
            continue
        id_lines[row.id] = line
        if row.fide_id:
            fide_id_lines[row.fide_id] = line
        yield row
