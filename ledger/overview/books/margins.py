"""How far chance may have moved an average over games. The games of one event are not independent of each other."""

from collections.abc import Sequence
from math import cos, fsum, pi, sin, sqrt, tan

CONFIDENCE = 0.95
# With fewer events, their spread says too little about chance.
FEWEST_EVENTS = 5


def margin(totals: Sequence[float], games: Sequence[int], comparisons: int = 1) -> float | None:
    """Half the width of the interval for the average per game, from each event's total and its number of games.

    This is the jackknife: the average is worked out again without each event in turn. Unlike the usual formula for
    clusters, it does not understate the doubt where one league has most of the games. Several `comparisons` share the
    risk of a false finding equally, which is Bonferroni's rule.
    """
    events, total, all_games = len(games), fsum(totals), sum(games)
    if events < FEWEST_EVENTS:
        return None
    without_each = [(total - own) / (all_games - count) for own, count in zip(totals, games, strict=True)]
    spread = fsum((average - total / all_games) ** 2 for average in without_each)
    standard_error = sqrt(spread * (events - 1) / events)
    return standard_error * student_t(1 - (1 - CONFIDENCE) / comparisons, events - 1)


def student_t(confidence: float, degrees: int) -> float:
    """The t for which Student's distribution has this share between −t and t. It is found by halving an angle."""
    low, high = 0.0, pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _share_within(middle, degrees) < confidence else (low, middle)
    return sqrt(degrees) * tan(low)


def _share_within(angle: float, degrees: int) -> float:
    """For t = √degrees × tan(angle), the share is a finite series in the angle's cosine."""
    is_odd = degrees % 2
    term, series = cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, degrees - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * series) * 2 / pi if is_odd else sin(angle) * series
