"""Reads a rating list of any kind, recognised by its content."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from itertools import chain, islice
from typing import IO

from ledger.errors import BadFile
from ledger.formats import archives, decoding, fields, foreign_kinds, limits
from ledger.formats.dates import DateOrder, Reading
from ledger.formats.faults import BadValue, Faults, in_file_order
from ledger.formats.lists import fide_download, fide_xml
from ledger.formats.lists.days import read_days
from ledger.formats.lists.headings import (
    games_may_be_totals,
    list_layout,
    refuse_doubt,
    status_is_for_standard_play,
    status_is_of_club_membership,
)
from ledger.formats.lists.rows import are_codes, list_row, with_known_flags
from ledger.formats.sheets import workbooks
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.headers import has_header
from ledger.formats.sheets.reader import TableRow, read_table
from ledger.formats.values import ListFile, ListRow
from ledger.messages import Message

_ROWS_THAT_SHOW_CODES = 100


def read_list(
    data: bytes,
    filename: str,
    *,
    pool: str = "standard",
    federation: str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
    may_be_empty: bool = False,
    carries: Collection[str] = (),
) -> ListFile:
    """The good rows, and one error for each bad row. Raises BadFile if the file is no list, or has no players.

    `pool` picks the columns of a combined list, and `federation` keeps only that federation's players.
    With `may_be_empty`, a header alone is a list. `carries` names the fields of `Carried` that are read.
    """
    wanted = fields.federation(federation or "")
    faults = Faults()
    with archives.content(BytesIO(data), filename, limits.MAX_FILE_BYTES) as (file, filename):
        if (named := fide_download.pool_named(filename)) and named != pool:
            faults.warn(f"The file is named like FIDE's {named} list, but is read for the {pool} pool.")
        rows, headings = _rows(file, filename, pool, list_layout(pool).choosing(columns or {}), encoding, faults)
        rows = _of_federation(rows, wanted) if wanted else rows
        days: Reading = {}
        if "last_game" in headings:
            rows = list(rows)
            days = read_days(rows, "last_game", filename, date_order)
        rows = iter(rows)
        first = list(islice(rows, _ROWS_THAT_SHOW_CODES))
        has_codes = "id" in headings and are_codes(row.cells["id"] for row in first)
        good = tuple(_good_rows(chain(first, rows), days, has_codes, carries, filename, faults))
    if not good and not faults.errors and (wanted or not may_be_empty):
        raise BadFile(f"{filename} has no players" + (f" whose federation is {wanted}." if wanted else "."))
    return ListFile(good, in_file_order(faults.errors), in_file_order(faults.warnings), headings)


def _rows(
    file: IO[bytes], filename: str, pool: str, layout: Layout, encoding: str | None, faults: Faults
) -> tuple[Iterable[TableRow], dict[str, str]]:
    """The rows and, of a spreadsheet, the heading that was taken for each field."""
    if _may_be_fides(file, filename, layout, encoding):
        noted = len(faults.warnings)
        if rows := fide_download.read_rows(file, filename, encoding, faults):
            if layout.chosen:
                raise BadFile(f"{filename} is in one of FIDE's own layouts.", cause="fide-layout")
            rows = (TableRow(line, with_known_flags(cells, line, faults)) for line, cells in rows)
            return (_of_pool(row, pool, filename, faults) for row in rows), {}
        del faults.warnings[noted:]
        file.seek(0)
    data = file.read(limits.MAX_SHEET_BYTES + 1)
    limits.check(filename, len(data), limits.MAX_SHEET_BYTES, "bytes for a spreadsheet")
    table = read_table(data, filename, [layout], encoding, faults, limits.MAX_SHEET_BYTES)
    refuse_doubt(table, pool, filename)
    if not table.headings.keys() & {"name", "surname"} and table.unread:
        faults.warn(Message("No column is taken for the players' names.", cause="no-name-column"))
    rows = table.rows
    if games_may_be_totals(table):
        rows = (TableRow(line, cells | {"possible_total": cells["period_games"]}) for line, cells in rows)
    if status_is_of_club_membership(table):
        rows = (TableRow(line, cells | {"status": ""}) for line, cells in rows)
        del table.headings["status"]
    if status_is_for_standard_play(table, pool):
        rows = (_without_inactivity(row, pool, faults) for row in rows)
    return rows, table.headings


def _may_be_fides(file: IO[bytes], filename: str, layout: Layout, encoding: str | None) -> bool:
    """Not a workbook, nor text with a spreadsheet's header."""
    start = file.read(limits.MEGABYTE)
    file.seek(0)
    if workbooks.is_workbook(start) or b"<Workbook" in start:
        return False
    with foreign_kinds.named_if_refused(start, filename, foreign_kinds.FOR_A_TABLE):
        return fide_xml.is_xml(start) or not has_header(decoding.decode(start, filename, encoding, Faults()), [layout])


def _of_pool(row: TableRow, pool: str, filename: str, faults: Faults) -> TableRow:
    """A row of FIDE's combined list as that of a list for one pool."""
    if "rating" in row.cells:
        return row
    if f"{pool}_rating" not in row.cells:
        raise BadFile(f"{filename} has no {pool} ratings.")
    row.cells.update(rating=row.cells[f"{pool}_rating"], k=row.cells.get(f"{pool}_k", ""))
    return row if pool == "standard" else _without_inactivity(row, pool, faults)


def _without_inactivity(row: TableRow, pool: str, faults: Faults) -> TableRow:
    flag = row.cells.get("status", "").lower()
    if flag in ("i", "wi", "iw", "inactive"):
        faults.warn_once(
            f"The flag for inactivity is taken to describe standard play, so nobody is inactive in {pool}.", row.line
        )
        row.cells["status"] = "w" if "w" in flag else ""
    return row


def _of_federation(rows: Iterable[TableRow], wanted: str) -> Iterator[TableRow]:
    for row in rows:
        try:
            if fields.federation(row.cells.get("federation", "")) != wanted:
                continue
        except BadValue:
            pass  # it may be one of ours, so it goes on to be reported
        yield row


def _good_rows(
    rows: Iterable[TableRow], days: Reading, has_codes: bool, carries: Collection[str], filename: str, faults: Faults
) -> Iterator[ListRow]:
    firsts: dict[int | str, ListRow] = {}
    fide_id_lines: dict[int, int] = {}
    for count, (line, cells) in enumerate(rows, 1):
        limits.check(filename, count, limits.MAX_LIST_PLAYERS, "players")
        try:
            row = list_row(line, cells, days, faults, has_codes, carries)
            first = firsts.get(id := row.member_code or row.id)
            if first and replace(first, line=line) == row:  # some lists have a row for each of a player's clubs
                faults.warn_once("A row that repeats another's id and figures is taken as the same player.", line)
                continue
            if first:
                raise BadValue(f"The id {id} is also on line {first.line}, with other details.")
            if row.fide_id in fide_id_lines:
                raise BadValue(f"The FIDE id {row.fide_id} is also on line {fide_id_lines[row.fide_id]}.")
        except BadValue as fault:
            name = cells.get("name", "")[:60]
            faults.error(str(fault), line, name if name and name.isprintable() else None)
            continue
        firsts[id] = row
        if row.fide_id:
            fide_id_lines[row.fide_id] = line
        yield row
