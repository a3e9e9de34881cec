"""The columns of an opening list that only some rating methods read."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal

from ledger.events.lists import Carried, Only
from ledger.formats import fields, limits
from ledger.formats.faults import BadValue, quoted

_ONLY: dict[str, Only] = {"wins": "wins", "losses": "losses"}
_GROUPED = re.compile(r"([1-9])[,. ']([0-9]{3}[.,][0-9]+)")  # such as 1,504.15


def rating_and_carried(cells: Mapping[str, str], carries: Collection[str]) -> tuple[int | None, Carried | None]:
    """The rating as a list shows it, and the fields named. Raises BadValue at the first fault."""
    own = {field: cells.get(field, "") if field in carries else "" for field in Carried._fields}
    text = cells.get("rating", "")
    exact = _with_decimals(text, "rating") if "exact_rating" in carries else fields.rating(text)
    rating = int(Decimal(exact).to_integral_value(ROUND_HALF_UP)) if exact else None
    games = fields.whole(cells.get("total_games", ""), "number of games", limits.MAX_GAMES)
    start = _with_decimals(own["start_rating"], "start_rating")
    carried = Carried(
        exact_rating=Decimal(exact) if exact and exact != rating else None,
        floor=fields.whole(own["floor"], "floor", limits.MAX_RATING) or None,
        only=_only(own["only"]),
        start_rating=start,
        start_games=games if start else None,
        joined=_year(own["joined"]),
    )
    if rating and start:
        raise BadValue("The player has both a rating and a start_rating. Keep one of the two.")
    if rating and carried.floor and carried.floor > rating:
        raise BadValue(f"The floor {carried.floor} is above the rating {exact}.")
    if carried.only and not (rating and games):
        raise BadValue(f"The column only says {carried.only}, which needs a rating and a total_games of 1 or more.")
    return rating, carried if any(carried) else None


def _with_decimals(text: str, what: str) -> Decimal | None:
    """To two places. A cell such as 1,234 is a whole number."""
    with suppress(BadValue):
        return Decimal(whole) if (whole := fields.rating(text)) else None
    grouped = _GROUPED.fullmatch(fields.plain(text))
    number = fields.decimal("".join(grouped.groups()) if grouped else text, what) or Decimal(0)
    if not 1 <= number <= limits.MAX_RATING:
        raise BadValue(f"The {what} {quoted(text)} is not between 1 and {limits.MAX_RATING:,}.")
    return number.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _only(text: str) -> Only | None:
    if fields.plain(text) not in _ONLY and not fields.is_empty(text):
        raise BadValue(f"The column only has {quoted(text)}. Write wins or losses, or leave it empty.")
    return _ONLY.get(fields.plain(text))


def _year(text: str) -> int | None:
    try:
        return fields.birth_year(text)
    except BadValue as fault:
        raise BadValue(str(fault).replace("birth year", "year of joining", 1)) from fault
