"""The two ways to round a half. Python's own `round` follows neither."""

from fractions import Fraction

from ledger.rules.editions import Rounding


def half_up(amount: int | Fraction, divisor: int = 1) -> int:
    """1.5 gives 2, and -1.5 gives -1."""
    return (2 * amount + divisor) // (2 * divisor)


def rounded(rounding: Rounding, amount: int | Fraction, divisor: int = 1) -> int:
    if rounding == "half-away-from-zero" and amount < 0:
        return -half_up(-amount, divisor)
    return half_up(amount, divisor)
