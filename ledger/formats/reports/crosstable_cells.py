"""What one cell of a crosstable says, from the side of the player whose row it is in."""

import re
from typing import NamedTuple

from ledger.formats import fields
from ledger.formats.faults import BadValue, quoted

# To the letters of a TRF. In "X12" and "F12" the game was won or lost by forfeit.
_SCORES = {"1": "1", "w": "1", "0": "0", "l": "0", "=": "=", "d": "=", "+": "+", "x": "+", "-": "-", "f": "-"}
_GAMES = (
    re.compile(r"(?P<opponent>[1-9][0-9]{0,4})(?P<colour>[wbs])(?P<score>[10=+-])"),  # 12w1; s is German for Black
    re.compile(r"(?P<opponent>[1-9][0-9]{0,4}):(?P<colour>)(?P<score>[wld=+-])"),  # 12:W
    re.compile(r"(?P<colour>)(?P<score>[wldxf])(?P<opponent>[1-9][0-9]{0,4})"),  # W12
    re.compile(r"(?P<score>[wldxf])(?P<opponent>[1-9][0-9]{0,4})\((?P<colour>[wb])\)"),  # W12 (b)
)
_BYES = dict.fromkeys(("-1", "+", "0:w", "0:+", ":w", "bye", "b"), "1")
_BYES |= dict.fromkeys(("-=", "0:d", "0:=", ":d", "h"), "=")
_BYES |= dict.fromkeys(("-0", "0", "0:l", "0:-", ":l"), "0")
_BYES |= {"x": "1", "f": "0"}  # a forfeit whose opponent is not given
_NOT_PAIRED = ("", "-", "--", "---", ":", "0:", "u")
_NO_OPPONENT = re.compile("(?<=^[bhuxf])(?:0|-+)$")  # as in H0 and B---


class CellEntry(NamedTuple):
    opponent: int | None  # as the table numbers its players; None for a bye
    colour: str  # w, b, or empty where the table does not say
    score: str


def names_a_game(text: str) -> bool:
    return any(form.fullmatch(_compact(text)) for form in _GAMES)


def is_french(text: str) -> bool:
    """Such as `+ 4N`. N is then Black and B is White, though in other notations B is Black."""
    return re.fullmatch("[+=<>-] ?[0-9]+N", text) is not None


def is_diagonal(text: str) -> bool:
    """Where a player's row meets their own column."""
    return not _compact(text).strip("*x×#\\/■-.")


def swiss_entry(text: str) -> CellEntry | None:
    cell = _NO_OPPONENT.sub("", _compact(text))
    for form in _GAMES:
        if found := form.fullmatch(cell):
            return CellEntry(int(found["opponent"]), found["colour"].replace("s", "b"), _SCORES[found["score"]])
    if cell in _BYES:
        return CellEntry(None, "", _BYES[cell])
    if cell in _NOT_PAIRED:
        return None
    raise BadValue(f"{quoted(text)} is not an opponent with a result, such as 12w1 or 12:W, nor a bye, such as -1.")


def round_robin_scores(text: str) -> list[str]:
    """One for each game between the two players."""
    cell = _compact(text).strip(".")
    if len(cell) > 20 or not all(letter in "10=+-" for letter in cell):
        raise BadValue(f"{quoted(text)} is not a result: 1, ½ or 0, or + or - for a forfeit.")
    return list(cell)


def _compact(text: str) -> str:
    return re.sub(r"1/2|0?[.,]50?", "=", re.sub(r"(?<=[01])[.,]0\b", "", fields.plain(text[:80]))).replace(" ", "")
