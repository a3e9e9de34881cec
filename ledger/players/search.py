"""Finding players by what someone types: an id, or a name spelt as they remember it."""

import re
from collections.abc import Iterator

from ledger.common import names
from ledger.common.text import words
from ledger.projections.state.as_of import survivors
from ledger.projections.state.register import code_holders, holders
from ledger.projections.state.view import View

# A shorter word is a beginning of too many names to be worth spelling another way, and a longer one is no name.
RESPELT_LENGTHS = range(4, 31)


def matching_ids(view: View, text: str, codes: bool = False) -> list[int]:
    """By either kind of id, or by the beginnings of the name's words in any order and without accents.

    Member codes are not public, so they are looked up only with `codes`.
    """
    text, aliases = text.strip(), survivors(view.state)
    numbers = [int(text)] if text.isascii() and text.isdigit() and len(text) < 16 else []
    found = [id for ids in holders(view.state, numbers).values() for id in ids] + _named(view, text)
    found += code_holders(view.state, [text]).values() if codes else []
    return list(dict.fromkeys(aliases.get(id, id) for id in found))


def _named(view: View, text: str) -> list[int]:
    """First those whose names are spelt as typed."""
    as_typed = view.texts.players_named(text)
    # Two words are tried, since one may be a given name that the register lacks.
    longest = sorted(words(_without_joins(text)), key=len)[-2:]
    spellings = {spelling for word in longest if len(word) in RESPELT_LENGTHS for spelling in _spellings(word)}
    likely = {id for spelling in spellings for id in view.texts.players_named(spelling)}
    others = view.names(likely.difference(as_typed))
    return as_typed + sorted(id for id, name in others.items() if _answers_to(name, text))


def _spellings(word: str) -> Iterator[str]:
    """How the index may have a word: as it is, without or with an umlaut's e, or as two words."""
    yield word
    yield re.sub("(?<=[aou])e", "", word)
    for vowel in re.finditer("[aou]", word):
        yield f"{word[: vowel.end()]}e{word[vowel.end() :]}"
    for cut in range(1, len(word) - 1):
        yield f"{word[:cut]} {word[cut : cut + 2]}"


def _answers_to(name: str, typed: str) -> bool:
    """Each typed word begins a word of the name, or several run together; or the two are near."""
    parts = [words(part) for spelling in (name, names.spelt_out(name)) for part in spelling.split(",")]
    run_together = ["".join(part[start:]) for part in parts for start in range(len(part))]
    plainly = set(names.spelt_plainly(name))

    def has(word: str) -> bool:
        return any(own.startswith(word) for own in run_together) or plainly.issuperset(names.spelt_plainly(word))

    return names.near(name, typed) or any(all(map(has, words(reading))) for reading in (typed, _without_joins(typed)))


def _without_joins(name: str) -> str:
    """O'Brien as OBrien, and Mary-Anne as MaryAnne."""
    return re.sub("['’-]", "", name)
