"""Registered players whom a name could stand for."""

from collections import Counter
from dataclasses import dataclass

from ledger.common import names
from ledger.common.likeness import other_forms
from ledger.common.text import words as plain_words
from ledger.players.identity import fit_of_birth_years
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View

# A word that more players than this share says too little to look anyone up by, if the name has a rarer one.
COMMON_WORD = 500
BEGINNING = 4  # letters, which find a word that is misspelt further on


@dataclass(frozen=True)
class Lookalike:
    id: int
    name: str
    birth_year: int | None

    def __str__(self) -> str:
        return f"{self.name} ({self.id}" + (f", born {self.birth_year})" if self.birth_year else ")")


def lookalikes(view: View, name: str, birth_year: int | None) -> list[Lookalike]:
    """The same name and no other birth year first. A duplicate is found under the id that survives."""
    aliases, found = survivors(view.state), []
    for id, known_as in view.names(sharing_words(view, name)).items():
        exact = names.same(name, known_as)
        if (exact or names.near(name, known_as)) and (player := view.state.players.get(id)):
            year_fits = fit_of_birth_years(birth_year, player.birth_year) != "conflicts"
            if exact or year_fits:
                lookalike = Lookalike(aliases.get(id, id), known_as, player.birth_year)
                found.append(((not (exact and year_fits), lookalike.id, known_as, id), lookalike))
    best: dict[int, Lookalike] = {}
    for _, lookalike in sorted(found):
        best.setdefault(lookalike.id, lookalike)
    return list(best.values())


def sharing_words(view: View, name: str) -> set[int]:
    """Those whose names are worth comparing: with a rare word of this one, two of its words, or their beginnings."""
    words = {*names.search_words(name), *names.syllabic_words(name)}
    sharing = [view.texts.players_named(word, whole_words=True) for word in words]
    found = {player for players in sharing if len(players) <= COMMON_WORD or len(words) == 1 for player in players}
    if common := [players for players in sharing if len(players) > COMMON_WORD]:
        forms = {form for word in words for form in other_forms(word)}
        sharing += [view.texts.players_named(form, whole_words=True) for form in forms - words]
        hits = Counter(player for players in sharing for player in players)
        found |= {player for players in common for player in players if hits[player] > 1}
    beginnings = " ".join(word[:BEGINNING] for word in plain_words(name) if len(word) > 1)
    return found.union(view.texts.players_named(beginnings))
