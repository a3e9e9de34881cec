"""Registered players whom a name could stand for."""

from collections import Counter
from dataclasses import dataclass

from ledger.common import names
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View

# A word that more players than this share says too little to look anyone up by, if the name has a rarer one.
COMMON_WORD = 500


@dataclass(frozen=True)
class Lookalike:
    id: int
    name: str
    birth_year: int | None
    same_name: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.id}" + (f", born {self.birth_year})" if self.birth_year else ")")


def lookalikes(view: View, name: str, birth_year: int | None) -> list[Lookalike]:
    """The same name and no other birth year first. A duplicate is found under the id that survives."""
    words = {*names.search_words(name), *names.syllabic_words(name)}
    sharing = sorted((view.texts.players_named(word, whole_words=True) for word in words), key=len)
    rare = [players for players in sharing if len(players) <= COMMON_WORD]
    hits = Counter(player for players in sharing for player in players)
    candidates = {player for players in rare for player in players} | {
        p for p, n in hits.items() if n > 1 or len(sharing) == 1
    }
    aliases, found = survivors(view.state), []
    for id, known_as in view.names(candidates).items():
        exact = names.same(name, known_as)
        if (exact or names.near(name, known_as)) and (player := view.state.players.get(id)):
            year_fits = None in (birth_year, player.birth_year) or birth_year == player.birth_year
            if exact or year_fits:
                lookalike = Lookalike(aliases.get(id, id), known_as, player.birth_year, exact)
                found.append(((not (exact and year_fits), lookalike.id, known_as, id), lookalike))
    best: dict[int, Lookalike] = {}
    for _, lookalike in sorted(found):
        best.setdefault(lookalike.id, lookalike)
    return list(best.values())
