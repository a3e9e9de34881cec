"""What may not be published: who the private and erased players are, and the club and region of a child."""

from collections.abc import Callable, Collection, Sequence

from ledger.formats.values import Entrant
from ledger.players.private_names import is_among, names_ever
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player
from ledger.projections.state.state import State
from ledger.projections.state.view import View

CHILD_UNDER = 16


def withheld(state: State, ids: Collection[int]) -> set[int]:
    """Those who are private or erased."""
    return _under_any_id(state, ids, lambda player: player.private or player.erased)


def all_withheld(state: State) -> set[int]:
    return withheld(state, [player.id for player in state.players.all()])


def children(view: View, ids: Collection[int]) -> set[int]:
    """Those who may be under 16 today, whatever the date of the list or the tournament that is shown.

    Anyone without a birth year may be.
    """
    young = _under_any_id(view.state, ids, lambda player: is_under(CHILD_UNDER, player.birth_year, view.today.year))
    return young | (set(ids) - _under_any_id(view.state, ids, lambda player: player.birth_year is not None))


def childrens_seats(view: View, entrants: Sequence[Entrant]) -> set[int]:
    """Of a report's members and guests, those who may be under 16 today."""
    members = children(view, [entrant.id for entrant in entrants if entrant.id])
    return {
        seat
        for seat, entrant in enumerate(entrants)
        if entrant.id in members
        or is_under(CHILD_UNDER, entrant.birth_year, view.today.year)
        or not (entrant.id or entrant.birth_year)
    }


def private_seats(view: View, entrants: Sequence[Entrant], fide_ids: Sequence[int | None]) -> set[int]:
    """Of a report's members and guests. A guest with the name or the FIDE id of a private member may be that member."""
    members = withheld(view.state, [entrant.id for entrant in entrants if entrant.id])
    seats = {seat for seat, entrant in enumerate(entrants) if entrant.id in members}
    if guests := {seat: entrant.name for seat, entrant in enumerate(entrants) if entrant.name and not entrant.id}:
        hidden = all_withheld(view.state)
        names = names_ever(view, hidden)
        theirs = {player.fide_id for player in view.state.players.many(hidden).values() if player.fide_id}
        seats |= {seat for seat, name in guests.items() if is_among(name, names) or fide_ids[seat] in theirs}
    return seats


def is_under(age: int, birth_year: int | None, year: int) -> bool:
    """On 1 January, before the year's birthday: under 18 in 2026 means born in 2008 or later."""
    return birth_year is not None and birth_year >= year - age


def _under_any_id(state: State, ids: Collection[int], holds: Callable[[Player], bool]) -> set[int]:
    """Merged ids are one person, so what holds for any of them holds for all."""
    aliases = survivors(state)
    person = {id: aliases.get(id, id) for id in ids}
    people = set(person.values())
    entries = state.players.many(people | {id for id, survivor in aliases.items() if survivor in people})
    marked = {aliases.get(id, id) for id, entry in entries.items() if holds(entry)}
    return {id for id in ids if person[id] in marked}
