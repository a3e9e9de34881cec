"""`first_rating.ru`, for many newcomers at once."""

import numpy as np

from ledger.rating.fide.arrays.elo import half_up
from ledger.rating.tables.packed import Ints, within_limit
from ledger.rating.values import DRAW, HUNDREDTHS
from ledger.rules.editions import FideEdition


def ru(edition: FideEdition, games: Ints, score: Ints, opponents_total: Ints) -> Ints:
    """The largest product is twice 100 × the bonus × the games squared, and the bonus is at most 100."""
    games = within_limit(games + edition.imaginary_draws)
    score = score + edition.imaginary_draws * DRAW
    total = opponents_total + edition.imaginary_draws * edition.imaginary_opponent
    if edition.round_average:
        total = half_up(total, games) * games
    rating = half_up(HUNDREDTHS * total + _margin(edition, games, score) * games, HUNDREDTHS * games)
    return np.minimum(rating, edition.first_rating_most) if edition.first_rating_most else rating


def _margin(edition: FideEdition, games: Ints, score: Ints) -> Ints:
    """In hundredths."""
    half_points_over = score // DRAW - games
    bonus = int(edition.bonus * HUNDREDTHS) * half_points_over
    dp = HUNDREDTHS * np.take(edition.tables.difference, half_up(score, games))
    return np.where((half_points_over >= 0) & (edition.above_half == "bonus"), bonus, dp)
