"""Closing a period: from a player's latest rating and their outcomes to the new rating."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from ledger.events.results import GUEST
from ledger.rating import methods
from ledger.rating.adjustments import Assigned, compressed, is_below_floor, lifted, with_assigned, with_peak
from ledger.rating.contest import Outcome
from ledger.rating.fide import elo
from ledger.rating.fide.first_rating import games_gained
from ledger.rating.rounding import rounded
from ledger.rating.values import HUNDREDTHS, UNRATED, RatingState, RatingStates
from ledger.rating.versions import PARTS_JOINED
from ledger.rules.editions import Edition, FideEdition, Pool, RuleBook

StepName = Literal["start", "games", "first rating", "compression", "lift", "assignment", "floor", "peak"]


class Period(NamedTuple):
    pool: Pool
    list_date: date
    edition: Edition
    engine: int
    imported: bool  # an opening list
    compresses: bool
    lifted_from: RatingStates  # the standard list in force on the list's date, if the lift falls on it; else empty
    assigned: Mapping[int, Assigned]  # by player


class PeriodResult(NamedTuple):
    """Where a period left a player, and how."""

    rating_state: RatingState
    games: int = 0
    change: int = 0  # from the games
    adjustment: int = 0  # by the rules, or by an assigned rating


def edition_for_list(book: RuleBook, pool: Pool, list_date: date) -> Edition:
    """Reading: the list's date picks the rounding, the floor and the way to a first rating.

    An opening list may be older than every edition, and is then read by the first.
    """
    return book.in_force(pool, list_date) or book.editions(pool)[0]


def close(
    period: Period, latest: RatingStates, tournaments: Iterable[methods.PreparedTournament]
) -> dict[int, PeriodResult]:
    """For everyone who is known to the latest list, has played, or is assigned a rating."""
    outcomes = outcomes_by_player(tournaments)
    players = sorted({*latest, *outcomes, *period.assigned})
    return {player: settle(period, player, latest.get(player, UNRATED), outcomes.get(player, ())) for player in players}


def outcomes_by_player(
    tournaments: Iterable[methods.PreparedTournament], players: Container[int] | None = None
) -> dict[int, list[Outcome]]:
    """The period's outcomes of everyone, or of `players`, in the tournaments' order."""
    outcomes: dict[int, list[Outcome]] = {}
    for prepared in tournaments:
        for seat, player in enumerate(prepared.contest.players):
            if player != GUEST and (players is None or player in players):
                outcomes.setdefault(player, []).append(methods.outcome(prepared, seat))
    return {player: with_k_limited(own) for player, own in outcomes.items()}


def with_k_limited(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """B.02 (2017): the limit on K counts a player's games in all of the period's events."""
    games = rated_games(outcomes)
    limited = []
    for outcome in outcomes:
        edition = outcome.contest.edition
        if outcome.k and isinstance(edition, FideEdition):
            outcome = outcome._replace(k=elo.limited_k(edition, outcome.k, games))
        limited.append(outcome)
    return limited


def rated_games(outcomes: Sequence[Outcome]) -> int:
    """B.02 (2017): n, the games of the period for which the player has a rating of their own."""
    return sum(outcome.games for outcome in outcomes if outcome.basis)


def settle(period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    """Where the last of the steps leaves the player."""
    results = [result for _, result in steps(period, player, latest, outcomes)]
    return results[-1]


def steps(
    period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]
) -> Iterator[tuple[StepName, PeriodResult]]:
    """The steps that apply to a player, in order, each with where it leaves them. `player explain` shows these.

    Reading, as FIDE's list of March 2024 shows: the games come before the compression.
    """
    result = PeriodResult(starting_point(latest, outcomes))
    yield "start", result

    if result.rating_state.rating is None:
        result = as_newcomer(period, latest, outcomes)
        yield "first rating", result
    else:
        result = after_games(period, result.rating_state, outcomes)
        yield "games", result

    if period.compresses and result.rating_state.rating is not None:
        result = _adjusted(result, compressed(period.edition, result.rating_state))
        yield "compression", result

    if period.lifted_from and latest.rating is not None:
        standard = period.lifted_from.get(player, UNRATED)
        result = _adjusted(result, lifted(period.edition, result.rating_state, standard))
        yield "lift", result

    if player in period.assigned:
        assigned = with_assigned(period.edition, period.list_date, result.rating_state, period.assigned[player])
        result = _adjusted(result, assigned)
        yield "assignment", result

    if is_below_floor(period.edition, result.rating_state):
        yield "floor", PeriodResult(UNRATED, result.games, result.change)
    elif result.rating_state.rating is not None:
        yield "peak", result._replace(rating_state=with_peak(result.rating_state))


def starting_point(latest: RatingState, outcomes: Sequence[Outcome]) -> RatingState:
    """Rapid (2024): a player who is unrated in the pool enters it on the standard rating that their games used."""
    if latest.rating is None:
        for outcome in outcomes:
            if outcome.basis and outcome.basis.from_standard and outcome.games:
                return outcome.basis.rating_state
    return latest


def after_games(period: Period, start: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    """B.02 (2022): the changes of the whole period are added up, rounded once, and added to the rating."""
    games = rated_games(outcomes)
    hundredths = sum(outcome.change for outcome in outcomes)
    change = rounded(period.edition.rounding, hundredths, HUNDREDTHS)
    rating_state = RatingState(
        rating=(start.rating or 0) + change,
        total_games=start.total_games + games,
        peak=start.peak,
        last_rated=period.list_date if games else start.last_rated,
    )
    return PeriodResult(rating_state, games, change)


def as_newcomer(period: Period, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    """Reading, as FIDE's lists show: the games behind a first rating count towards the newcomer's K."""
    results, rating, dropped = methods.candidacy(period.edition, period.list_date, latest.results, outcomes)
    if period.engine >= PARTS_JOINED:
        games = games_gained(latest.results, results, outcomes)
    else:
        games = sum(o.games for o in outcomes if o.result and (o.contest.code, o.contest.part) not in dropped)
    if rating is None:
        return PeriodResult(RatingState(results=results), games)
    total_games = sum(result.games for result in results if result.counts)
    return PeriodResult(RatingState(rating, total_games, last_rated=period.list_date), games)


def _adjusted(result: PeriodResult, rating_state: RatingState) -> PeriodResult:
    before, after = result.rating_state.rating, rating_state.rating
    moved = 0 if before is None or after is None else after - before
    return PeriodResult(rating_state, result.games, result.change, result.adjustment + moved)
