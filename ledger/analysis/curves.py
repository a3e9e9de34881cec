"""From an engine's centipawns to expected points.

The constants are those of Stockfish's win-rate models at ply 30. They are kept here because python-chess changes
its default model between versions, and a published figure must not move with an upgrade.
"""

from dataclasses import dataclass
from math import exp, floor

from ledger.errors import Refusal

_LIMIT = 4000  # In the engine's internal units.


@dataclass(frozen=True)
class Curve:
    name: str
    pawn: int  # Internal units in 100 centipawns.
    midpoint: float  # The advantage that wins half of all games.
    spread: float


CURVES = {
    "sf16.1": Curve("sf16.1", 356, 350.7729201, 87.21201472),
    "sf16": Curve("sf16", 328, 317.6522709723, 59.4458994512),
}
DEFAULT_CURVE = CURVES["sf16.1"]


def curve_named(name: str) -> Curve:
    if name not in CURVES:
        raise Refusal(f"There is no model {name!r}. Choose {' or '.join(CURVES)}.")
    return CURVES[name]


def expected_half_points(centipawns: int, curve: Curve) -> int:
    """White's half points from 1,000 games. A whole number, so that sums of losses are exact."""
    return 1000 + _wins(centipawns, curve) - _wins(-centipawns, curve)


def as_points(half_points: int) -> float:
    """Half points from 1,000 games as points from one."""
    return half_points / 2000


def _wins(centipawns: int, curve: Curve) -> int:
    advantage = max(-_LIMIT, min(_LIMIT, centipawns * curve.pawn / 100))
    return floor(0.5 + 1000 / (1 + exp((curve.midpoint - advantage) / curve.spread)))
