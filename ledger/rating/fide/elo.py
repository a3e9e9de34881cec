"""The limit on the rating gap, the prediction that follows from it, and K."""

from collections.abc import Sequence
from typing import Literal

from ledger.rating.conversion import expected_score
from ledger.rating.curve import CERTAIN
from ledger.rating.values import WIN, Exact, RatingState
from ledger.rules.editions import FideEdition

KRule = Literal["top", "junior", "newcomer", "established"]


def counted_gaps(edition: FideEdition, own_rating: int, gaps: Sequence[int]) -> list[int]:
    """July 2009: a gap wider than the limit counts as the limit. The gaps are one player's, in one event."""
    limit = edition.largest_gap
    if not limit:
        return list(gaps)
    return [
        gap if is_exempt(edition, own_rating, gaps, game) else max(-limit, min(gap, limit))
        for game, gap in enumerate(gaps)
    ]


def is_exempt(edition: FideEdition, own_rating: int, gaps: Sequence[int], game: int) -> bool:
    """B.02 (2022) limits only the higher player's widest gap, and FIDE's calculations then limited none of the lower's.

    B.02 (2024), from 1 October 2025, limits none for a player at the very top.
    """
    if edition.no_limit_from and own_rating >= edition.no_limit_from:
        return True
    higher = gaps[game] > 0
    limited_in = edition.limit_for_higher if higher else edition.limit_for_lower
    if limited_in == "once-per-event":
        widest = max(gaps) if higher else min(gaps)
        return game != gaps.index(widest)
    return limited_in == "never"


def prediction(edition: FideEdition, white: RatingState, black: RatingState) -> int:
    """Reading: the game is taken as the only one of its event, since later pairings depend on its result.

    The limit may hold for one player and not for the other, so the two players' expectations are averaged.
    """

    def expected(own: int, opponent: int) -> int:
        return expected_score(edition.tables, counted_gaps(edition, own, [own - opponent])[0])

    whites, blacks = white.rating or 0, black.rating or 0
    return (expected(whites, blacks) + WIN - expected(blacks, whites)) * CERTAIN // (2 * WIN)


def is_junior(edition: FideEdition, birth_year: int | None, year: int) -> bool:
    """B.02 (2022): through the year of the last junior birthday. Reading: without a birth year, a player is adult."""
    if not edition.k_junior or not birth_year:
        return False
    return year - birth_year <= edition.junior_age


def k_rule(edition: FideEdition, rating_state: RatingState, birth_year: int | None, year: int) -> KRule:
    """B.02 (2007 on; juniors from 2014), for an event that starts in `year`. The order is that of FIDE's lists."""
    established = rating_state.total_games >= edition.newcomer_games
    if rating_state.peak >= edition.top_rating and (established or not edition.top_needs_games):
        return "top"
    if is_junior(edition, birth_year, year) and rating_state.peak < edition.junior_rating:
        return "junior"
    return "established" if established else "newcomer"


def k_factor(edition: FideEdition, rule: KRule) -> int:
    """B.02 (2007 on): the development coefficient K."""
    match rule:
        case "top":
            return edition.k_top
        case "junior":
            return edition.k_junior
        case "established":
            return edition.k_established
        case "newcomer":
            return edition.k_newcomer


def limited_k(edition: FideEdition, k: Exact, games_in_period: int) -> Exact:
    """B.02 (2017): K times the player's games in the whole period may not exceed the limit."""
    if edition.k_games_limit and k * games_in_period > edition.k_games_limit:
        return edition.k_games_limit // games_in_period
    return k
