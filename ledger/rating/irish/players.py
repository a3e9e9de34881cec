"""The kinds of player, and K."""

from datetime import date
from typing import Literal, NamedTuple

from ledger.rating.event_by_event import mid_year
from ledger.rating.values import HUNDREDTHS, IrishRecord, RatingState
from ledger.rules.editions import IrishEdition

Kind = Literal["full", "provisional", "unrated", "foreign"]
KRule = Literal["high", "young", "new member", "others"]


class Entrant(NamedTuple):
    kind: Kind
    rating: int = 0  # at the start, in millionths
    earlier_games: int = 0  # of a provisional player
    k: int = 0  # of a full one


def kind_of(edition: IrishEdition, rating_state: RatingState) -> Kind:
    """For a member."""
    if rating_state.rating is None:
        return "unrated"
    return "full" if rating_state.total_games >= edition.full_games else "provisional"


def k_rule(edition: IrishEdition, rating_state: RatingState, birth_year: int | None, day: date) -> KRule:
    """ICU. Reading: without a birth year a player is an adult, and without a year of joining is no new member."""
    joined = year_joined(rating_state)
    if rating_state.hundredths >= edition.high_rating * HUNDREDTHS:
        return "high"
    if birth_year and day < mid_year(birth_year + edition.young_under):
        return "young"
    if joined and day < mid_year(joined + edition.new_member_years):
        return "new member"
    return "others"


def k_factor(edition: IrishEdition, rule: KRule) -> int:
    match rule:
        case "high":
            return edition.k_high
        case "young":
            return edition.k_young
        case "new member":
            return edition.k_new_member
    return edition.k_others


def year_joined(rating_state: RatingState) -> int | None:
    return rating_state.record.joined if isinstance(rating_state.record, IrishRecord) else None


def with_rating(
    edition: IrishEdition, earlier: RatingState, rating: int, games: int, joined: int | None
) -> RatingState:
    """ICU: a list shows a very low rating as a higher one, and the next event starts from the true one."""
    record = IrishRecord(rating * HUNDREDTHS, joined)
    return RatingState(max(rating, edition.lowest_shown), games, earlier.peak, earlier.last_rated, (), record)
