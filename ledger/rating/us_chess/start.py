"""Where a player starts an event from."""

from datetime import date
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from ledger.events.lists import Only
from ledger.rating.contest import Basis
from ledger.rating.curve import PRECISE
from ledger.rating.event_by_event import carried_over, mid_year
from ledger.rating.rounding import half_up
from ledger.rating.values import HUNDREDTHS, RatingState, UsChessRecord
from ledger.rules.editions import UsChessEdition

YEAR = Fraction(1461, 4)  # in days
YOUNGEST = 3
# For the worth of an old rating.
POINTS_PER_Z, HIGHEST_Z, DECAY = 350, 6, Fraction(6, 100)


class Start(NamedTuple):
    rating: int  # R
    games: int  # N
    only: Only | None = None
    source: Literal["own", "stated", "standard", "age"] = "own"


def newcomer(
    edition: UsChessEdition, own: RatingState, standard: Basis | None, birth_year: int | None, end: date
) -> Start:
    """US Chess (2025), step 1. Reading: a stated start comes before the standard rating, and that before the age."""
    if isinstance(own.record, UsChessRecord) and own.record.hundredths:
        return Start(own.record.hundredths, own.total_games, source="stated")
    if standard and edition.starts_from_standard and standard.rating_state.rating is not None:
        return from_standard(edition, standard, birth_year, end)
    return Start(by_age(edition, birth_year, end), 0, source="age")


def by_age(edition: UsChessEdition, birth_year: int | None, day: date) -> int:
    """US Chess (2025). Reading: nobody without a birth year is a known adult."""
    age = Fraction((day - mid_year(birth_year)).days, YEAR) if birth_year else 0
    if age < YOUNGEST:
        return edition.start_without_age * HUNDREDTHS
    return min(half_up(edition.start_per_year * HUNDREDTHS * age), edition.start_most * HUNDREDTHS)


def from_standard(edition: UsChessEdition, standard: Basis, birth_year: int | None, end: date) -> Start:
    """US Chess (2025): another rating is worth fewer games as it ages, most of all a young player's low one.

    Reading: it is dated by the last list that counted a game, and is not rounded. Of another method's rating,
    only what the list shows is read.
    """
    has_own_record = isinstance(standard.rating_state.record, UsChessRecord)
    rating_state = standard.rating_state if has_own_record else carried_over(standard.rating_state)
    rating, dated = rating_state.hundredths, rating_state.last_rated or standard.list_date
    z = min(Fraction(HIGHEST_Z), Fraction(rating - by_age(edition, birth_year, dated), POINTS_PER_Z * HUNDREDTHS))
    exponent = DECAY * (z - HIGHEST_Z) * Fraction(max(0, (end - dated).days), YEAR)
    share = PRECISE.exp(PRECISE.divide(exponent.numerator, exponent.denominator))
    worth: Decimal = PRECISE.multiply(min(edition.standard_worth, rating_state.total_games), share)
    return Start(rating, int(worth.to_integral_value(ROUND_CEILING)), source="standard")
