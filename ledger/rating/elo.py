"""Expected scores, the limit on the rating gap, and K."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from ledger.rating.rounding import half_up
from ledger.rating.values import WIN, Exact
from ledger.rules.editions import PlayingEdition, Tables

KRule = Literal["top", "junior", "newcomer", "established"]
_WIDEST = 4001  # beyond every table and every limit


class Expectations(dict[int, int]):
    """The expected score for each rating gap, own rating minus the opponent's."""

    def __missing__(self, gap: int) -> int:
        return self[_WIDEST if gap > 0 else -_WIDEST]


@lru_cache
def expectations(bands: tuple[tuple[int, int, int], ...], limit: int = 0) -> Expectations:
    """With a `limit`, a wider gap counts as that."""
    by_gap = {gap: higher_player for low, high, higher_player in bands for gap in range(low, high + 1)}
    table = Expectations()
    for gap in range(_WIDEST + 1):
        higher_player = by_gap.get(min(gap, limit or gap), WIN)
        table[gap], table[-gap] = higher_player, WIN - higher_player
    return table


def expected_scores(edition: PlayingEdition, ratings: Sequence[int | None], gaps: Sequence[Sequence[int]]) -> list[int]:
    """For each player of an event, from their rating and their gaps."""
    bands, highest = edition.tables.expectation, max(filter(None, ratings), default=0)
    if edition.limit_for_higher == edition.limit_for_lower == "every-game" and not 0 < edition.no_limit_from <= highest:
        expectation = expectations(bands, edition.largest_gap).__getitem__  # the limit is the same in every game
    else:
        expectation = expectations(bands).__getitem__
        gaps = [counted_gaps(edition, rating or 0, own) for rating, own in zip(ratings, gaps, strict=True)]
    return [sum(map(expectation, own)) for own in gaps]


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


def juniors_born_from(edition: PlayingEdition, year: int) -> int | None:
    return year - edition.junior_age if edition.k_junior else None


def k_rules(
    edition: PlayingEdition,
    peaks: Iterable[int],
    total_games: Iterable[int],
    birth_years: Iterable[int | None],
    year: int,
) -> list[KRule]:
    """For each player, the rule that gives K in an event that starts in `year`."""
    established, top_rating, junior_rating = edition.newcomer_games, edition.top_rating, edition.junior_rating
    top_games, juniors = established if edition.top_needs_games else 0, juniors_born_from(edition, year)
    rules: list[KRule] = []
    for peak, games, born in zip(peaks, total_games, birth_years, strict=True):
        if peak >= top_rating and games >= top_games:
            rules.append("top")
        elif juniors and born and born >= juniors and peak < junior_rating:
            rules.append("junior")
        else:
            rules.append("established" if games >= established else "newcomer")
    return rules


def k_factors(edition: PlayingEdition) -> dict[KRule, int]:
    return {
        "top": edition.k_top,
        "junior": edition.k_junior,
        "established": edition.k_established,
        "newcomer": edition.k_newcomer,
    }
