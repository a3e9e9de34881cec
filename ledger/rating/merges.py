"""One person who was registered under two ids. The duplicate's id becomes an alias of the survivor's."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from ledger.events.results import GUEST
from ledger.rating.values import UNRATED, RatingState, RatingStates

Aliases = Mapping[int, int]  # for each duplicate, its survivor
A = TypeVar("A")


def merged_roster(roster: Sequence[int], aliases: Aliases) -> Sequence[int] | None:
    """Reading: a duplicate's games are the survivor's. None if that would give one player two seats."""
    players = [aliases.get(player, player) for player in roster]
    members = [player for player in players if player != GUEST]
    return players if len(set(members)) == len(members) else None


def merged_opening_list(imported: RatingStates, aliases: Aliases) -> dict[int, RatingState]:
    """Reading: where both were imported the survivor's row holds, unless only the duplicate's has a rating."""
    merged = dict(imported)
    for duplicate, survivor in aliases.items():
        if duplicate not in merged:
            continue
        duplicates_state = merged.pop(duplicate)
        only_rating = duplicates_state.rating is not None and merged.get(survivor, UNRATED).rating is None
        if survivor not in merged or only_rating:
            merged[survivor] = duplicates_state
    return merged


def merged_assignments(assigned: Mapping[int, A], aliases: Aliases) -> dict[int, A]:
    """Reading: a rating assigned to a duplicate is the survivor's, unless they have their own for that list."""
    merged = dict(assigned)
    for duplicate, survivor in aliases.items():
        if duplicate in merged:
            merged.setdefault(survivor, merged.pop(duplicate))
    return merged
