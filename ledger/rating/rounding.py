"""The two ways to round a half. Python's own `round` follows neither."""

from ledger.rating.values import Exact
from ledger.rules.editions import Rounding


def half_up(amount: Exact, divisor: int = 1) -> int:
    """B.02 (2010): the amount over the divisor, where 1.5 gives 2, and -1.5 gives -1."""
    numerator, denominator = amount.numerator, amount.denominator * divisor
    return (2 * numerator + denominator) // (2 * denominator)


def rounded(rounding: Rounding, amount: Exact, divisor: int = 1) -> int:
    """B.02 (2022): a half goes away from zero, so that -1.5 gives -2. Earlier editions send it up."""
    if rounding == "half-away-from-zero" and amount < 0:
        return -half_up(-amount, divisor)
    return half_up(amount, divisor)
