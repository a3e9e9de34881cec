"""A club's members as a spreadsheet."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from typing import Literal

from ledger.common.text import words
from ledger.formats.sheets.csv_writer import csv_text
from ledger.formats.sheets.xlsx_writer import xlsx_bytes
from ledger.lists import Club, club_members
from ledger.projections.state.view import View

ClubKind = Literal["csv", "xlsx"]
# The public may see each of these.
_COLUMNS = ("id", "fide_id", "name", "title", "birth_year", "membership")


def club_file(view: View, club: Club, kind: ClubKind, excel: bool = False) -> tuple[str, bytes]:
    """Its name and its content. `excel` marks a CSV file as UTF-8."""
    pools = view.state.pools_in_use()
    rows = [
        [*(getattr(player, column) for column in _COLUMNS), *(player.ratings[pool] for pool in pools)]
        for player in club_members(view, club)
    ]
    table: list[Sequence[object]] = [[*_COLUMNS, *(f"{pool}_rating" for pool in pools)], *rows]
    name = "-".join(["club", *filter(str.isascii, words(club.name)), str(view.today)]) + f".{kind}"
    if kind == "xlsx":
        return name, xlsx_bytes(table, f"{club.name} on {view.today}", "members", view.today)
    return name, BOM_UTF8 * excel + csv_text(table).encode()
