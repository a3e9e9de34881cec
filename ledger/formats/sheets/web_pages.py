"""A saved web page as the sheets of a workbook: each table of data, with the text above it as its title rows."""

import re
from collections.abc import Callable, Iterator

from ledger.formats import decoding, limits, results
from ledger.formats.faults import Faults, quoted
from ledger.formats.sheets.grids import SUMMARY
from ledger.formats.sheets.page_parser import Block, blocks_of

_OPENING = 100_000
_MARKUP = re.compile(rb"<(?:!doctype html|html|head|body|table|pre)[\s>]", re.IGNORECASE)
_SINGLE_FILE = re.compile(rb'From: ["<]Saved by |MIME-Version: 1.0\s+X-Document-Type')  # as in MHTML
_CHARSET = re.compile(rb"""charset=["']?((?:windows|iso|koi8|shift|euc|gb|big5)[\w-]{0,20})""", re.IGNORECASE)
_FIRST_ROUND = re.compile(r"(?:round|rnd|rd|r)?\.? ?0?1(?:\.? ?rd\.?)?", re.IGNORECASE)
_MOST_TITLES = 20


def is_web_page(data: bytes) -> bool:
    opening = data[:_OPENING].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if opening.startswith(b"<"):
        return bool(_MARKUP.search(opening)) and b"<Workbook" not in opening  # Excel's XML has a Table too
    return bool(_SINGLE_FILE.match(opening))


def sheets_of(
    data: bytes, filename: str, most_cells: int, encoding: str | None, faults: Faults, is_report: bool
) -> dict[str, list[list[str]]]:
    """A sheet of results is named after the line above it, and any other after its first row.

    A page without a table gives its text.
    """
    if _SINGLE_FILE.match(data):
        data = _page_in_single_file(data)
    stated = _CHARSET.search(data[:_OPENING])
    declared = stated[1].decode().lower() if stated else None
    blocks = blocks_of(decoding.decode(data, filename, encoding, faults, declared=declared), filename, most_cells)
    blocks = _without_menus(blocks) if is_report else blocks
    # Beside a table of results, the others give the event's details. On any other page, each may be the one meant.
    has_results = is_report and any(map(_could_hold_results, blocks))
    tables = list(_titled_tables(blocks, _could_hold_results if has_results else _has_rows, faults))
    # A report that is shown as plain text may stand below tables of the event's details.
    if has_results and max((table for _, table in tables), key=_length).is_preformatted:
        tables = [(above, table) for above, table in tables if table.is_preformatted]
    sheets: dict[str, list[list[str]]] = {}
    name, last = "", Block([])
    for above, table in tables:
        titles = [row for block in above for row in block.rows][-_MOST_TITLES:]
        is_as_wide = table.is_table and table.width == last.width
        if last.is_table and not is_report:
            _name_unread(above, last, faults)
        # A pairing list has a table for each round. A crosstable is whole, so the next one is another section.
        if is_as_wide and has_results and not _has_round_columns(table):
            sheets[name] += [[], *titles, *table.rows]
        elif is_as_wide and not has_results and _has_more_rows(table, last):
            heading = [row[0] for block in above if not block.is_table for row in block.rows]
            start = " and ".join(map(quoted, heading[-3:] or [" ".join(table.rows[0])]))
            faults.warn_once(f"A further table, at {start}, is taken for more rows of the table above it.")
            sheets[name] += [[], *(titles if is_report else ()), *table.rows]
        else:
            limits.check(filename, len(sheets) + 1, limits.MAX_ARCHIVE_MEMBERS, "tables")
            own_name = _free_name(titles if has_results else table.rows[:1], sheets)
            sheets[own_name] = table.rows if table.is_preformatted else [*titles, *table.rows]
            # A list may go on below some preformatted text.
            if table.is_table or is_report:
                name, last = own_name, table
    return sheets or {"page": [row for block in blocks for row in block.rows]}


def _without_menus(blocks: list[Block]) -> list[Block]:
    """If only the text could be a report, any table of several columns is a menu."""
    telling = [block for block in blocks if _has_figures_or_results(block)]
    if not telling or any(block.is_table for block in telling):
        return blocks
    return [block for block in blocks if not block.is_table or block.width == 1]


def _has_more_rows(table: Block, last: Block) -> bool:
    """The rest of a list repeats its headings, or has figures from its first row on, unlike a menu or another list."""
    has_the_headings = any(any(row) and row in last.rows[:2] for row in table.rows[:2])
    return has_the_headings or (_has_figures(table.rows[0]) and _has_figures(last.rows[-1]))


def _name_unread(below: list[Block], last: Block, faults: Faults) -> None:
    """Only a table that could hold further rows is worth a warning."""
    for row in (row for block in below if block.is_table and block.width == last.width for row in block.rows):
        filled = [cell for cell in row if cell]
        if len(filled) >= min(2, last.width) and not SUMMARY.fullmatch(filled[0]):
            faults.warn(f"{quoted(', '.join(filled))} is not taken for a row of the table above it.")
            return


def _page_in_single_file(data: bytes) -> bytes:
    """The page is the first part. The others are its pictures, and are left unread."""
    from email.parser import BytesHeaderParser

    if boundary := re.search(rb'boundary="?([^"\r\n]{1,200})', data[:_OPENING]):
        data = b"".join(data.split(b"\n--" + boundary[1], 2)[1:2]).lstrip()
    page = BytesHeaderParser().parsebytes(data).get_payload(decode=True)
    return page if isinstance(page, bytes) else b""


def _titled_tables(
    blocks: list[Block], holds_data: Callable[[Block], bool], faults: Faults
) -> Iterator[tuple[list[Block], Block]]:
    passed: list[Block] = []
    last = Block([])
    for block in blocks:
        if holds_data(block) or (last.is_table and _continues(block, last)):
            yield passed, block
            passed, last = [], block if block.is_table else last
        else:
            passed.append(block)
    if last.is_table:
        _name_unread(passed, last, faults)


def _has_rows(block: Block) -> bool:
    return len(block.rows) > 1 and (block.is_table or block.is_preformatted)


def _could_hold_results(block: Block) -> bool:
    """Not a menu, nor a table of the event's details."""
    return len(block.rows) > 1 and any(map(_has_figures, block.rows)) and (block.is_preformatted or block.width > 2)


def _continues(table: Block, last: Block) -> bool:
    """Only the same headings, or a game's result, tell a short table from a footer."""
    if table.width != last.width:
        return False
    first = table.rows[0]
    has_a_game = sum(map(results.is_surely_a_result, first)) == 1 and any(map(_has_figures, table.rows))
    return has_a_game or (any(first) and first == last.rows[0])


def _has_figures(row: list[str]) -> bool:
    return any(re.search("[0-9½]", cell) for cell in row)


def _has_figures_or_results(block: Block) -> bool:
    first_cells = (cell[:40] for row in block.rows[:_MOST_TITLES] for cell in row)
    return any(map(_has_figures, block.rows)) or any(map(results.is_readable, first_cells))


def _length(block: Block) -> int:
    return sum(len(cell) for row in block.rows for cell in row)


def _has_round_columns(table: Block) -> bool:
    headings = next((row for row in table.rows if sum(map(bool, row)) > 2), [])
    has_names = any(re.search("name|player", cell, re.IGNORECASE) for cell in headings)
    return has_names and any(_FIRST_ROUND.fullmatch(cell) for cell in headings[2:])


def _free_name(titles: list[list[str]], taken: dict[str, list[list[str]]]) -> str:
    title = " ".join(titles[-1]).strip()[:60] if titles else ""
    return title if title and title not in taken else f"{title or 'table'} {len(taken) + 1}"
