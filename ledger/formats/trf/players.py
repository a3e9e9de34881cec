"""One player record (001) of a TRF. Positions count from 0 here, and from 1 in FIDE's papers and in messages."""

import re
import unicodedata
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ledger.formats import dates, decoding, fields
from ledger.formats.faults import Faults, quoted
from ledger.formats.values import Entrant

FIRST_ROUND = 91
ROUND_WIDTH = 10
_NAME_END = 47
_BIRTH_DATE_END = 79
_POINTS_END = 84
_GAPS = itemgetter(8, 13, 47, 52, 56, 68, 79, 84, 89, 90)
_CELL = re.compile(r"( *[0-9]* *)(?<=^.{4}) ([wb -]) (.)  ", re.IGNORECASE)
RESULTS = " 1=0+-WDLHFUZ?*"


class TrfCell(NamedTuple):
    """One round on one player's line. A missing opponent is 0, and a missing colour or result is empty."""

    opponent: int
    colour: str
    result: str


class TrfPlayer(NamedTuple):
    number: int
    label: str
    entrant: Entrant
    cells: dict[int, TrfCell]
    unread_rounds: frozenset[int]  # already reported, so the opponent's side is not reported again


def starting_number(text: str) -> int | None:
    field = text[4:8].strip()
    return int(field) or None if field.isascii() and field.isdigit() else None


def is_cut_short(text: str) -> bool:
    """Whether a line stops before its points, or inside a round."""
    length = len(_aligned(text) or text)
    return length < _POINTS_END or (length > FIRST_ROUND and 0 < (len(text.rstrip()) - FIRST_ROUND) % ROUND_WIDTH < 4)


def read_player(raw: str, line: int, faults: Faults) -> TrfPlayer | None:
    number = starting_number(raw)
    text = _aligned(raw)
    if number is None or text is None:
        faults.error(
            "The player's line is out of its columns: the starting number belongs in 5-8, the name in 15-47, "
            "the rating in 49-52, the id in 58-68 and the first round in 92-99.",
            line,
            quoted(raw[14:_NAME_END]),
        )
        return None
    name = faults.needed(fields.name, text[14:_NAME_END], line, f"player {number}")
    label = name or f"player {number}"
    entrant = _entrant(text, line, number, name, label, faults)
    if not (entrant.id or entrant.national_id) and not text[14:_NAME_END].strip():
        faults.error("The player has neither a name nor an id.", line, label)
    cells, unread = {}, set()
    for round, written in enumerate(_round_texts(text), 1):
        if cell := _cell(written):
            cells[round] = cell
        else:
            unread.add(round)
            message = f'{quoted(written)} is not an opponent, a colour and a result in their columns, as in "  12 w 1".'
            faults.error(message, line, label, round)
    return TrfPlayer(number, label, entrant, cells, frozenset(unread))


def national_id(raw: str, line: int, faults: Faults) -> str | None:
    """From a national record, which has the columns of a player's."""
    id, code = faults.optional(fields.id_or_code, (_aligned(raw) or raw)[57:68].strip(), line) or (None, None)
    return str(id) if id else code


def national_record(raw: str) -> str | None:
    """Without the starting number and the name, which the player's own record gives."""
    text = (_aligned(raw) or "")[:_BIRTH_DATE_END]
    blanked = f"{text[:3]:8}{text[8:14]:39}{text[_NAME_END:]}".rstrip()
    return blanked if text and blanked.isprintable() else None


def _aligned(raw: str) -> str | None:
    """The line with each field in its columns, whichever way the writer counted accents and tabs."""
    ways = [raw.expandtabs()]
    if not raw.isascii():
        ways += [unicodedata.normalize("NFC", raw), decoding.padded_by_characters(raw, _NAME_END)]
        ways = [way.replace("\u00a0", " ") for way in ways]
    fitting = [way for way in ways if "".join(_GAPS(way.ljust(FIRST_ROUND))).isspace()]
    if len(fitting) == 1:
        return fitting[0]
    return min(fitting, key=lambda way: sum(not _cell(text) for text in _round_texts(way)), default=None)


def _round_texts(text: str) -> list[str]:
    return [text[at : at + ROUND_WIDTH] for at in range(FIRST_ROUND, len(text.rstrip()), ROUND_WIDTH)]


@lru_cache(maxsize=8192)
def _cell(text: str) -> TrfCell | None:
    found = _CELL.fullmatch(text.ljust(ROUND_WIDTH).replace("½", "=").replace("–", "-"))
    if not found or found[3].upper() not in RESULTS:
        return None
    return TrfCell(int(found[1].strip() or 0), found[2].lower().strip(" -"), found[3].upper().strip())


def _entrant(text: str, line: int, number: int, name: str | None, label: str, faults: Faults) -> Entrant:
    id, code = faults.needed(fields.id_or_code, text[57:68].strip(), line, label) or (None, None)
    birth_year, rank = faults.optional(fields.birth_year, text[69:79].strip(), line, label), text[85:89].strip()
    return Entrant(
        line=line,
        id=id,
        name=name,
        rating=faults.optional(fields.rating, text[48:52].strip(), line, label, routine=False),
        federation=faults.optional(fields.federation, text[53:56].strip(), line, label),
        birth_year=birth_year,
        sex=faults.optional(fields.sex, text[9:10].strip(), line, label),
        title=faults.optional(fields.title, text[10:13].strip(), line, label),
        points=faults.optional(lambda cell: fields.decimal(cell, "total"), text[80:_POINTS_END].strip(), line, label),
        number=number,
        rank=int(rank) or None if rank.isdecimal() else None,
        born=dates.read(text[69:79], "ymd", birth_year) if birth_year and text[69:73] == str(birth_year) else None,
        national_id=code,
    )
