"""Under which edition a contest is rated, from which lists, and with what outcome for a player."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.rating.values import UNRATED, Contest, Exact, NewcomerResult, RatingState, RatingStates
from ledger.rules.editions import Edition, Pool, RuleBook


class Basis(NamedTuple):
    """The state from which a player is rated in a contest."""

    rating_state: RatingState
    list_date: date
    from_standard: bool = False
    from_event: bool = False  # an event has moved the rating since that list, under a method that rates event by event


class SourceList(NamedTuple):
    list_date: date
    rating_states: RatingStates

    def basis(self, player: int) -> Basis:
        return Basis(self.rating_states.get(player, UNRATED), self.list_date)


class Sources(NamedTuple):
    """All that a contest is rated from."""

    lists: Sequence[SourceList]  # those of `lists_read`
    standard: SourceList | None  # in force at the start, for a pool that starts from the standard list
    birth_years: Mapping[int, int | None]
    list_edition: Edition | None = None  # of the list that rates it, for a method that rates event by event


Contests = Sequence[tuple[Contest, Sources]]  # a period's, in the order in which they are rated


class Outcome(NamedTuple):
    """What one player did in one contest. A rated player has `basis` and `k`; a newcomer may have `result`."""

    contest: Contest
    seat: int
    basis: Basis | None = None
    k: Exact | None = None
    games: int = 0
    score: Exact = 0
    expected: Exact = 0
    result: NewcomerResult | None = None
    after: RatingState | None = None  # where it left the player, under a method that rates event by event
    additions: tuple[tuple[str, int], ...] = ()  # the parts of that change which have a name, such as a bonus

    @property
    def change(self) -> Exact:
        """B.02 (2007 on): K times the score less the expected score. In hundredths of a rating point."""
        if self.basis and self.after:
            return self.after.hundredths - self.basis.rating_state.hundredths
        return (self.k or 0) * (self.score - self.expected)


def edition_for_contest(book: RuleBook, pool: Pool, start: date) -> Edition | None:
    """B.02 (2009): an event is rated under the edition in force at its start, whichever list rates it."""
    return book.in_force(pool, start)


def list_in_force(list_dates: Sequence[date], day: date) -> date | None:
    """Reading: the latest list dated on or before the day."""
    return max((list_date for list_date in list_dates if list_date <= day), default=None)


def lists_read(list_dates: Sequence[date], start: date, rated_on: date) -> list[date]:
    """B.02.9 (2003): the list in force at the start gives the ratings, whichever list rates the event.

    The lists after it, up to the one that rates, show who has gained or lost a rating meanwhile.
    An event that began before the earliest list has none, and cannot be rated.
    """
    earlier = [list_date for list_date in list_dates if list_date < rated_on]
    at_start = list_in_force(earlier, start)
    if at_start is None:
        return []
    return [list_date for list_date in earlier if list_date >= at_start]
