"""Missed Points (MP) and Game Intelligence (GI) of one game. docs/statistics.md has the formulas."""

from dataclasses import dataclass
from itertools import pairwise

from ledger.analysis.curves import DEFAULT_CURVE, Curve, as_points, expected_half_points
from ledger.analysis.games import WHITE_POINTS, Evaluations

# The author's calibration, which puts the average player at 100 with a standard deviation of 15.
GI_INTERCEPT, GI_SLOPE = 157.57, 18.55
NEUTRAL_OPPONENT = 2800


@dataclass(frozen=True)
class SideFigures:
    """One player's game."""

    points: float
    mp: float
    gi: float


@dataclass(frozen=True)
class GameFigures:
    white: SideFigures
    black: SideFigures
    weighted: bool


@dataclass(frozen=True)
class Loss:
    """The expected points that one ply gave away. After a gap, the fault may lie in an earlier move."""

    ply: int
    by_white: bool
    points: float
    after_gap: bool


def why_no_figures(game: Evaluations) -> str | None:
    """A game that was hardly analysed would look flawless, and one without a result has nothing to start from."""
    evaluated = game.plies - game.gaps
    if game.result is None:
        return "no result"
    if game.plies < 2:
        return "not played: a player made no move"
    if evaluated * 4 < game.plies:
        return f"{evaluated} of {game.plies} plies evaluated, and a quarter is needed"
    return None


def game_figures(
    game: Evaluations, curve: Curve = DEFAULT_CURVE, ratings: tuple[int | None, int | None] = (None, None)
) -> GameFigures | None:
    """MP and GI, or None as `why_no_figures` explains. White's and Black's `ratings`, if both known, weight GI."""
    if game.result is None or why_no_figures(game):
        return None
    weighted = None not in ratings
    white_rating, black_rating = ratings if weighted else (None, None)
    white_mp, black_mp = missed_points(game, curve)
    points = WHITE_POINTS[game.result]
    return GameFigures(
        SideFigures(points, white_mp, game_intelligence(points, white_mp, black_rating)),
        SideFigures(1 - points, black_mp, game_intelligence(1 - points, black_mp, white_rating)),
        weighted,
    )


def missed_points(game: Evaluations, curve: Curve = DEFAULT_CURVE) -> tuple[float, float]:
    """White's and Black's. A move that improves the evaluation earns credit, so a total can be negative."""
    lost = _half_points_lost(game, curve)
    white = sum(loss for ply, loss in lost.items() if game.by_white(ply))
    return as_points(white), as_points(sum(lost.values()) - white)


def game_intelligence(points: float, mp: float, opponent_rating: int | None = None) -> float:
    raw = points - mp
    if opponent_rating is not None:
        strength = 1 / (1 + 10 ** ((NEUTRAL_OPPONENT - opponent_rating) / 400))
        raw -= (1 - 2 * strength) * abs(raw)
    return GI_INTERCEPT + GI_SLOPE * raw


def costliest(game: Evaluations, count: int, curve: Curve = DEFAULT_CURVE) -> list[Loss]:
    """The plies that lost most, worst first."""
    losses = [
        Loss(ply, game.by_white(ply), as_points(loss), after_gap=game.centipawns[ply - 2] is None)
        for ply, loss in _half_points_lost(game, curve).items()
        if loss > 0
    ]
    return sorted(losses, key=lambda loss: -loss.points)[:count]


def _half_points_lost(game: Evaluations, curve: Curve) -> dict[int, int]:
    """By ply, from the mover's side. The first ply is free: no evaluation comes before it."""
    expected = [expected_half_points(value, curve) for value in game.filled()]
    return {
        ply: before - after if game.by_white(ply) else after - before
        for ply, (before, after) in enumerate(pairwise(expected), start=2)
    }
