"""Closing a period: each player's outcomes are summed, rounded once, and added to the latest rating."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating import methods
from ledger.rating.rounding import half_up, rounded
from ledger.rating.values import UNRATED, WIN, Exact, Outcome, Standing, Standings
from ledger.rules.editions import Edition, PlayingEdition

# A history holds millions of standings. They share these objects, where each would otherwise have its own.
_RATINGS = {rating: rating for rating in range(4000)}


class Assigned(NamedTuple):
    """A rating from elsewhere."""

    rating: int
    total_games: int | None


class Movement(NamedTuple):
    """What a period did to a player."""

    standing: Standing
    games: int = 0
    change: int = 0  # from the games
    adjustment: int = 0  # by the rules, or by an assigned rating


@dataclass(frozen=True, slots=True)
class Period:
    list_date: date
    edition: Edition  # in force on the list date
    compresses: bool  # the edition's one-off compression falls on this list
    assigned: Mapping[int, Assigned]


def by_player(fields: Iterable[methods.Workings]) -> dict[int, list[Outcome]]:
    """Each player's outcomes in a period, in the contests' order, after any limit on K times the games."""
    outcomes: defaultdict[int, list[Outcome]] = defaultdict(list)
    k_is_limited = False
    for field in fields:
        k_is_limited |= bool(k_games_limit(field.contest.edition))
        for player, outcome in zip(field.contest.players, methods.outcomes(field), strict=True):
            outcomes[player].append(outcome)
    outcomes.pop(GUEST, None)
    return {player: _k_limited(own) for player, own in outcomes.items()} if k_is_limited else dict(outcomes)


def close(period: Period, latest: Standings, outcomes: Mapping[int, Sequence[Outcome]]) -> dict[int, Movement]:
    """The movement of everyone whom the period can touch."""
    edition = period.edition
    lowest_untouched = max(edition.floor, edition.compression_below if period.compresses else 0)
    touched = outcomes.keys() | period.assigned.keys()
    # A newcomer's old results can reach a first rating without new ones: when one lapses, or the rules change.
    players = [
        p
        for p, s in latest.items()
        if p in touched or s.results or (s.rating is not None and s.rating < lowest_untouched)
    ]
    players += sorted(touched - latest.keys())
    assigned = period.assigned
    return {p: settle(period, latest.get(p, UNRATED), outcomes.get(p, ()), assigned.get(p)) for p in players}


def settle(period: Period, latest: Standing, outcomes: Sequence[Outcome], assigned: Assigned | None) -> Movement:
    """The period's games, then the compression, then an assigned rating, then the floor."""
    movement = after_games(period, latest, outcomes)
    standing, games, change, _ = movement
    earned = standing.rating
    if earned is not None and period.compresses:
        standing = standing._replace(rating=compressed(period.edition, earned))
    if assigned:
        standing = _with_assigned(period, standing, assigned)
    rating, total_games, peak, last_rated, _ = standing
    if rating is None:
        return movement
    if (floor := period.edition.floor) and rating < floor:
        return Movement(UNRATED, games, change)
    if rating == earned and rating <= peak and not assigned:
        return movement
    adjustment = 0 if earned is None else rating - earned
    return Movement(Standing(rating, total_games, max(peak, rating), last_rated), games, change, adjustment)


def after_games(period: Period, latest: Standing, outcomes: Sequence[Outcome]) -> Movement:
    rating, total_games, peak, last_rated, _ = starting_point(latest, outcomes)
    if rating is None:
        return _as_newcomer(period, latest, outcomes)
    games = 0
    total: Exact = 0
    for outcome in outcomes:
        if outcome.basis:
            games += outcome.games
            total += outcome.change
    change = rounded(period.edition.rounding, total, WIN)
    rating = _RATINGS.get(rating + change, rating + change)
    standing = Standing(rating, total_games + games, peak, period.list_date if games else last_rated)
    return Movement(standing, games, change)


def starting_point(latest: Standing, outcomes: Sequence[Outcome]) -> Standing:
    """The latest standing or, for a player who enters the pool on their standard rating, that one."""
    if latest.rating is not None:
        return latest
    return next((o.basis.standing for o in outcomes if o.basis and o.basis.from_standard and o.games), latest)


def compressed(edition: Edition, rating: int) -> int:
    return rating + half_up(Fraction(edition.compression_share) * max(0, edition.compression_below - rating))


def _as_newcomer(period: Period, latest: Standing, outcomes: Sequence[Outcome]) -> Movement:
    results, rating, dropped = methods.candidacy(period.edition, period.list_date, latest.results, outcomes)
    games = sum(o.games for o in outcomes if o.result and (o.contest.code, o.contest.part) not in dropped)
    if rating is None:
        return Movement(Standing(results=results), games)
    return Movement(Standing(rating, sum(r.games for r in results if r.counts), 0, period.list_date), games)


def _with_assigned(period: Period, standing: Standing, assigned: Assigned) -> Standing:
    established = period.edition.newcomer_games if isinstance(period.edition, PlayingEdition) else 0
    known = established if standing.rating is None else standing.total_games
    total_games = known if assigned.total_games is None else assigned.total_games
    return Standing(assigned.rating, total_games, standing.peak, period.list_date)


def k_games_limit(edition: Edition) -> int:
    return edition.k_games_limit if edition.method == "elo" else 0


def _k_limited(outcomes: list[Outcome]) -> list[Outcome]:
    games = sum([outcome.games for outcome in outcomes if outcome.basis])
    limits = (k_games_limit(outcome.contest.edition) for outcome in outcomes)
    return [
        outcome._replace(k=limit // games) if outcome.k and 0 < limit < outcome.k * games else outcome
        for outcome, limit in zip(outcomes, limits, strict=True)
    ]
