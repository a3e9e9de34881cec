"""Expected scores, the limit on the rating gap, and K."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ledger.rating.rounding import half_up
from ledger.rating.values import LOSS, WIN, Exact, Standing
from ledger.rules.editions import PlayingEdition, Tables

KRule = Literal["top", "junior", "newcomer", "established"]


class Expectations(dict[int, int]):
    """The expected score for each rating gap, own rating minus the opponent's."""

    def __missing__(self, gap: int) -> int:
        return WIN if gap > 0 else LOSS


@lru_cache
def expectations(bands: tuple[tuple[int, int, int], ...]) -> Expectations:
    table = Expectations()
    for low, high, higher_player in bands:
        for gap in range(low, high + 1):
            table[gap], table[-gap] = higher_player, WIN - higher_player
    return table


def difference(tables: Tables, score: Exact, games: int) -> int:
    """dp, for the score's share rounded to two places."""
    return tables.difference[half_up(score, games)]


def counted_gaps(edition: PlayingEdition, own: int, gaps: Sequence[int]) -> Sequence[int]:
    """A player's rating gaps in one event, after the limit."""
    limit = edition.largest_gap
    if not gaps or not limit or 0 < edition.no_limit_from <= own:
        return gaps
    highest = limit if edition.limit_for_higher == "every-game" else max(limit, *gaps)
    lowest = -limit if edition.limit_for_lower == "every-game" else min(-limit, *gaps)
    counted = [highest if gap > highest else lowest if gap < lowest else gap for gap in gaps]
    # Where the limit applies once in an event, it goes to the widest gap.
    if highest > limit:
        counted[counted.index(highest)] = limit
    if lowest < -limit:
        counted[counted.index(lowest)] = -limit
    return counted


def is_junior(edition: PlayingEdition, birth_year: int | None, year: int) -> bool:
    return bool(edition.k_junior) and birth_year is not None and year - birth_year <= edition.junior_age


def k_factor(edition: PlayingEdition, standing: Standing, birth_year: int | None, year: int) -> tuple[int, KRule]:
    """K for an event that starts in `year`, and the rule that gives it."""
    established = standing.total_games >= edition.newcomer_games
    if standing.peak >= edition.top_rating and (established or not edition.top_needs_games):
        return edition.k_top, "top"
    if birth_year and standing.peak < edition.junior_rating and is_junior(edition, birth_year, year):
        return edition.k_junior, "junior"
    return (edition.k_established, "established") if established else (edition.k_newcomer, "newcomer")
