"""Who finished where. Those whom the rules do not separate share a place, and the next place is skipped: 1, 2, 2, 4."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ledger.events.details import Team

T = TypeVar("T")
Merit = tuple[Decimal | int, ...]  # compared item by item; more is better

MATCH_WON, MATCH_DRAWN = 2, 1


class Place(NamedTuple):
    number: int
    shared: bool


class Board(NamedTuple):
    """One player's share of a team's round. A bye has no opponents."""

    round: int
    team: str
    opponents: str | None
    points: Decimal


class TeamScore(NamedTuple):
    points: Decimal
    rounds: dict[int, Decimal]
    match_points: int | None = None


def places(merits: Mapping[T, Merit]) -> dict[T, Place]:
    """Best first. Equals keep the order in which they were given."""
    level = Counter(merits.values())
    first_place: dict[Merit, int] = {}
    placed = {}
    for number, key in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        placed[key] = Place(first_place.setdefault(merits[key], number), level[merits[key]] > 1)
    return placed


def as_ranked(ranks: Mapping[T, int | None], merits: Mapping[T, Merit]) -> dict[T, Place] | None:
    """The places by a report's final ranks. None unless they are the order of merit with its ties broken: some
    programs write starting numbers there, or the ranks of an earlier round. Whoever has no rank, having
    withdrawn, comes last whatever their points."""
    numbers = {key: rank for key in merits if (rank := ranks.get(key))}
    order = sorted(numbers, key=numbers.__getitem__)
    if 1 not in numbers.values() or merits[order[0]] < max(merits.values()):
        return None
    for one, other in pairwise(order):
        if merits[one] < merits[other] or (numbers[one] == numbers[other] and merits[one] != merits[other]):
            return None
    level, last = Counter(numbers.values()), max(len(order), *numbers.values())
    unranked = places({key: merit for key, merit in merits.items() if key not in numbers})
    ranked = {key: Place(numbers[key], level[numbers[key]] > 1) for key in order}
    return ranked | {key: Place(last + place.number, place.shared) for key, place in unranked.items()}


def solving_merit(points: Decimal, minutes: Decimal | None) -> Merit:
    """More points, then less time. Among solvers level on points, one without a time comes last."""
    return (points, 0, 0) if minutes is None else (points, 1, -minutes)


def solving_team(solvers: Sequence[Sequence[Decimal]], counting: int) -> TeamScore:
    """From each solver's scores by round. The best in each round count, who need not be the best overall."""
    best = (sorted(scores, reverse=True)[:counting] for scores in zip(*solvers, strict=True))
    rounds = {number: sum(scores, Decimal(0)) for number, scores in enumerate(best, 1)}
    return TeamScore(sum(rounds.values(), Decimal(0)), rounds)


def playing_teams(boards: Iterable[Board]) -> dict[str, TeamScore]:
    """A match is all the games between two teams in one round."""
    rounds: defaultdict[str, defaultdict[int, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    matches: defaultdict[tuple[int, str, str], Decimal] = defaultdict(Decimal)
    for board in boards:
        rounds[board.team][board.round] += board.points
        if board.opponents not in (None, board.team):
            matches[board.round, board.team, board.opponents or ""] += board.points
    match_points: Counter[str] = Counter()
    for (number, team, opponents), points in matches.items():
        match_points[team] += _match_points(points, matches.get((number, opponents, team), Decimal(0)))
    return {
        team: TeamScore(sum(own.values(), Decimal(0)), dict(own), match_points[team]) for team, own in rounds.items()
    }


def as_stated(score: TeamScore, team: Team) -> TeamScore:
    """A report's own points include a team's byes, and follow the event's scoring."""
    return TeamScore(
        score.points if team.game_points is None else team.game_points,
        score.rounds,
        score.match_points if team.match_points is None else int(team.match_points),
    )


def _match_points(own: Decimal, theirs: Decimal) -> int:
    if own == theirs:
        return MATCH_DRAWN if own else 0  # At 0-0 both teams stayed away.
    return MATCH_WON if own > theirs else 0
