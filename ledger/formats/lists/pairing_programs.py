"""The files of players that pairing programs load."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ledger.formats.lists.writers import MONTHS, in_ascii
from ledger.formats.sheets.csv_writer import csv_text

MOST_SWISS_MANAGER_ID = 99_999_999
_SWISS_MANAGER_TITLES = {"GM": "g", "IM": "i", "FM": "f", "CM": "c", "WGM": "wg", "WIM": "wi", "WFM": "wf", "WCM": "wc"}
_SHARLY_CHESS_HEADINGS = "last_name first_name title year_of_birth gender federation club fide_id comment rating"


class PairingRow(NamedTuple):
    id: int | None
    fide_id: int | None
    name: str | None
    federation: str | None
    sex: str | None
    title: str | None
    birth_year: int | None
    rating: int | None
    games: int  # on the latest list
    club: str | None
    membership_letter: str  # L for life, S paid, P paid last season, U unpaid
    membership_in_words: str


def swiss_manager(rows: Iterable[PairingRow], list_date: date) -> bytes:
    """FIDE's layout of 2011, with the membership and the club in the last field."""
    month = f"{MONTHS[list_date.month - 1].title()}{list_date:%y}"
    lines = [f"{'ID number Name':44}TitlFed  {month} GamesBorn  Flag", *map(_swiss_manager_line, rows)]
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode("ascii")


def _swiss_manager_line(row: PairingRow) -> str:
    id = f"{row.id or 0:04}"  # the program needs four digits
    flags = ("w" if row.sex == "F" else "") + row.membership_letter
    # The program takes any w in the last field for a woman.
    club = in_ascii(row.club).replace("w", "W")
    return (
        f"{id:10}{in_ascii(row.name):34.32}{_SWISS_MANAGER_TITLES.get(row.title or '', ''):4}{row.federation or '':5}"
        f"{row.rating or '':>4}  {min(row.games, 999):3}  {row.birth_year or '':4}  {flags} {club}"
    )


def sharly_chess(rows: Iterable[PairingRow]) -> bytes:
    return csv_text([_SHARLY_CHESS_HEADINGS.split(), *map(_sharly_chess_cells, rows)]).encode()


def _sharly_chess_cells(row: PairingRow) -> list[object]:
    """The program needs a last name, and has no column for a federation's own id."""
    surname, _, given = (part.strip() for part in (row.name or "").partition(","))
    title = row.title if row.title in _SWISS_MANAGER_TITLES else None
    comment = ", ".join(filter(None, [f"id {row.id}", row.membership_in_words]))
    person = surname or f"Player {row.id}", given, title, row.birth_year, row.sex, row.federation
    return [*person, row.club, row.fide_id, comment, row.rating]
