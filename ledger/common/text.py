"""Users' text: what may be stored, how it is compared, and how it stays text in a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence

from ledger.errors import Refusal
from ledger.messages import Message, joined

MAX_NAME = 200
MAX_REASON = 4000

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})
_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_WORD = re.compile(r"[^\W_]+")
# Accents, and the vowel points of Hebrew and Arabic. The marks of other scripts are letters in their own right.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670]")

# A spreadsheet may split a line at another separator than ours, and then takes no notice of our quotes. So a formula
# can begin at the start of a text or after any separator. After a space or a comma, + and - are ordinary punctuation.
_CELL_START, _SIGN = r"(?:^|(?<=[;|\t\r\n]))", r"""(?=['" ]*[=+\-@])"""
_WORD_START, _EQUALS = r"(?<=[ ,])", r"""(?=['"]*=\S)"""
_FORMULA = re.compile(f"{_CELL_START}{_SIGN}|{_WORD_START}{_EQUALS}")
_GUARD = re.compile(f"{_CELL_START}'{_SIGN}|{_WORD_START}'{_EQUALS}")


def clean(text: str, what: str, limit: int = MAX_NAME) -> str:
    """One line of text as it is stored. Control characters are refused, so that both databases take the same."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if not line:
        raise Refusal(f"The {what} is empty.")
    if len(line) > limit:
        raise Refusal(f"The {what} has {len(line)} characters; the limit is {limit}.")
    if found := _UNSTORABLE.search(line):
        raise Refusal(f"The {what} holds the unprintable character U+{ord(found[0]):04X}. Type it again without it.")
    return line


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    folded = text.casefold()
    if not folded.isascii():
        folded = _ACCENT.sub("", unicodedata.normalize("NFKD", folded.translate(_PLAIN_LETTERS)))
    return written_words(folded)


def written_words(text: str) -> list[str]:
    """The same, with their accents."""
    if text.isascii():
        return _WORD.findall(text.lower())
    # A pattern's \w would cut a Hindi or Thai word at each vowel sign.
    letters = unicodedata.normalize("NFKC", text.casefold())
    return "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in letters).split()


def spreadsheet_safe(text: str) -> str:
    """A CSV cell with an apostrophe wherever a spreadsheet could begin a formula."""
    return _FORMULA.sub("'", text)


def unguarded(text: str) -> str:
    """Undoes `spreadsheet_safe`."""
    return _GUARD.sub("", text)


def counted(number: int, noun: str) -> str:
    plural = "entries" if noun == "entry" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def in_words(number: int, noun: str) -> str:
    """As `counted`, with a small number spelt out."""
    digits, _, rest = counted(number, noun).partition(" ")
    return f"{_SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else digits} {rest}"


def listed(items: Sequence[object]) -> str:
    """Such as “a, b and c”."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def some(items: Sequence[object], most: int = 10, separator: str = "; ") -> str:
    """The first few, and how many more there are."""
    more = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return joined(separator, [*items[:most], *more])


def itemised(heading: str, items: Sequence[object], most: int = 100) -> str:
    return Message(heading, "\n  ", some(items, most, "\n  "))
