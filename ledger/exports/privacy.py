"""What a public file leaves out about a player who is marked private."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.projections.state import State
from ledger.projections.viewpoint import survivors
from ledger.queries.lists import ListedPlayer


def without_private_details(state: State, players: Sequence[ListedPlayer]) -> list[ListedPlayer]:
    """The row stays, or the digest could not be checked. A FIDE id would give the name away, and the rest narrow it."""
    private = _private_ids(state, [player.id for player in players])
    return [
        replace(player, name=None, fide_id=None, birth_year=None, sex=None, title=None)
        if player.id in private
        else player
        for player in players
    ]


def _private_ids(state: State, ids: Sequence[int]) -> set[int]:
    """Merged ids are one person, and an older list may show any of them."""
    aliases = survivors(state)
    register = state.players.many({*ids, *aliases, *aliases.values()})
    people = {aliases.get(id, id) for id, player in register.items() if player.private}
    return {id for id in ids if aliases.get(id, id) in people}
