"""How closely two names resemble each other, in steps from the same name to a different one."""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from anyascii import anyascii
from nicknames import NickNamer

from ledger.common.names import letters, spelt_plainly

# same: they differ only in order, case, accents, spaces and punctuation.
# spelling: they differ only in one mistyped word, or a middle initial.
# form: they differ only in a short or long form, an initial, or a further name.
Likeness = Literal["same", "spelling", "form", "surname", "given name", "different"]
CLOSEST_FIRST = get_args(Likeness)
WHOLLY_ALIKE: tuple[Likeness, ...] = ("same", "spelling", "form")  # and not only in the surname or the given name
_WordLikeness = Literal["spelling", "initial", "form"]

# In a shorter word, one letter more or less makes another name: Li, Lin and Liu.
SHORTEST_MISSPELT_WORD, SHORTEST_SIMILAR_WORD = 5, 4
SHORTEST_TELLING_WORD = 2
MISSPELT, SIMILAR = 0.8, 0.76  # as `difflib` measures two words
NAMES_KEPT = 100_000


class _Name(NamedTuple):
    words: tuple[str, ...]
    surname: frozenset[str] | None  # the words before the comma
    run_together: frozenset[str]  # beginning with each of the words in turn


@lru_cache(maxsize=NAMES_KEPT)
def name_key(name: str) -> tuple[str, ...]:
    """The same for a name in any order and case, with or without accents."""
    return tuple(sorted(spelt_plainly(letters(name))))


def likeness(one: str, other: str) -> Likeness:
    if one == other:
        return "same"
    ours, theirs = _parsed(one), _parsed(other)
    if _is_latin(ours) != _is_latin(theirs):
        ours, theirs = _parsed(anyascii(one)), _parsed(anyascii(other))
    if ours.run_together & theirs.run_together or sorted(ours.words) == sorted(theirs.words):
        return "same"
    shorter, longer = sorted((ours, theirs), key=lambda name: len(name.words))
    shared = [word for word in shorter.words if word in longer.words and len(word) >= SHORTEST_TELLING_WORD]
    if not _share_a_surname(ours, theirs):
        return "given name" if shared else "different"
    paired = _paired(shorter, longer)
    if paired is None:
        return "surname"
    differences, further = paired
    slips = differences.count("spelling")
    is_in_full = len(shared) + slips >= 2 and all(len(word) == 1 for word in further)
    return "spelling" if is_in_full and slips <= 1 and "form" not in differences else "form"


@cache
def other_forms(given_name: str) -> frozenset[str]:
    """Such as Bill for William, and William for Bill. The list knows English names only."""
    known = _nicknames()
    return frozenset(known.nicknames_of(given_name) | known.canonicals_of(given_name))


@cache
def _nicknames() -> NickNamer:
    """Spelt as names are compared here."""
    lookup: dict[str, set[str]] = {}
    for name, short_forms in NickNamer.default_lookup().items():
        lookup.setdefault("".join(spelt_plainly(name)), set()).update("".join(spelt_plainly(s)) for s in short_forms)
    return NickNamer(nickname_lookup=lookup)


@lru_cache(maxsize=NAMES_KEPT)
def _parsed(name: str) -> _Name:
    joined = re.sub("['’]", "", name)
    words = spelt_plainly(joined)
    surname = frozenset(spelt_plainly(joined.partition(",")[0])) if "," in name else None
    return _Name(tuple(words), surname, frozenset("".join(words[at:] + words[:at]) for at in range(len(words))))


def _is_latin(name: _Name) -> bool:
    return all(map(str.isascii, name.words))


def _share_a_surname(one: _Name, other: _Name) -> bool:
    """Without a comma, any word may be the surname."""
    ours, theirs = (
        [word for word in name.surname or name.words if len(word) >= SHORTEST_TELLING_WORD] for name in (one, other)
    )
    return any(a == b or _is_similar(a, b, SIMILAR) for a in ours for b in theirs)


def _paired(shorter: _Name, longer: _Name) -> tuple[list[_WordLikeness], list[str]] | None:
    """How each word of the shorter name that the longer lacks resembles one of its words, and the words left over."""
    ours, theirs = Counter(shorter.words), Counter(longer.words)
    surnames = (shorter.surname or frozenset()) | (longer.surname or frozenset())
    free, differences = list((theirs - ours).elements()), []
    for word in (ours - theirs).elements():
        fitting = [(other, how) for other in free if (how := _word_likeness(word, other, surnames))]
        if not fitting:
            return None
        free.remove(fitting[0][0])
        differences.append(fitting[0][1])
    return differences, free


def _word_likeness(one: str, other: str, surnames: frozenset[str]) -> _WordLikeness | None:
    short, long = sorted((one, other), key=len)
    is_surname = one in surnames or other in surnames
    # The last letter of a given name may tell a sister from her brother: Maria and Mario.
    has_the_same_ends = one[0] == other[0] and (is_surname or one[-1] == other[-1])
    if has_the_same_ends and len(long) >= SHORTEST_MISSPELT_WORD and _is_similar(one, other, MISSPELT):
        return "spelling"
    if _is_similar(one, other, SIMILAR):
        return "form"
    if is_surname or not (one + other).isalpha():
        return None
    if short == long[0]:
        return "initial"
    is_shortened = short[0] == long[0] and _has_in_order(long, short)
    return "form" if is_shortened or other in other_forms(one) else None


def _is_similar(one: str, other: str, least: float) -> bool:
    if max(len(one), len(other)) < SHORTEST_SIMILAR_WORD or any(map(str.isdigit, one + other)):
        return False
    matcher = SequenceMatcher(None, min(one, other), max(one, other))
    return matcher.quick_ratio() >= least and matcher.ratio() >= least


def _has_in_order(word: str, wanted: str) -> bool:
    """As Thomas has the letters of Tom."""
    remaining = iter(word)
    return all(letter in remaining for letter in wanted)
