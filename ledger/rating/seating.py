"""Which rating each player in a contest has: for their opponents, and for their own games."""

from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating.values import UNRATED, Basis, Contest, Sources
from ledger.rules.editions import PlayingEdition


class Seating(NamedTuple):
    """By seat."""

    ratings: list[int | None]  # at the start, as opponents count it
    bases: list[Basis | None]  # None for a newcomer, a guest, and a player who has since left the list


def seat_players(contest: Contest, sources: Sources) -> Seating:
    (start_date, at_start), *since = sources.lists
    # A player who has fallen below the floor meanwhile still counts for the opponents.
    fallen = {player for _, later in since for player in contest.players if later.get(player, UNRATED).rating is None}
    ratings: list[int | None] = []
    bases: list[Basis | None] = []
    for player in contest.players:
        standing = at_start.get(player, UNRATED)
        if standing.rating is not None:
            ratings.append(standing.rating)
            bases.append(None if player in fallen else Basis(standing, start_date))
        elif borrowed := _from_standard(player, contest, sources):
            ratings.append(borrowed.standing.rating)
            bases.append(borrowed)
        else:
            ratings.append(None)
            bases.append(_first_rating_meanwhile(player, sources))
    for guest in contest.report.guests:
        ratings[guest.seat] = guest.rating
    return Seating(ratings, bases)


def is_newcomer(contest: Contest, seating: Seating, seat: int) -> bool:
    return seating.ratings[seat] is None and seating.bases[seat] is None and contest.players[seat] != GUEST


def _from_standard(player: int, contest: Contest, sources: Sources) -> Basis | None:
    if not (sources.standard and isinstance(contest.edition, PlayingEdition) and contest.edition.starts_from_standard):
        return None
    day, standard = sources.standard
    standing = standard.get(player, UNRATED)
    return Basis(standing, day, from_standard=True) if standing.rating is not None else None


def _first_rating_meanwhile(player: int, sources: Sources) -> Basis | None:
    """A newcomer who was rated while the event was pending is rated from that first rating."""
    if sources.lists[-1][1].get(player, UNRATED).rating is None:
        return None
    standings = (Basis(standings.get(player, UNRATED), day) for day, standings in sources.lists)
    return next(basis for basis in standings if basis.standing.rating is not None)
