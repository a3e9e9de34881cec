"""Players who may be in the register twice."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from ledger.common import names
from ledger.common.progress import Progress, silent
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.register import reports_with_both
from ledger.projections.state.view import View


@dataclass(frozen=True)
class LikelyDuplicate:
    id: int
    name: str
    other_id: int
    other_name: str
    evidence: str


def likely_duplicates(view: View, progress: Progress = silent) -> list[LikelyDuplicate]:
    """Pairs with the same or nearly the same name whom nothing on record tells apart."""
    state, aliases = view.state, survivors(view.state)
    register = {player.id: player for player in state.players.all() if player.id not in aliases}
    known_as = view.names(register)
    alike: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for id, name in known_as.items():
        for key in names.comparison_keys(name):
            alike[key].append(id)
    pairs = set()
    for done, ids in enumerate(alike.values(), 1):
        for one, other in combinations([register[id] for id in ids], 2):
            facts = (one.birth_year, other.birth_year), (one.fide_id, other.fide_id), (one.sex, other.sex)
            if all(a == b or None in (a, b) for a, b in facts) and names.near(known_as[one.id], known_as[other.id]):
                pairs.add((one.id, other.id))
        progress(done, len(alike))
    found = []
    for a, b in sorted(pairs):
        if not reports_with_both(state, ids_of(a, aliases), ids_of(b, aliases)):
            years = register[a].birth_year, register[b].birth_year
            evidence = "the same name" if names.same(known_as[a], known_as[b]) else "nearly the same name"
            evidence += f", both born in {years[0]}" if all(years) else ", and a birth year is unknown"
            found.append(LikelyDuplicate(a, known_as[a], b, known_as[b], evidence))
    return found
