"""Finding members by name for an organiser, who is shown no more than the players' file holds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ledger.common.likeness import likeness
from ledger.common.text import words
from ledger.events.results import GUEST, ResultsReported
from ledger.lists import summaries
from ledger.players import Membership, children, matching_ids, memberships, withheld
from ledger.projections.state.view import View
from ledger.rules.editions import Pool
from ledger.tournaments import sections_of

MOST_FOUND = 8
# Putting the best first means reading each name, so a search as wide as one letter stops here.
MOST_COMPARED = 300


@dataclass(frozen=True)
class FoundPlayer:
    id: int
    name: str | None
    club: str | None  # a child's is only for staff
    birth_year: int | None
    rating: int | None


def find_players(
    view: View, text: str, pool: Pool, likely: Collection[int] = (), for_staff: bool = False
) -> tuple[list[FoundPlayer], bool]:
    """The best fits for a name or an id, the `likely` ones first, and whether more fit. Only staff get private ones."""
    ids = sorted(matching_ids(view, text, codes=True), key=lambda id: id not in likely)[:MOST_COMPARED]
    hidden, known_as, typed = () if for_staff else withheld(view.state, ids), view.names(ids), set(words(text))

    def best_first(id: int) -> tuple[bool, int, list[str]]:
        name = words(known_as.get(id, ""))
        return id not in likely, len(typed.difference(name)), name

    public = sorted((id for id in ids if id not in hidden), key=best_first)
    return found_by_id(view, public[:MOST_FOUND], pool, for_staff), len(public) > MOST_FOUND


def is_a_private_name(view: View, text: str) -> bool:
    """Whether a private member has this whole name. A report with the name would show as much."""
    names = view.names(withheld(view.state, matching_ids(view, text)[:MOST_COMPARED]))
    return any(likeness(text, name) == "same" for name in names.values())


def found_by_id(view: View, ids: Sequence[int], pool: Pool, for_staff: bool = False) -> list[FoundPlayer]:
    """In the same order, without those who are unknown or, unless it is for staff, private."""
    if not ids:
        return []
    hidden, young = ((), ()) if for_staff else (withheld(view.state, ids), children(view, ids))
    known = {player.id: player for player in summaries(view, ids, pool) if player.id not in hidden}
    clubs = memberships(view, view.today, [id for id in known if id not in young])
    return [
        FoundPlayer(id, player.name, clubs.get(id, Membership()).club, player.birth_year, player.rating)
        for id in ids
        if (player := known.get(id))
    ]


def players_in(view: View, code: str) -> set[int]:
    """The members who have played in the event or its sections so far."""
    state = view.state
    parts = (part for one in (state.tournament(code), *sections_of(state, code)) for part in one.now.parts)
    return {id for part in parts for id in state.event(part.seq, ResultsReported).report.roster} - {GUEST}
