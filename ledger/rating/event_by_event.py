"""What the methods that rate event by event have in common.

Each event is rated from the ratings that the one before left. A list shows where the period's last event left a player.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar, cast

from ledger.events.results import GUEST, Crosstable, Games
from ledger.rating import adjustments
from ledger.rating.contest import Basis, Contests, Outcome, Sources
from ledger.rating.curve import MILLION, expectation
from ledger.rating.method import Method
from ledger.rating.pairings import WHITES_SCORE, Pairing, pairings_by_seat
from ledger.rating.period import Period, PeriodResult, Step
from ledger.rating.seating import Seating
from ledger.rating.values import HUNDREDTHS, UNRATED, WIN, Assigned, Candidacy, Contest, NewcomerResult, RatingState
from ledger.rating.workings import WRONG_KIND, Prepared, in_places
from ledger.rules.editions import EventRules


@dataclass(frozen=True)
class RatedEvent(Prepared):
    outcomes: Sequence[Outcome]  # by seat

    @cached_property
    def pairings(self) -> Sequence[Sequence[Pairing]]:
        return pairings_by_seat(cast(Crosstable, self.contest.report.table).games, len(self.outcomes))


E = TypeVar("E", bound=EventRules)
R = TypeVar("R", bound=RatedEvent)


class Played(NamedTuple):
    """The games that were played, by seat."""

    opponents: Sequence[Sequence[int]]
    results: Sequence[Sequence[int]]  # the player's score in each


class EventByEvent(Method[E, R], Generic[E, R]):
    event_by_event = True
    # Versions are counted across methods, so that a change of method never takes a pool back to an earlier one.
    first_version = 2

    @abstractmethod
    def with_own_record(self, edition: E, rating_state: RatingState) -> RatingState:
        """The state as it is, if it has this method's record. Otherwise what `carried_over` leaves, with a new one."""

    @abstractmethod
    def rate(self, contest: Contest, sources: Sources, games: Games, before: Sequence[Basis]) -> R | str:
        """One event, from each seat's state before it."""

    @abstractmethod
    def with_assigned(self, edition: E, rating_state: RatingState, assigned: Assigned) -> RatingState: ...

    def with_floor(self, edition: E, rating_state: RatingState, floor: int) -> RatingState:
        """A method without players' own floors ignores one."""
        return rating_state

    def as_listed(self, edition: E, rating_state: RatingState) -> RatingState:
        """With the rating that a list under this edition shows, which may not be what an earlier edition showed."""
        return rating_state

    def prepare(self, contests: Contests) -> Iterator[R | str]:
        moved: dict[int, Basis] = {}
        for contest, sources in contests:
            if not isinstance(table := contest.report.table, Crosstable):
                yield WRONG_KIND
                continue
            before = [moved.get(player) or self._listed(sources, player) for player in contest.players]
            rated = self.rate(contest, sources, table.games, before)
            if not isinstance(rated, str):
                for player, outcome in zip(contest.players, rated.outcomes, strict=True):
                    if outcome.after and player != GUEST:
                        moved[player] = Basis(outcome.after, sources.lists[-1].list_date, False, True)
            yield rated

    def outcome(self, prepared: R, seat: int) -> Outcome:
        return prepared.outcomes[seat]

    def steps(self, period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[Step]:
        edition = cast(E, period.edition)
        carried = carried_over(latest) if period.changes_method else latest
        if carried.rating is not None:
            carried = self.with_own_record(edition, carried)  # now, because a later edition might begin it otherwise
        result = adjustments.adjusted(PeriodResult(latest), self.as_listed(edition, carried))
        yield "The lowest rating that a list shows has changed", result
        if states := [outcome.after for outcome in outcomes if outcome.after]:
            result = after_events(period, result, self.as_listed(edition, states[-1]), outcomes)
            yield "games", result
        if player in period.assigned:
            assigned = self.with_assigned(edition, result.rating_state, period.assigned[player])
            result = adjustments.adjusted(result, assigned._replace(last_rated=period.list_date))
            yield "assignment", result
        if player in period.floors:
            with_floor = self.with_floor(edition, result.rating_state, period.floors[player])
            result = result._replace(rating_state=with_floor)
            yield "floor set", result
        if (result.rating_state.rating or 0) > result.rating_state.peak:
            yield "peak", result._replace(rating_state=adjustments.with_peak(result.rating_state))

    def prediction(self, edition: E, white: RatingState, black: RatingState) -> int:
        return expectation((white.hundredths - black.hundredths) * (MILLION // HUNDREDTHS))

    def moves_idle_players(self, period: Period) -> bool:
        return period.changes_edition

    def reads_birth_years(self, edition: E) -> bool:
        return True

    def candidacy(
        self, edition: E, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
    ) -> Candidacy:
        """A newcomer's first event with a rated game gives a rating, so no result ever waits."""
        results = tuple(outcome.result for outcome in outcomes if outcome.result)
        return Candidacy(results, int(results[0].ru) if results else None, {})

    def _listed(self, sources: Sources, player: int) -> Basis:
        list_date, rating_states = sources.lists[-1]
        return Basis(self.with_own_record(cast(E, sources.list_edition), rating_states.get(player, UNRATED)), list_date)


def carried_over(rating_state: RatingState) -> RatingState:
    """Reading: a change of method keeps the listed rating, its games, its peak and its activity, and nothing else."""
    if rating_state.rating is None:
        return UNRATED
    return RatingState(rating_state.rating, rating_state.total_games, rating_state.peak, rating_state.last_rated)


def after_events(period: Period, start: PeriodResult, last: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    before = start.rating_state.rating
    change = 0 if before is None or last.rating is None else last.rating - before
    games = sum(outcome.games for outcome in outcomes)
    return PeriodResult(last._replace(last_rated=period.list_date, results=()), games, change, start.adjustment)


def played_games(games: Games, seats: int) -> Played:
    """Only games in which both players moved count."""
    opponents: list[list[int]] = [[] for _ in range(seats)]
    results: list[list[int]] = [[] for _ in range(seats)]
    for white, black, result in zip(games.white, games.black, games.result, strict=True):
        if (score := WHITES_SCORE.get(result)) is not None:
            opponents[white].append(black)
            opponents[black].append(white)
            results[white].append(score)
            results[black].append(WIN - score)
    return Played(opponents, results)


def seating_of(contest: Contest, before: Sequence[Basis]) -> Seating:
    """The ratings before the event, as a list would show them."""
    ratings = [basis.rating_state.rating for basis in before]
    bases = [None if rating is None else basis for rating, basis in zip(ratings, before, strict=True)]
    for guest in contest.report.guests:
        ratings[guest.seat] = guest.rating
    return Seating(contest.players, ratings, bases)


def first_result(contest: Contest, seat: int, games: int, score: int, after: RatingState) -> Outcome:
    """A newcomer's outcome."""
    result = NewcomerResult(contest.code, contest.end, games, score, 0, after.rating or 0)
    return Outcome(contest, seat, games=games, score=score, result=result, after=after)


def mid_year(year: int) -> date:
    """Reading: the ledger knows years, not dates. A birth, or the start of a membership, is taken to be on 1 July."""
    return date(year, 7, 1)


def in_decimals(hundredths: int, sign: str = "") -> str:
    """For explanations, such as 1512.40. With `sign` a gain has a plus."""
    return ("−" if hundredths < 0 else sign) + in_places(abs(hundredths), HUNDREDTHS, 2)
