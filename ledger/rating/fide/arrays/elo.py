"""`fide.elo`, for many games or players at once."""

from collections.abc import Mapping

import numpy as np

from ledger.rating.tables.packed import Flags, Ints, within_limit
from ledger.rating.values import WIN
from ledger.rules.editions import FideEdition, Tables


def expected_scores(tables: Tables, gaps: Ints) -> Ints:
    by_band = [expected for _, _, expected in tables.expectation]
    widths = [widest - narrowest + 1 for narrowest, widest, _ in tables.expectation]
    higher_player = np.repeat([*by_band, WIN], [*widths, 1]).take(np.abs(gaps), mode="clip")
    return np.where(gaps < 0, WIN - higher_player, higher_player)


def counted_gaps(edition: FideEdition, seats: Ints, own_ratings: Ints, gaps: Ints) -> Ints:
    """Each array has an item for each game, as one seat saw it."""
    limit, counted = edition.largest_gap, gaps.copy()
    for side, when in (+1, edition.limit_for_higher), (-1, edition.limit_for_lower):
        if not limit or when == "never":
            continue
        too_wide = np.flatnonzero(side * gaps > limit)
        if edition.no_limit_from:
            too_wide = too_wide[own_ratings[too_wide] < edition.no_limit_from]
        if when == "once-per-event":
            widest_first = too_wide[np.argsort(-side * gaps[too_wide])]
            _, first_of_each_seat = np.unique(seats[widest_first], return_index=True)
            too_wide = widest_first[first_of_each_seat]
        counted[too_wide] = side * limit
    return counted


def years_of_birth(players: Ints, birth_years: Mapping[int, int | None]) -> Ints:
    """0 where it is unknown."""
    if not birth_years:
        return np.zeros(len(players), np.int64)
    return within_limit(np.array([known or 0 for known in map(birth_years.get, players.tolist())], np.int64))


def juniors(edition: FideEdition, born: Ints, year: Ints | int) -> Flags:
    return np.asarray(bool(edition.k_junior) & (born != 0) & (year - born <= edition.junior_age))


def k_factors(edition: FideEdition, peaks: Ints, total_games: Ints, junior: Flags) -> Ints:
    established = total_games >= edition.newcomer_games
    top = (peaks >= edition.top_rating) & (established | (not edition.top_needs_games))
    rules = [top, junior & (peaks < edition.junior_rating), established]
    return np.select(rules, [edition.k_top, edition.k_junior, edition.k_established], edition.k_newcomer)


def limited_k(limits: Ints, k: Ints, games_in_period: Ints) -> Ints:
    too_high = (limits > 0) & (k * games_in_period > limits)
    return np.where(too_high, limits // np.maximum(games_in_period, 1), k)


def half_up(amounts: Ints, divisors: Ints | int) -> Ints:
    return (2 * amounts + divisors) // (2 * divisors)


def sums(places: Ints, values: Ints, size: int) -> Ints:
    """For each place, the sum of its values. NumPy's `bincount` would add them up as floats."""
    totals = np.zeros(size, np.int64)
    np.add.at(totals, places, values)
    return totals
