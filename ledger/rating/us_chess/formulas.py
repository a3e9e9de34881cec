"""The two formulas. Ratings are in hundredths of a point, and weights in millionths of a game."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

from ledger.rating.curve import CERTAIN, MILLION, expectation
from ledger.rating.rounding import half_up
from ledger.rating.us_chess.start import Start
from ledger.rating.values import HUNDREDTHS, WIN
from ledger.rules.editions import UsChessEdition

MOST_WEIGHT, FULL_WEIGHT_ABOVE = 50, 2355
K_NUMERATOR = 800
REACH = 400 * HUNDREDTHS  # in the special formula, a gap of this much is a certain win
BONUS_GAMES = 3


class Pass(NamedTuple):
    """What one pass gives a player. The special formula has only a rating."""

    rating: int
    expected: int = 0  # in parts of `CERTAIN`
    gain: int = 0
    bonus: int = 0


def weight(start: Start) -> int:
    """US Chess (2025), step 2: N′ is at most 50 / √(0.662 + 0.00000739 × (2569 − R)²). Reading: cut to six places."""
    if start.rating > FULL_WEIGHT_ABOVE * HUNDREDTHS:
        return min(start.games, MOST_WEIGHT) * MILLION
    under_the_root = 662 * 10**9 + 739 * (2569 * HUNDREDTHS - start.rating) ** 2  # times 10**12
    return min(start.games * MILLION, isqrt((MOST_WEIGHT * MILLION) ** 2 * 10**12 // under_the_root))


def is_special(edition: UsChessEdition, start: Start) -> bool:
    return start.games <= edition.special_games or start.only is not None


def special(edition: UsChessEdition, start: Start, weight: int, opponents: Sequence[int], score: int) -> Pass:
    """US Chess (2025): the rating that would be expected to make the score, over the earlier games and these.

    Where a range of ratings fits, the result is the one nearest the centre.
    """
    centre = start.rating + {"wins": -REACH, "losses": REACH, None: 0}[start.only]
    earlier_score = {"wins": 2 * REACH, "losses": 0, None: REACH}[start.only]
    target = weight * earlier_score + MILLION * 2 * REACH * score // WIN

    def surplus(rating: int) -> int:
        here = sum(_straight_expectation(rating - opponent) for opponent in opponents)
        return weight * _straight_expectation(rating - centre) + MILLION * here - target

    # The surplus never falls as the rating rises, and is straight between these bends.
    bends = {rating + side for rating in (centre, *opponents) for side in (-REACH, REACH)}
    rating, left = centre, surplus(centre)
    direction = 1 if left < 0 else -1
    ahead = sorted((bend for bend in bends if (bend - centre) * direction > 0), reverse=direction < 0)
    for bend in ahead if left else ():
        there = surplus(bend)
        if there * direction >= 0:
            rating += half_up((bend - rating) * abs(left), abs(there - left))
            break
        rating, left = bend, there
    return Pass(max(edition.lowest_rating * HUNDREDTHS, min(rating, edition.special_most * HUNDREDTHS)))


def standard(
    edition: UsChessEdition, rating: int, weight: int, opponents: Sequence[int], score: int, may_earn_bonus: bool
) -> Pass:
    """US Chess (2025): the gain is K × (S − E), with K = 800 / (N′ + m). Reading: it is rounded with the bonus."""
    games = len(opponents)
    expected = sum([expected_score(rating - opponent) for opponent in opponents])
    # The exact gain and bonus, in hundredths, are these over the divisor.
    divisor = (weight + games * MILLION) * CERTAIN
    exact_gain = K_NUMERATOR * HUNDREDTHS * MILLION * (score * CERTAIN // WIN - expected)
    gain, bonus = half_up(exact_gain, divisor), 0
    if may_earn_bonus and gain >= 0:
        threshold = edition.bonus_threshold * HUNDREDTHS * _root(max(games, 4)) * (weight + games * MILLION)
        if exact_gain > threshold:
            bonus = half_up(2 * exact_gain - threshold, divisor) - gain
    return Pass(max(edition.lowest_rating * HUNDREDTHS, rating + gain + bonus), expected, gain, bonus)


def may_earn_bonus(edition: UsChessEdition, opponents: Sequence[int]) -> bool:
    """US Chess (2025): three games against three players, or more games with nobody met too often. These are seats."""
    if len(opponents) < BONUS_GAMES:
        return False
    if len(set(opponents)) == len(opponents):
        return True
    return len(opponents) > BONUS_GAMES and max(Counter(opponents).values()) <= edition.bonus_meetings


@cache
def expected_score(gap: int) -> int:
    """Ratings are within a few thousand points of each other, so the same gaps come up again and again."""
    return expectation(gap * (MILLION // HUNDREDTHS))


def _straight_expectation(gap: int) -> int:
    """p, where a point is twice `REACH`."""
    return max(0, min(2 * REACH, REACH + gap))


@cache
def _root(number: int) -> int:
    """In parts of `CERTAIN`, so cut to nine places."""
    return isqrt(number * CERTAIN**2)
