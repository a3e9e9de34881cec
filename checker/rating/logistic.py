"""The arithmetic that the US Chess and Irish methods share, from docs/methods.md."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from checker.rating.values import half_up

DIGITS = Context(prec=40)
LN_10 = DIGITS.ln(10)


def to_places(value: Fraction, places: int) -> Fraction:
    return Fraction(half_up(value * 10**places), 10**places)


def exp(power: Fraction) -> Fraction:
    """To 40 digits. Decimals, unlike floats, are the same on every machine."""
    return Fraction(DIGITS.exp(DIGITS.divide(Decimal(power.numerator), power.denominator)))


@lru_cache(maxsize=200_000)
def expected_score(lead: Fraction) -> Fraction:
    """For one game. `lead` is the player's figure less the opponent's."""
    return to_places(Fraction(1, 1 + exp(Fraction(LN_10) * Fraction(-lead, 400))), 9)
