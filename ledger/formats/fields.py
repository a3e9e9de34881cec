"""One cell's text to one valid value. An empty cell gives None, and an unreadable one raises BadValue."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from ledger.common.member_codes import member_code
from ledger.common.text import clean
from ledger.errors import Refusal
from ledger.formats import dates, limits
from ledger.formats.faults import BadValue, quoted
from ledger.formats.values import Sex

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-") | {"⁄": "/", "’": "'"})
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_NOTHING = {"", "-", "--", ".", "?", "n/a", "na", "nan", "null", "none", "unknown", "\\n"}
_UNRATED = {"unrated", "unr", "unr.", "ur", "nr"}
_WHOLE = re.compile(r"\+?([0-9]{1,30})(?:[.,]0*)?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\2[0-9]{3}){0,4})(?:(?!\2)[.,]0+)?")
_DECIMAL = re.compile(r"\+?([0-9]{1,6}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_FRACTION = re.compile(r"(?:([0-9]{1,6}) )?(1/2|1/4|3/4)")
_FRACTIONS = {"1/2": Decimal("0.5"), "1/4": Decimal("0.25"), "3/4": Decimal("0.75")}
_SCIENTIFIC = re.compile(r"[0-9][.,]?([0-9]{0,20})e\+?([0-9]{1,2})")

TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")
_TITLES = {title: title for title in TITLES}
_OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
_TITLES |= _OLD_TITLES | {f"W{old}": f"W{new}" for old, new in _OLD_TITLES.items()}
_TITLES |= {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}  # as French programs write them
_SEXES: dict[str, Sex] = {"m": "M", "male": "M", "man": "M", "f": "F", "w": "F", "female": "F", "woman": "F"}


def plain(text: str) -> str:
    """A cell that holds a number or a code, in lower case and without typographic variety."""
    if not text.isascii():
        spaced = re.sub("(?=[¼½¾])", " ", _INVISIBLE.sub("", text))
        text = unicodedata.normalize("NFKC", spaced).translate(_DASHES)
    text = " ".join(text.lower().split())
    # Both are ways of telling a spreadsheet to keep a cell as text.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def visible(text: str) -> str:
    """Without outer spaces, and without the unseen marks that come with text copied from web pages."""
    return (text if text.isascii() else _INVISIBLE.sub("", text)).strip()


def is_empty(text: str) -> bool:
    return plain(text) in _NOTHING


def whole(text: str, what: str, highest: int) -> int | None:
    """A whole number from 0 up, also as a spreadsheet writes it: `1234.0`, `1,234` or `1 234`."""
    if text.isascii() and text.isdigit() and len(text) < 30:
        number = int(text)
    elif (cell := plain(text)) in _NOTHING:
        return None
    elif found := _GROUPED.fullmatch(cell):
        number = int(found[1].replace(found[2], ""))
    elif found := _WHOLE.fullmatch(cell):
        number = int(found[1])
    elif (found := _SCIENTIFIC.fullmatch(cell)) and len(found[1]) == int(found[2]):  # no digit was lost
        number = int(cell[0] + found[1])
    else:
        raise _not_a_number(text, what, "a whole number without a sign")
    if number > highest:
        raise BadValue(f"The {what} {quoted(text)} is above the limit of {highest:,}.")
    return number


@lru_cache(maxsize=1024)
def decimal(text: str, what: str) -> Decimal | None:
    """A number from 0 up, with a decimal point, a decimal comma or a fraction such as ½."""
    if (cell := plain(text)) in _NOTHING:
        return None
    if found := _FRACTION.fullmatch(cell):
        return int(found[1] or 0) + _FRACTIONS[found[2]]
    if found := _DECIMAL.fullmatch(cell):
        return Decimal(found[1].replace(",", "."))
    raise _not_a_number(text, what, "a number from 0 up, such as 12 or 12.5")


def _not_a_number(text: str, what: str, wanted: str) -> BadValue:
    cell = plain(text)
    if _SCIENTIFIC.fullmatch(cell):
        cause = (
            "is in a spreadsheet's scientific form, which can lose digits. Format the column as text and enter it again"
        )
    elif dates.looks_like_date(cell):
        cause = "was turned into a date by a spreadsheet. Format the column as text and enter it again"
    elif cell.startswith(("#", "=")):
        cause = "is a spreadsheet's formula or error, not a value. Enter the value itself"
    else:
        cause = f"is not {wanted}"
    return BadValue(f"The {what} {quoted(text)} {cause}.")


def player_id(text: str) -> int | None:
    """Pairing programs write 0 for a player who has no id."""
    if text.endswith((".000", ",000")) and 4 < len(text) <= 7:
        raise BadValue(f"The id {quoted(text)} could be {text[:-4]} or {text[:-4]}000. Write it with digits only.")
    return whole(text, "id", limits.MAX_ID) or None


def id_or_code(text: str) -> tuple[int | None, str | None]:
    """A report's id cell holds a number or a member's code, such as D50113, perhaps in quotation marks."""
    bare = text.strip("'\"‘’“” ")
    if not text or bare.isdigit():
        return player_id(bare), None
    # A spreadsheet may have made a date of a number.
    if not re.fullmatch("[0-9][0-9eE]*", bare) and (code := member_code(bare)) and not dates.looks_like_date(bare):
        return None, code
    return player_id(text), None


@lru_cache(maxsize=8192)
def rating(text: str) -> int | None:
    return None if plain(text) in _UNRATED else whole(text, "rating", limits.MAX_RATING) or None


@lru_cache(maxsize=1024)
def birth_year(text: str) -> int | None:
    """The year alone, from a year or from a date of birth in any order."""
    cell = plain(text)
    if cell in _NOTHING or not cell.strip("0./-? "):
        return None
    # 19800 may be a day in 1954, or a slip for 1980. Only the rest of its column can tell.
    if (day := dates.from_day_number(cell)) and not cell.startswith(("19", "200", "201", "202")):
        return day.year
    if found := _GROUPED.fullmatch(cell):
        cell = found[1].replace(found[2], "")
    years = re.findall(r"(?<![0-9])([0-9]{4})(?:[01][0-9][0-3][0-9])?(?![0-9])", cell)
    if len(years) != 1 or cell.startswith("-"):
        raise BadValue(f"The birth year {quoted(text)} does not give a year in four digits, such as 1987.")
    if years[0] == "0000":
        return None
    if not limits.MIN_YEAR <= int(years[0]) <= limits.MAX_YEAR:
        raise BadValue(f"The birth year {quoted(text)} is not between {limits.MIN_YEAR} and {limits.MAX_YEAR}.")
    return int(years[0])


@lru_cache(maxsize=1024)
def federation(text: str) -> str | None:
    code = plain(text)
    if re.fullmatch("[a-z]{3}", code) and text != "NaN":  # data tools write NaN for an empty cell
        return code.upper()
    if code in _NOTHING or code == "*":  # FIDE's older lists have a star for a player without one
        return None
    raise BadValue(f"The federation {quoted(text)} is invalid: it is not a code of three letters, such as IRL.")


@lru_cache(maxsize=256)
def sex(text: str) -> Sex | None:
    if (cell := plain(text)) in _SEXES or cell in _NOTHING:
        return _SEXES.get(cell)
    raise BadValue(f"The sex {quoted(text)} is not M or F.")


@lru_cache(maxsize=256)
def title(text: str) -> str | None:
    if (cell := plain(text)).upper() in _TITLES or cell in _NOTHING:
        return _TITLES.get(cell.upper())
    raise BadValue(f"The title {quoted(text)} is not one of FIDE's playing titles.")


def name_if_any(text: str, what: str) -> str | None:
    """Of a club, region or team, where a cell such as `-` or `none` means that there is none."""
    return None if is_empty(text) else name(text, what)


def name(text: str, what: str = "name") -> str | None:
    if not (text := visible(text)):
        return None
    try:
        return clean(text, what)
    except Refusal as refusal:
        raise BadValue(str(refusal)) from refusal
