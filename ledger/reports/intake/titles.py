"""What the names of files, sheets and events say about a section."""

import re
from collections import Counter
from collections.abc import Sequence

from ledger.common.text import words

# Words that one person puts into an event's name and another leaves out.
FILLER = re.compile("the|of|and|chess|tournament|championships?|congress|results?|report|[0-9]+(?:st|nd|rd|th)")
YEAR = re.compile("(?:19|20)[0-9]{2}")
# Words that name a section wherever they stand, and those that may qualify one.
SECTION = re.compile(
    "u[0-9]+|under|open|masters?|premier|major|minor|inter|intermediate|challengers?|reserves?|novices?|juniors?|"
    "seniors?|wom[ae]ns?|girls|ladies|rapid|rapidplay|blitz|division|div|group"
)
QUALIFIER = re.compile(r".|[0-9]+\+?|i+|iv")

_ABOUT_THE_FILE = re.compile(
    "section|final|draft|corrected|new|old|copy|export|games|crosstable|table|sheet|tabelle|attachment|"
    "trf|fide|pgn|csv|rating|re|fwd?|for|from|all"
)
_ROUND_DATE_OR_VERSION = re.compile(
    r"(?i)(?<![^\W_])(?:rounds?|runde|ronde|ronda|turno|rnd|rd|r|v|sheet)[ _.-]?[0-9]+|\([0-9]+\)|"
    r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}|[0-9]{6,}|(?:19|20)[0-9]{2}[-/–][0-9]{2}|"
    r"(?<![^\W_])[0-9]+(?:st|nd|rd|th)|['’]s\b"
)
_UNDER = re.compile(r"(?i)(?<![^\W_])u[ _-](?=[0-9])")
_WORD = re.compile(r"[Uu][0-9]+|[^\W\d_]+|[0-9]+\+?")


def section_in(titles: Sequence[str], code: str, event: str) -> str:
    """What all the titles say beyond the event's code and name, such as `Minor` for `harbour_minor_r1`."""
    first, *others = (_own_words(title, code, event) for title in titles)
    own = [word for word in first if all(key(word) in map(key, other) for other in others)]
    if any(map(_is_section_word, own)):
        own = [word for word in own if _is_section_word(word) or QUALIFIER.fullmatch(key(word))]
    return " ".join(word.capitalize() if word.islower() else word for word in own)


def section_words(title: str) -> str:
    """Such as `Open` for `Harbour Open`."""
    return " ".join(word.capitalize() for word in _words(title) if _is_section_word(word))


def is_only_a_section(title: str) -> bool:
    """Such as `Minor results`, but not `Minor prizes`."""
    own = _words(title)
    return bool(own) and all(map(_is_section_word, own))


def key(name: str) -> str:
    """The same for one name in any case and spacing."""
    return "".join(word for word in words(name) if word != "section").replace("under", "u")


def _own_words(title: str, code: str, event: str) -> list[str]:
    without_code = re.sub(rf"(?i)(?<![^\W_]){re.escape(code)}(?![^\W_])", " ", title, count=1)
    unused, own = Counter(map(key, _words(event))), []
    for word in _words(without_code):
        unused[key(word)] -= 1
        if unused[key(word)] < 0:
            own.append(word)
    return own


def _words(title: str) -> list[str]:
    found = _WORD.findall(_UNDER.sub("U", _ROUND_DATE_OR_VERSION.sub(" ", title)))
    # After "Under", 2000 is a rating and no year.
    return [
        word for before, word in zip(["", *found], found, strict=False) if before.lower() == "under" or _tells(word)
    ]


def _tells(word: str) -> bool:
    return not any(pattern.fullmatch(word.lower()) for pattern in (FILLER, YEAR, _ABOUT_THE_FILE))


def _is_section_word(word: str) -> bool:
    return bool(SECTION.fullmatch(word.lower()))
