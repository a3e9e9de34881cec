"""The standard, rapid and blitz lists in one file, in the layout of FIDE's combined list."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from ledger.errors import NotFound
from ledger.formats.lists.writers import write_combined
from ledger.lists import RatingList
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View
from ledger.publication.files import list_sheet, outgoing_list, under_fide_ids
from ledger.rules.editions import Pool

_POOLS: tuple[Pool, ...] = ("standard", "rapid", "blitz")


def lists_in_force(view: View, day: date | None, *, corrected: bool, public: bool) -> list[RatingList]:
    """Each pool's latest list up to that day. Pools may have calendars of their own."""
    found = []
    for pool in _POOLS:
        if days := [each.date for each in view.state.lists(pool) if day is None or each.date <= day]:
            found.append(outgoing_list(view, pool, max(days), corrected=corrected, public=public))
    if not found:
        raise NotFound("There is no standard, rapid or blitz list" + (f" up to {day}." if day else "."))
    return found


def render_combined(lists: Sequence[RatingList], kind: Literal["txt", "xml"], ids: IdKind) -> bytes:
    sheets = [list_sheet(found) for found in lists]
    if ids == "fide":
        # Two players may come to share a number even if they are in different pools.
        under_fide_ids(list({row.id: row for sheet in sheets for row in sheet.rows}.values()))
        sheets = [replace(sheet, rows=under_fide_ids(sheet.rows)) for sheet in sheets]
    return write_combined(sheets, kind)
