"""Whether a text has someone's full name, or only their surname."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ledger.common.likeness import WHOLLY_ALIKE, likeness
from ledger.common.names import spelt_plainly
from ledger.common.text import words

STAND_IN = "[erased]"
# Initials and particles such as "de" belong to too many other people and sentences.
SHORTEST_DISTINCTIVE_WORD = 3
_SENTENCE_END = re.compile(r"(?<=\w\w)[.;!?]\s")
_NOTHING = "(?!)"


@dataclass(frozen=True)
class Name:
    """Patterns for text without case, accents or punctuation."""

    text: str
    full: str  # the surname next to a given name, in either order
    family: str
    surname: str  # the same, or the first word of a name without a comma
    given_name: str
    any_word: str

    @classmethod
    def of(cls, text: str) -> Self:
        family, comma, given = text.partition(",")
        if not comma:
            given, _, family = text.rpartition(" ")
        surname, given_name, any_word = _one_of(family), _one_of(given), _one_of(text, shortest=1)
        between = rf" ?(?:(?:{any_word}|\b\w\b) )*"
        full = f"{surname}{between}{given_name}|{given_name}{between}{surname}"
        if not given and unicodedata.east_asian_width(text[0]) == "W":
            full = surname  # these scripts write a whole name as one word
        # Without a comma, the surname may as well stand first.
        either_end = surname if comma else f"{surname}|{_one_of(text.split()[0])}"
        return cls(text, full, surname, either_end, given_name, any_word)


def has_full_name(text: str, names: Sequence[Name]) -> bool:
    if any(sorted(spelt_plainly(text)) == sorted(spelt_plainly(name.text)) for name in names):
        return True
    return any(re.search(name.full, _plain(sentence)) for sentence in _SENTENCE_END.split(text) for name in names)


def has_surname(text: str, names: Sequence[Name]) -> bool:
    return any(re.search(name.surname, _plain(text)) for name in names)


def may_be_one_person(name: str, other: str) -> bool:
    return likeness(name, other) in WHOLLY_ALIKE


def is_namesake(other: str, names: Sequence[Name]) -> bool:
    """Whether another person's name has the surname and a given name of one of these."""
    return has_full_name(other, names) or any(
        re.search(name.family, _plain(other)) and re.search(name.given_name, _plain(other)) for name in names
    )


def without(text: str, names: Sequence[Name]) -> str:
    """With a stand-in for each word of the names. Initials and particles go only where the name stands in full."""
    in_full = has_full_name(text, names)
    hidden = [name.any_word if in_full else f"{name.surname}|{_one_of(name.text)}" for name in names]
    pattern = "|".join(hidden) or _NOTHING
    return re.sub(r"[^\W_]+", lambda word: STAND_IN if re.search(pattern, _plain(word[0])) else word[0], text)


def _plain(text: str) -> str:
    return " ".join(spelt_plainly(text))


def _one_of(part: str, shortest: int = SHORTEST_DISTINCTIVE_WORD) -> str:
    """A pattern for any word of it, and for O'Neill as ONeill. Short words count where there is no longer one."""
    every = {*words(part), *words(re.sub("['’-]", "", part))}
    chosen = {word for word in every if len(word) >= shortest} or {word for word in every if not _is_initial(word)}
    # Other scripts run words together or add endings to a name.
    patterns = [rf"\b{_plain(word)}\b" if word.isascii() else rf"{_plain(word)}\w*" for word in sorted(chosen)]
    return f"(?:{'|'.join(patterns) or _NOTHING})"


def _is_initial(word: str) -> bool:
    return len(word) == 1 and unicodedata.east_asian_width(word) != "W"
