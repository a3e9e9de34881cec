"""Where and when a simulation begins, and the rules that its federation may turn to."""

from datetime import date
from typing import NamedTuple

PLAYING = ("standard", "rapid", "blitz")


class Season(NamedTuple):
    book: str
    begins: date
    pools: tuple  # a pool that is named twice has twice the tournaments
    changes: tuple = ()  # the books whose methods the federation turns to, in order


# Each begins shortly before a change of the rules. Seeds take them in turn.
SEASONS = [
    Season("fide-2009", date(2009, 1, 1), ("standard", "standard", "standard", "solving")),
    Season("fide", date(2023, 12, 1), ("standard", "standard", "rapid", "blitz")),
    Season("fide-2009", date(2008, 10, 1), ("standard",)),
    Season("fide", date(2009, 1, 1), ("standard",)),
    Season("fide", date(2011, 3, 1), ("standard",)),
    Season("fide", date(2014, 3, 1), ("standard", "standard", "rapid")),
    Season("fide", date(2017, 3, 1), ("standard", "solving")),
    Season("fide", date(2021, 9, 1), ("standard",)),
    Season("fide", date(2022, 6, 1), ("standard", "blitz")),
    Season("fide", date(2024, 9, 1), ("standard", "rapid", "rapid", "solving")),
    Season("fide", date(2025, 6, 1), ("standard",)),
    Season("national", date(2025, 9, 1), ("standard", "standard", "rapid")),
]
# These rate event by event, throughout or for a time. Between them they change from each method to each other.
NATIONAL_SEASONS = [
    Season("us-chess", date(2024, 10, 1), ("standard", "standard", "rapid")),
    Season("irish", date(2012, 5, 1), ("standard",)),
    Season("fide", date(2025, 11, 1), ("standard",), changes=("us-chess", "irish", "fide")),
    Season("fide-2009", date(2012, 3, 1), ("standard",), changes=("irish", "us-chess", "fide")),
    Season("us-chess", date(2014, 2, 1), ("standard", "rapid", "blitz")),
    Season("irish", date(2024, 9, 1), ("standard",)),
    Season("us-chess", date(2025, 2, 1), ("standard", "rapid"), changes=("fide", "us-chess", "fide")),
    Season("fide", date(2026, 1, 1), ("standard", "rapid"), changes=("us-chess", "fide", "us-chess")),
]

# Between them these reach the keys and methods that no shipped edition uses.
PLAYING_AMENDMENTS = [
    "nominal_rating = 1300\nfirst_rating_games = 4\nfirst_event_points = 0",
    "k_junior = 35\njunior_age = 20\njunior_rating = 2000\nk_games_limit = 200",
    'round_robin = "two-pass"\nround_robin_low_score = "removed"\nround_robin_points = 1.5',
    'first_rating = "weighted-mean"\nresults_lapse_months = 4\ninactive_after_months = 3',
    'largest_gap = 200\nlimit_for_lower = "once-per-event"\nno_limit_from = 2300',
    'largest_gap = 0\nk_read_from = "latest"\ntop_needs_games = true\nround_average = false',
    'above_half = "table"\nimaginary_draws = 1\nfirst_rating_most = 2000\nmatch_needs_ratings = false',
    "compression_below = 1800\ncompression_share = 0.25\nfloor = 1450",
    "unrated_gap = 400\nunrated_gap_above = 2000\nmatch_ends_when_won = true\nlater_event_opponents = 4",
]
SOLVING_AMENDMENTS = [
    'method = "proportional"\nproportional_base = 1000',
    'out_of_range = "none"\nrounding = "half-up"',
    "results_for_full_rating = 3\ninactive_after_months = 6",
    "results_for_full_rating = 1\nfloor = 1500",
    "compression_below = 1800\ncompression_share = 0.25",
]
US_CHESS_AMENDMENTS = [
    "master_floor = 2000\nmaster_games = 6\nestablished_games = 12",
    "peak_floor_drop = 20\npeak_floor_least = 1400\npeak_floor_most = 2000",
    "lowest_rating = 900\nearned_floor_most = 1000\nspecial_most = 2200\nstart_without_age = 950",
    "keeps_fractions = false\nbonus_threshold = 4\nbonus_meetings = 1\ninactive_after_months = 3",
    "special_games = 15\nstart_per_year = 70\nstart_most = 1500\nstandard_worth = 20",
    "peak_floor_drop = 0\nearned_floor_most = 0\nmaster_floor = 0",
]
IRISH_AMENDMENTS = [
    'second_pass = "bonuses-again"\nsecond_rounds = 20\nbonus_games = 3\nbonus_change = 20',
    'second_pass = "bonuses-stay"\nsecond_rounds = 1\nsettled_within = 0.01',
    "first_rounds = 6\nlowest_shown = 1200\ninactive_after_months = 6",
    "full_games = 10\nhigh_rating = 2300\nk_high = 20\nk_others = 20",
    "k_young = 50\nyoung_under = 18\nk_new_member = 36\nnew_member_years = 1",
]


def amendment(rng, pool, method):
    national = {"us-chess": US_CHESS_AMENDMENTS, "irish": IRISH_AMENDMENTS}
    return rng.choice(SOLVING_AMENDMENTS if pool == "solving" else national.get(method, PLAYING_AMENDMENTS))
