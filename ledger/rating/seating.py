"""Which rating each player in a contest has: for their opponents, and for their own games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating.values import UNRATED, Basis, Contest, RatingStates, Sources
from ledger.rules.editions import PlayingEdition


class Seating(NamedTuple):
    """By seat."""

    players: Sequence[int]
    ratings: Sequence[int | None]  # at the start, as opponents count it
    own: Sequence[int | None]  # for the player's own games; None for a newcomer, a guest, and one who has left the list
    start_list: tuple[date, RatingStates]  # which gives both
    from_other_lists: dict[int, Basis]  # except for these

    def basis(self, seat: int) -> Basis | None:
        if self.own[seat] is None:
            return None
        list_date, rating_states = self.start_list
        return self.from_other_lists.get(seat) or Basis(rating_states[self.players[seat]], list_date)


def seat_players(contest: Contest, sources: Sources) -> Seating:
    players, from_other_lists = contest.players, {}
    at_start, *since = (rating_states.select(players, "rating")[0] for _, rating_states in sources.lists)
    ratings, own = list(at_start), list(at_start)
    # A player who has fallen below the floor meanwhile still counts for the opponents.
    for later in since:
        for seat in _unrated(later):
            own[seat] = None
    for seat in _unrated(at_start):
        if basis := _from_standard(players[seat], contest, sources):
            ratings[seat] = basis.rating_state.rating
        elif since and since[-1][seat] is not None:
            basis = _first_rating_meanwhile(players[seat], sources)
        if basis:
            own[seat], from_other_lists[seat] = basis.rating_state.rating, basis
    for guest in contest.report.guests:
        ratings[guest.seat] = guest.rating
    return Seating(players, ratings, own, sources.lists[0], from_other_lists)


def is_newcomer(seating: Seating, seat: int) -> bool:
    return seating.ratings[seat] is None and seating.own[seat] is None and seating.players[seat] != GUEST


def _unrated(ratings: Sequence[int | None]) -> list[int]:
    return [seat for seat, rating in enumerate(ratings) if rating is None]


def _from_standard(player: int, contest: Contest, sources: Sources) -> Basis | None:
    if not (sources.standard and isinstance(contest.edition, PlayingEdition) and contest.edition.starts_from_standard):
        return None
    day, standard = sources.standard
    rating_state = standard.get(player, UNRATED)
    return Basis(rating_state, day, from_standard=True) if rating_state.rating is not None else None


def _first_rating_meanwhile(player: int, sources: Sources) -> Basis:
    """A newcomer who was rated while the event was pending is rated from that first rating."""
    rating_states = (Basis(rating_states.get(player, UNRATED), day) for day, rating_states in sources.lists)
    return next(basis for basis in rating_states if basis.rating_state.rating is not None)
