"""Says what is wrong with a text or a workbook in which no reader has found a report."""

import re
from collections.abc import Sequence
from functools import partial

from ledger.errors import BadFile
from ledger.formats import foreign_kinds
from ledger.formats.faults import quoted
from ledger.formats.lists.headings import list_layout
from ledger.formats.reports import pairing_list, team_headings
from ledger.formats.sheets import grids
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.headers import Header, best_header, has_header, header_merit, listed_headings, no_header
from ledger.formats.sheets.workbooks import Sheets

_FEWEST_HEADINGS = 3  # two players and a result


def refuse_known_text(text: str, filename: str, layouts: Sequence[Layout]) -> None:
    """Returns if nothing more is known than that the text is no table of `layouts`."""
    if re.search(r"(?m)^001[\t,;][0-9]", text):
        raise BadFile(f"{filename} is a TRF that has lost its columns, as in a spreadsheet. Export it again.")
    if has_header(text, layouts):
        return
    for grid in grids.of_text(text):
        if blank := _checked_header(grid, filename):
            raise _no_games(blank, filename)
    if has_header(text, [list_layout("standard")]):
        raise BadFile(f"{filename} has the columns of a rating list, and no results. {foreign_kinds.FOR_A_REPORT}")


def refuse_workbook(book: Sheets, filename: str, layouts: Sequence[Layout]) -> None:
    """Returns if no sheet has anything like a header."""
    blanks: list[BadFile] = []
    nearest: dict[str, Header] = {}
    for name, rows in book.items():
        place = f"{filename}, sheet {quoted(name)}" if len(book) > 1 else filename
        if blank := _checked_header(partial(enumerate, rows, 1), place):
            blanks.append(_no_games(blank, place))
        elif header := best_header(enumerate(rows, 1), layouts):
            nearest[place] = header
    # A table that lacks a column is sooner meant than a blank form beside it, but a sheet of notes is not.
    if blanks and all(header.recognised < _FEWEST_HEADINGS for header in nearest.values()):
        raise blanks[0]
    if nearest:
        place = max(nearest, key=lambda place: header_merit(nearest[place]))
        raise no_header(place, nearest[place], layouts)


def _checked_header(grid: grids.Grid, place: str) -> Sequence[str]:
    """Titles stand for some columns of a card or a pairing list, so to ask for those columns would mislead."""
    return team_headings.checked_header(grid(), place) or pairing_list.checked_header(grid(), place)


def _no_games(headings: Sequence[str], place: str) -> BadFile:
    listed = listed_headings(headings)
    return BadFile(f"{place}: no games were found below the headings {listed}. Is it the right file?")
