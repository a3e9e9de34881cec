"""How alike two spellings of a player's name are."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import permutations

from anyascii import anyascii

from ledger.common.text import words, written_words

SIMILAR_WORD = 0.75
_E_OF_AN_UMLAUT = re.compile("(?<=[aou])e")
_SYLLABLE = "[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]"


def same(one: str, other: str) -> bool:
    return letters(one) == letters(other)


def letters(name: str) -> str:
    """A name in lower case, without punctuation. A Chinese, Japanese or Korean name also loses its spaces."""
    return re.sub(f"(?<={_SYLLABLE}) (?={_SYLLABLE})", "", " ".join(written_words(name)))


def near(one: str, other: str) -> bool:
    """They differ at most in accents, the order of the words, initials, and further given names."""
    if same(one, other):
        return True
    shorter, longer = sorted((spelt_plainly(one), spelt_plainly(other)), key=len)
    if len(shorter) < min(2, len(longer)) or not _whole(shorter) & _whole(longer) or not _fit(shorter, longer):
        return False
    return _whole(shorter) == _whole(longer) or _could_share_a_surname(one, other)


def _fit(ones: list[str], others: list[str]) -> bool:
    """Each word of the shorter has its own word in the longer: the same, or one is the other's initial."""
    shorter, longer = sorted((Counter(ones), Counter(others)), key=Counter.total)
    free = list((longer - shorter).elements())
    for word in (shorter - longer).elements():
        fitting = [whole for whole in free if whole == word[0] or whole[0] == word]
        if not fitting:
            return False
        free.remove(fitting[0])
    return True


def _could_share_a_surname(one: str, other: str) -> bool:
    """A surname stands before the comma. It is never the other's initial or given name."""
    one, other = sorted((one, other), key=lambda name: "," not in name)
    surname, given = (spelt_plainly(part) for part in one.partition(",")[::2])
    other_surname, other_given = (spelt_plainly(part) for part in other.partition(",")[::2])
    ours, theirs = _whole(surname), _whole(other_surname)
    if "," in other:
        return bool(ours and theirs) and (ours <= theirs or theirs <= ours) and _fit(given, other_given)
    if "," in one and ours <= theirs:
        return True
    # Any word may be the surname here, so only one of the two may have whole words that the other lacks.
    everything = _whole(surname + given)
    return bool(ours & theirs) and (everything <= theirs or theirs <= everything)


def _whole(spelt: list[str]) -> set[str]:
    return {word for word in spelt if len(word) > 1}


def plainly_different(one: str, other: str) -> bool:
    """No word of one resembles a word of the other. Names in two scripts are compared in Latin letters."""
    if same(one, other):
        return False
    ones, others = spelt_plainly(anyascii(one)), spelt_plainly(anyascii(other))
    pairs = ((a, b) for a in ones for b in others if len(a) > 1 < len(b))
    return ones != others and not any(
        a in b or b in a or SequenceMatcher(None, a, b).ratio() >= SIMILAR_WORD for a, b in pairs
    )


def search_words(name: str) -> list[str]:
    """The words to look a near match up by: as written, and with `ue` for `ü` either way round."""
    return sorted(word for word in {*words(name), *words(spelt_out(name)), *spelt_plainly(name)} if len(word) > 1)


def syllabic_words(name: str) -> set[str]:
    """A Chinese, Japanese or Korean name may be on record run together, or with a space after the surname."""
    whole = letters(name)
    return {whole, whole[:1], whole[:2]} if re.fullmatch(f"{_SYLLABLE}+", whole) else set()


def comparison_keys(name: str) -> set[tuple[str, str]]:
    """Near names share one of these: a whole word with the initial of another."""
    spelt = spelt_plainly(name)
    pairs = {(word, other[0]) for word, other in permutations(spelt, 2) if len(word) > 1}
    return pairs or {(word, "") for word in spelt}


def spelt_out(name: str) -> str:
    return name.casefold().translate({ord("ä"): "ae", ord("ö"): "oe", ord("ü"): "ue"})


def spelt_plainly(name: str) -> list[str]:
    # Pairing programs write Müller as Muller or as Mueller.
    return [_E_OF_AN_UMLAUT.sub("", word) for word in words(name)]
