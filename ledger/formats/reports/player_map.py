"""The spreadsheet in which staff say who each unmatched player of a report is."""

import unicodedata
from collections.abc import Sequence

from ledger.formats import fields
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.sheets import columns
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.csv_writer import csv_text

Choice = int | str  # a ledger id, a member code, "new" or "guest"

_LAYOUT = Layout(
    kind="player map",
    spellings={"player": "player | name", "id": columns.ID},
    needs=(("player",), ("id",)),
    ignored="note",
)


def write_map(rows: Sequence[tuple[str, str]]) -> str:
    """A map to fill in, from pairs of a label and a note."""
    return csv_text([("player", "id", "note"), *((label, None, note) for label, note in rows)])


def read_map(data: bytes, filename: str) -> dict[str, Choice]:
    """The choice for each label whose id is filled in. Raises BadFile with every fault in the file."""
    faults = Faults()
    choices: dict[str, Choice] = {}
    for line, cells in sheets.small_table(data, filename, _LAYOUT, faults):
        label = unicodedata.normalize("NFC", " ".join(cells["player"].split()))
        choice = faults.needed(_choice, cells["id"], line, quoted(label)) if cells["id"] else None
        if choice is None:
            continue
        if not label:
            faults.error("The row has an id but no player.", line)
        elif choices.setdefault(label, choice) != choice:
            faults.error(f"An earlier row gives {choices[label]} for this player. Keep one.", line, quoted(label))
    faults.refuse_errors(filename)
    return choices


def _choice(text: str) -> Choice:
    word = fields.plain(text)
    if word in ("new", "guest"):
        return word
    id, code = (None, None) if word.isalpha() else fields.id_or_code(text)
    if choice := id or code:
        return choice
    raise BadValue(f'{quoted(text)} is not a player\'s id, "new" or "guest".')
