"""The ways in which people write a game's result and its round."""

import re
from functools import lru_cache

from ledger.formats import dates, fields, limits
from ledger.formats.faults import BadValue, quoted
from ledger.formats.values import FOR_BLACK, Entrant, Result

# After `_compact`: a half is "h", and the two sides are joined by "-".
_SPELLINGS: dict[Result, str] = {
    "1": "1-0 white whitewins whitewin",
    "0": "0-1 black blackwins blackwin",
    "=": "h-h hh h = == =-= draw drawn remis",
    "+": "+- +-- +",
    "-": "-+ --+",
    "x": "-- --- 0-0 h-0 0-h",
}
_RESULTS = {spelling: result for result, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_WHITE_SCORES: dict[str, Result] = {"1": "1", "0": "0"}
_PENALTIES = {"0-0": "00", "h-0": "=0", "0-h": "0="}
_BYES = {"bye", "spielfrei", "freilos", "exempt", "not paired", "descansa", "descanso", "libre", "riposo", "vrij"}
_FORFEIT = re.compile(r"\(?(?:forfeit|default|def|w-o|wo|ff|f)\.?\)?")
_ROUND = re.compile(r"(?:(?:round|rnd|rd|r)\.? ?)?([0-9]{1,9})(?:st|nd|rd|th)?(?:[.,-][0-9?]{0,4}){0,2}")
UNFINISHED = "The game is unfinished: its result is missing. Enter it, or remove the game."
UNPLAYED: dict[Result, Result] = {"1": "+", "0": "-", "=": "d"}


@lru_cache(maxsize=256)
def _compact(text: str) -> str:
    cell = re.sub(r"1/2|0?[.,]50*", "h", fields.plain(text).replace(" ", ""))
    return re.sub("[:/]", "-", re.sub(r"(?<=[01])[.,]0+", "", cell))


def is_lone_score(text: str) -> bool:
    return _compact(text) in _WHITE_SCORES


def is_readable(text: str) -> bool:
    return is_lone_score(text) or _FORFEIT.sub("", _compact(text)) in _RESULTS


def is_surely_a_result(text: str) -> bool:
    """Unlike a lone score, a sign, a colour or 0-0, which may mean something else."""
    cell = _FORFEIT.sub("", _compact(text[:40]))
    return len(cell) > 1 and cell not in ("white", "black") and _RESULTS.get(cell, "x") != "x"


def is_unfinished(text: str) -> bool:
    return _compact(text) in ("", "*", "?", "-", "adj", "adjourned", "postponed")


def result(text: str) -> Result:
    cell = _compact(text)
    if found := _RESULTS.get(cell) or _WHITE_SCORES.get(cell):
        return found
    if found := _RESULTS.get(_FORFEIT.sub("", cell)):
        return UNPLAYED.get(found, found)
    if is_unfinished(text):
        raise BadValue(UNFINISHED)
    if dates.looks_like_date(text) or re.fullmatch("[0-9]{5}|[0-9]{2}-[0-9]{2}-00", cell):
        cause = "was turned into a date or a time by a spreadsheet. Format the column as text and enter it again"
    elif cell == "-1" or cell.startswith("#"):
        cause = "was worked out as a formula by a spreadsheet. Format the column as text and enter it again"
    else:
        cause = "is not one of 1-0, 0-1 and 1/2-1/2, or of the forfeits +-, -+ and --"
    raise BadValue(f"The result {quoted(text)} {cause}.")


def penalty(text: str) -> str | None:
    """White's and Black's TRF codes, if the scores do not add up to a point."""
    return _PENALTIES.get(_compact(text))


def for_bye(text: str, is_black: bool) -> Result:
    """The result from the side of the one player in a pairing."""
    found = "=" if "=" in (penalty(text) or "") else result(text)
    return FOR_BLACK.get(found, found) if is_black and not is_lone_score(text) else found


def is_bye_word(text: str) -> bool:
    return fields.plain(text).strip("()-*., ") in _BYES


def is_bye(entrant: Entrant) -> bool:
    """Bye is a surname too, but a bye has no id, rating or year of birth."""
    is_someone = entrant.id or entrant.national_id or entrant.rating or entrant.birth_year
    return not is_someone and is_bye_word(entrant.name or "")


@lru_cache(maxsize=1024)
def board(text: str) -> int | None:
    """Also from `3.2`, which is board 2 of match 3."""
    return fields.whole(re.sub(r"^[0-9]+\.(?=0*[1-9])", "", text), "board", limits.MAX_REPORT_PLAYERS) or None


@lru_cache(maxsize=1024)
def round_number(text: str) -> int:
    """The round, also from `R3`, and from `3.2`, which adds a board or a game."""
    found = _ROUND.fullmatch(fields.plain(text))
    if not text:
        raise BadValue("The round is empty. Give each game its round.")
    if dates.is_date(text) and "-" in text:
        raise BadValue(f"The round {quoted(text)} is a date. Format the column as text and enter it again.")
    if not found or not 1 <= int(found[1]) <= limits.MAX_ROUNDS:
        raise BadValue(f"The round {quoted(text)} is not a number from 1 to {limits.MAX_ROUNDS:,}.")
    return int(found[1])
