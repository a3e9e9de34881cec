"""One player's MP and GI over many games. Every game counts the same, however long it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev

from ledger.analysis.intelligence import SideFigures


@dataclass(frozen=True)
class Summary:
    """`mp` and `gi` are means. A figure is None where there are too few games for it."""

    games: int
    points: float
    mp: float | None
    gi: float | None
    mp_median: float | None
    gi_median: float | None
    mp_deviation: float | None
    gi_deviation: float | None
    mp_as_white: float | None
    gi_as_white: float | None
    mp_as_black: float | None
    gi_as_black: float | None


def summarise(as_white: Sequence[SideFigures], as_black: Sequence[SideFigures]) -> Summary:
    games = [*as_white, *as_black]
    mp, gi = [game.mp for game in games], [game.gi for game in games]
    return Summary(
        games=len(games),
        points=sum(game.points for game in games),
        mp=_mean(mp),
        gi=_mean(gi),
        mp_median=median(mp) if games else None,
        gi_median=median(gi) if games else None,
        mp_deviation=stdev(mp) if len(games) > 1 else None,
        gi_deviation=stdev(gi) if len(games) > 1 else None,
        mp_as_white=_mean([game.mp for game in as_white]),
        gi_as_white=_mean([game.gi for game in as_white]),
        mp_as_black=_mean([game.mp for game in as_black]),
        gi_as_black=_mean([game.gi for game in as_black]),
    )


def means(games: Sequence[SideFigures]) -> tuple[float | None, float | None]:
    """MP and GI."""
    return _mean([game.mp for game in games]), _mean([game.gi for game in games])


def _mean(values: list[float]) -> float | None:
    return fmean(values) if values else None
