"""The keys that only the US Chess method has."""

from typing import Literal

from ledger.common.frozen import Frozen
from ledger.rules.keys import Count, Points, Positive, Rating, rule


class UsChessKeys(Frozen):
    method: Literal["us-chess"] = rule("The rating method")
    keeps_fractions: bool = rule("A rating keeps two decimal places from one event to the next")
    effective_games: Literal["square-root"] = rule("The formula that limits the weight of earlier games")
    special_games: Count = rule("The special formula is for a player with up to this many games")
    special_most: Rating = rule("The highest result of the special formula")
    bonus_threshold: Count = rule("B: a gain over B times the root of the games earns a bonus")
    bonus_meetings: Positive = rule("No bonus if an opponent is met more often than this")
    established_games: Positive = rule("Games that make a rating established")

    start_per_year: Positive = rule("A newcomer starts at this for each year of age")
    start_most: Rating = rule("The highest start by age")
    start_without_age: Rating = rule("The start without a birth year")
    standard_worth: Count = rule("A start from the standard rating is worth at most this many games")

    lowest_rating: Rating = rule("No pass gives less than this")
    earned_floor_most: Points = rule("Wins, draws and events raise the floor up to this (0: not at all)")
    peak_floor_drop: Points = rule("The highest established rating, less this, sets a floor (0: none)")
    peak_floor_least: Points = rule("The lowest floor that it sets")
    peak_floor_most: Points = rule("The highest floor that it sets")
    master_floor: Points = rule("The floor after many games with an established rating above it (0: none)")
    master_games: Positive = rule("Games needed for that floor")
