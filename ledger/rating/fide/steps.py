"""From a player's latest rating and their outcomes in a period to the new rating."""

from collections.abc import Iterator, Sequence
from typing import cast

from ledger.rating import adjustments
from ledger.rating.contest import Outcome
from ledger.rating.fide import elo, first_rating
from ledger.rating.fide.versions import PARTS_JOINED
from ledger.rating.period import Period, PeriodResult, Step, after_games, as_newcomer, rated_games, starting_point
from ledger.rating.values import RatingState
from ledger.rules.editions import FideEdition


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


def steps(period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[Step]:
    """B.02 (2022): a rated player moves by the period's games, and a newcomer may get a first rating."""
    edition, start = cast(FideEdition, period.edition), starting_point(latest, outcomes)
    yield "start", PeriodResult(start)
    if start.rating is None:
        result = _as_newcomer(period, edition, latest, outcomes)
        yield "first rating", result
    else:
        result = after_games(period, start, outcomes)
        yield "games", result
    yield from adjustments.steps(period, player, latest, result, edition.newcomer_games)


def settle(period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
    """Where the last of the steps leaves the player."""
    *_, (_, result) = steps(period, player, latest, outcomes)
    return result


def _as_newcomer(
    period: Period, edition: FideEdition, latest: RatingState, outcomes: Sequence[Outcome]
) -> PeriodResult:
    candidacy = first_rating.candidacy(edition, period.list_date, latest.results, outcomes)
    if period.version >= PARTS_JOINED:
        games = first_rating.games_gained(latest.results, candidacy.results, outcomes)
    else:
        games = sum(o.games for o in outcomes if o.result and (o.contest.code, o.contest.part) not in candidacy.dropped)
    return as_newcomer(period, candidacy, games)
