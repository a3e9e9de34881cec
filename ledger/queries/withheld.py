"""Whose names may not be published."""

from collections.abc import Collection

from ledger.projections.state.as_of import survivors
from ledger.projections.state.state import State


def withheld(state: State, ids: Collection[int]) -> set[int]:
    """Those who are private or erased. Merged ids are one person, so a mark on any of them holds for all."""
    aliases = survivors(state)
    person = {id: aliases.get(id, id) for id in ids}
    people = set(person.values())
    entries = state.players.many(people | {id for id, survivor in aliases.items() if survivor in people})
    marked = {aliases.get(id, id) for id, entry in entries.items() if entry.private or entry.erased}
    return {id for id in ids if person[id] in marked}


def all_withheld(state: State, suspects: Collection[int]) -> set[int]:
    """Everyone, given all who have ever been marked."""
    aliases = survivors(state)
    return withheld(state, {*suspects, *aliases, *aliases.values()})
