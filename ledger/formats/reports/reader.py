"""Reads a tournament report of any kind, recognised by its content."""

from dataclasses import replace
from functools import partial

from ledger.errors import BadFile
from ledger.formats import archives, foreign_kinds, limits
from ledger.formats.dates import DateOrder, Period
from ledger.formats.faults import Faults, in_file_order
from ledger.formats.reports import (
    games_sheet,
    match_cards,
    pairings,
    pgn,
    refusals,
    roster,
    solving_sheet,
    stand_ins,
    team_headings,
    us_crosstable,
)
from ledger.formats.reports.crosstable import read_crosstable
from ledger.formats.reports.games_abroad import read_games_abroad
from ledger.formats.reports.pairing_list import read_pairing_list
from ledger.formats.sheets import grids, workbooks
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets.headers import has_header, is_headed
from ledger.formats.trf import reader as trf_reader
from ledger.formats.values import PENALTIES, ReportFile

_ROW_FOR_EACH_GAME = (games_sheet.LAYOUT, match_cards.LAYOUT)
_LAYOUTS = (*_ROW_FOR_EACH_GAME, solving_sheet.LAYOUT)


def read_report(
    data: bytes,
    filename: str,
    *,
    encoding: str | None = None,
    near: Period | None = None,
    date_order: DateOrder | None = None,
) -> ReportFile:
    """The report with all of its faults. Raises BadFile only if the file is no report at all.

    `near` is the event's registered start and end, which can settle a date such as 01/02/2024.
    """
    limits.check(filename, len(data), limits.MAX_REPORT_BYTES, "bytes for a report")
    data, filename = archives.unpacked(data, filename, limits.MAX_REPORT_BYTES)
    faults = Faults(most_errors=limits.MAX_REPORT_ERRORS)
    with foreign_kinds.named_if_refused(data, filename, foreign_kinds.FOR_A_REPORT):
        held = workbooks.text_or_sheets(data, filename, limits.MAX_REPORT_BYTES, encoding, faults, is_report=True)
        if isinstance(held, str):
            report = _from_text(held, filename, near, date_order, faults)
        else:
            report = _from_workbook(held, filename, near, date_order, faults)
    limits.check(filename, len(report.games), limits.MAX_REPORT_ROWS, "games")
    report = stand_ins.without_stand_ins(report, faults)
    _name_penalties(report, faults)
    if not (report.games or report.solutions or report.cards or faults.errors):
        faults.error("The report has no games or scores.")
    return replace(report, errors=in_file_order(faults.errors), warnings=in_file_order(faults.warnings))


def _from_text(text: str, filename: str, near: Period | None, order: DateOrder | None, faults: Faults) -> ReportFile:
    if pgn.is_pgn(text):
        return pgn.read_pgn(text, filename, near, order, faults)
    limits.check(filename, len(text), limits.MAX_REPORT_TEXT, "characters for a report without moves")
    limits.check(filename, text.count("\n"), 4 * limits.MAX_REPORT_ROWS, "lines")
    if us_crosstable.is_us_crosstable(text) and (
        report := read_crosstable(us_crosstable.joined_rows(grids.separated(text, "|")), filename, faults)
    ):
        return report
    # A header is looked for first, because a row of a spreadsheet may begin with 001 or 012 too.
    if trf_reader.is_trf(text) and not has_header(trf_reader.without_player_lines(text), _LAYOUTS):
        return trf_reader.read_trf(text, filename, near, order, faults)
    if not has_header(text, _ROW_FOR_EACH_GAME):
        for grid in grids.of_text(text):
            if report := _from_grid(grid, filename, near, order, faults):
                return report
    try:
        table = sheets.text_table(text, filename, _LAYOUTS, faults)
    except BadFile:
        refusals.refuse_known_text(text, filename, _LAYOUTS)
        raise
    return _from_table(table, filename, near, order, faults)


def _from_workbook(
    book: workbooks.Sheets, filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile:
    by_name = {name: partial(enumerate, rows, 1) for name, rows in book.items()}
    if not any(is_headed(grid(), _ROW_FOR_EACH_GAME) for grid in by_name.values()):
        read = {name: _from_grid(grid, filename, near, order, faults) for name, grid in by_name.items()}
        if reports := {name: report for name, report in read.items() if report}:
            return reports[sheets.only_sheet(list(reports), book, "report", filename, faults)]
    if not any(is_headed(grid(), _LAYOUTS) for grid in by_name.values()):
        refusals.refuse_workbook(book, filename, _LAYOUTS)
    return _from_table(sheets.workbook_table(book, filename, _LAYOUTS, faults), filename, near, order, faults)


def _from_grid(
    grid: grids.Grid, filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile | None:
    if rows := team_headings.read_rows(grid(), filename, faults):
        return match_cards.read_cards(rows, filename, near, order, faults)
    if rows := read_pairing_list(grid(), filename, faults):
        return pairings.assemble(games_sheet.read_pairings(rows, faults), filename, near, order, faults)
    return read_crosstable(grid(), filename, faults) or read_games_abroad(grid(), filename, near, order, faults)


def _from_table(
    table: sheets.SheetTable, filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile:
    rows = sheets.bounded_rows(table, filename)
    if table.layout is match_cards.LAYOUT:
        positions = {heading.strip(): at for at, heading in enumerate(table.all_headings)}
        match_cards.check_order({column: positions[heading] for column, heading in table.headings.items()}, faults)
        return match_cards.read_cards(rows, filename, near, order, faults)
    if table.layout is solving_sheet.LAYOUT:
        return solving_sheet.read_solving(rows, table.headings, filename, faults)
    return pairings.assemble(games_sheet.read_pairings(rows, faults), filename, near, order, faults)


def _name_penalties(report: ReportFile, faults: Faults) -> None:
    for game in report.games:
        if game.awarded in PENALTIES:
            white, black = (roster.label(report.entrants[seat]) for seat in (game.white, game.black))
            score = "-".join(game.awarded).replace("=", "½")
            faults.warn(f"The {score} against {black} stands as awarded, and is not rated.", None, white, game.round)
