"""Which rating each player in a contest has: for their opponents, and for their own games."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating.contest import Basis, Sources
from ledger.rating.values import Contest
from ledger.rules.editions import PlayingRules


class Seating(NamedTuple):
    """By seat."""

    players: Sequence[int]
    ratings: Sequence[int | None]  # at the start, as opponents count it
    bases: Sequence[Basis | None]  # for the player's own games; None for a newcomer, a guest, and one who has left


def seat_players(contest: Contest, sources: Sources) -> Seating:
    """Reading: a guest counts for the opponents at the rating in the report, and gains no rating here."""
    at_start = [basis_at_start(contest, sources, player) for player in contest.players]
    ratings = [basis.rating_state.rating for basis in at_start]
    for guest in contest.report.guests:
        ratings[guest.seat] = guest.rating
    bases = [own_basis(sources, player, basis) for player, basis in zip(contest.players, at_start, strict=True)]
    return Seating(contest.players, ratings, bases)


def basis_at_start(contest: Contest, sources: Sources, player: int) -> Basis:
    """B.02.9 (2003): the list in force at the start. Rapid (2024): one who is unrated on it has the standard rating."""
    basis = sources.lists[0].basis(player)
    starts_from_standard = isinstance(contest.edition, PlayingRules) and contest.edition.starts_from_standard
    if not _is_rated(basis) and starts_from_standard and sources.standard:
        return sources.standard.basis(player)._replace(from_standard=True)
    return basis


def own_basis(sources: Sources, player: int, at_start: Basis) -> Basis | None:
    """B.02 (2022 on): a newcomer who gets a first rating while the event is pending is rated from that rating.

    Reading: the games of a player who has fallen below the floor meanwhile count only for the opponents.
    """
    since = [later.basis(player) for later in sources.lists[1:]]
    if _is_rated(at_start):
        still_listed = at_start.from_standard or all(map(_is_rated, since))
        return at_start if still_listed else None
    if since and _is_rated(since[-1]):
        return next(filter(_is_rated, since))
    return None


def is_newcomer(seating: Seating, seat: int) -> bool:
    """Reading: a member who had no rating at the start, and has gained none since."""
    return seating.ratings[seat] is None and seating.bases[seat] is None and seating.players[seat] != GUEST


def _is_rated(basis: Basis) -> bool:
    return basis.rating_state.rating is not None
