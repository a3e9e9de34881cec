"""The two conversion tables. Ratings, title norms and performances all read them."""

from ledger.rating.rounding import half_up
from ledger.rating.values import WIN, Exact
from ledger.rules.editions import Tables


def expected_score(tables: Tables, gap: int) -> int:
    """B.02 (2003 on), the table of PD. The gap is the player's own rating less the opponent's."""
    if gap < 0:
        return WIN - expected_score(tables, -gap)
    for _, widest_in_band, expected in tables.expectation:
        if gap <= widest_in_band:
            return expected
    return WIN


def difference(tables: Tables, score: Exact, games: int) -> int:
    """B.02 (2024), the table of dp, for the share of the points rounded to two places."""
    percentage = half_up(score, games)  # the score is in hundredths, so score / games is a percentage already
    return tables.difference[percentage]
