"""The particulars that a survivor borrows from its duplicates, for as long as they are merged.

A member's code, club, region and membership need no copy: `memberships` reads them from all of a person's ids.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger.projections.state.records import BORROWED_DETAILS, Player
from ledger.projections.state.state import State

Details = dict[str, Any]  # by name; None clears one


def lacking(survivor: Player, duplicates: Sequence[Player]) -> Details:
    """What the survivor lacks, each from the first of the duplicates that has it."""
    missing = [detail for detail in BORROWED_DETAILS if not getattr(survivor, detail)]
    return {detail: values[0] for detail in missing if (values := _own_values(duplicates, detail))}


def no_longer_lent(player: Player, duplicates: Sequence[Player]) -> Details:
    """Each borrowed detail that none of the remaining duplicates has, with what they give in its place."""
    lent = {detail: _own_values(duplicates, detail) for detail in player.borrowed}
    return {detail: next(iter(lent[detail]), None) for detail in lent if getattr(player, detail) not in lent[detail]}


def conflicting(survivor: Player, duplicate: Player) -> Details:
    """The duplicate's details for which the survivor has another value."""
    pairs = {detail: (getattr(survivor, detail), getattr(duplicate, detail)) for detail in BORROWED_DETAILS}
    return {detail: other for detail, (own, other) in pairs.items() if own and other and own != other}


def duplicates_of(state: State, id: int) -> list[Player]:
    """Those merged into a player, directly or through others, each before its own duplicates."""
    return list(state.players.many(_merged_under(id, _merged_into(state))).values())


def survivors_of(state: State, id: int) -> list[Player]:
    """The player that an id is merged into, the player that this one is merged into, and so on."""
    merged_into, chain = _merged_into(state), [id]
    while following := merged_into.get(chain[-1]):
        chain.append(following)
    return list(state.players.many(chain[1:]).values())


def in_words(details: Details) -> str:
    """Such as `birth year 2013, FIDE id 2500001`."""
    return ", ".join(f"{name.replace('_', ' ').replace('fide', 'FIDE')} {value}" for name, value in details.items())


def _own_values(players: Sequence[Player], detail: str) -> list[Any]:
    return [value for player in players if (value := getattr(player, detail)) and detail not in player.borrowed]


def _merged_into(state: State) -> dict[int, int | None]:
    return {merge.duplicate: merge.into for merge in state.merges.all()}


def _merged_under(id: int, merged_into: Mapping[int, int | None]) -> Iterator[int]:
    for duplicate in (duplicate for duplicate, into in merged_into.items() if into == id):
        yield duplicate
        yield from _merged_under(duplicate, merged_into)


def changes_in_words(old: Mapping[str, Any], changes: Details) -> str:
    """Such as `club Rathmines (was Bray)`."""
    return "; ".join(
        f"{key.replace('_', ' ').replace('fide', 'FIDE')} {value or 'cleared'}"
        + (f" (was {old[key]})" if old.get(key) else "")
        for key, value in changes.items()
    )
