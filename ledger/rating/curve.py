"""The logistic curve of expected scores, in whole numbers. Every machine gives the same digits."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

MILLION = 10**6
CERTAIN = 10**9  # an expected score is counted in these parts of a point
PRECISE = Context(prec=40, rounding=ROUND_HALF_UP)

_LN_10 = PRECISE.ln(10)
_SCALE = 400 * MILLION  # the gap at which the odds are ten to one


def expectation(gap: int) -> int:
    """1 / (1 + 10^(-gap / 400)), to nine places. The gap is one's own rating less the opponent's, in millionths."""
    # The power is a product of three, because `exp` is slow and these few come up again and again.
    points, millionths = divmod(-gap, MILLION)
    thousandths, rest = divmod(millionths, 1000)
    odds = PRECISE.multiply(PRECISE.multiply(_power(points * MILLION), _power(thousandths * 1000)), _power(rest))
    return int(PRECISE.to_integral_value(PRECISE.divide(CERTAIN, PRECISE.add(1, odds))))


@lru_cache(maxsize=2**14)
def _power(millionths: int) -> Decimal:
    return PRECISE.exp(PRECISE.divide(PRECISE.multiply(_LN_10, millionths), _SCALE))
