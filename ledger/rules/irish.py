"""The keys that only the Irish method has."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.common.frozen import Frozen
from ledger.rules.keys import Amount, Count, Points, Positive, Rating, rule

Rounds = Annotated[int, Field(ge=1, le=200)]


class IrishKeys(Frozen):
    method: Literal["irish"] = rule("The rating method")
    lowest_shown: Rating = rule("A list shows a lower rating as this")
    full_games: Positive = rule("Games that make a provisional rating full")

    k_high: Positive = rule("K for a high rating")
    high_rating: Points = rule("A rating is high from this on, and no bonus passes it")
    k_young: Positive = rule("K for a young player")
    young_under: Count = rule("A player is young under this age")
    k_new_member: Positive = rule("K for a new member")
    new_member_years: Count = rule("Years for which a member is new")
    k_others: Positive = rule("K for everyone else. A bonus needs a higher one")

    bonus_games: Positive = rule("Games in the event that a bonus needs")
    bonus_change: Points = rule("A bonus needs a change over this")

    settled_within: Annotated[Amount, Field(gt=0)] = rule("Performances are settled when none moves by this much")
    first_rounds: Rounds = rule("The most rounds of working out performances")
    second_rounds: Rounds = rule("The most rounds after the bonuses (1: they need not settle)")
    second_pass: Literal["bonuses-again", "bonuses-stay"] = rule("What becomes of the bonuses in the second pass")
