"""One row of a rating list, from cells named as in a spreadsheet. FIDE's TXT and XML come here under the same names."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from ledger.common.member_codes import member_code
from ledger.events.lists import Carried, Only
from ledger.formats import fields, limits
from ledger.formats.dates import Reading
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.lists.days import day_of
from ledger.formats.sheets import columns
from ledger.formats.values import ListRow, ListStatus

# FIDE's flags: w marks a woman and i inactivity. Other letters differ by country: N is Czech for inactive.
_STATUSES: dict[str, ListStatus] = dict.fromkeys(("active", "a", "unrated", "w"), "active")
_STATUSES |= dict.fromkeys(("inactive", "i", "wi", "iw"), "inactive")
_STATUSES |= dict.fromkeys(("preliminary", "p", "wp"), "preliminary")
_ONLY: dict[str, Only] = {"wins": "wins", "losses": "losses"}
_GROUPED = re.compile(r"([1-9])[,. ']([0-9]{3}[.,][0-9]+)")  # such as 1,504.15


def list_row(
    line: int,
    cells: Mapping[str, str],
    days: Reading,
    faults: Faults,
    has_codes: bool = False,
    carries: Collection[str] = (),
) -> ListRow:
    """Raises BadValue at the row's first fault. `carries` names the fields of `Carried` that are read."""
    cell = cells.get
    id, code = (
        fields.id_or_code(cells["id"]) if has_codes else (fields.player_id(cell("id", cell("fide_id", ""))), None)
    )
    if not (id or code):
        raise BadValue("The id is missing or 0.")
    rating, carried = rating_and_carried(cells, carries) if carries else (fields.rating(cell("rating", "")), None)
    status, is_woman = _flag(cell("status", ""))
    games, score, average = _newcomer(cells, rating)
    return ListRow(
        line=line,
        id=id or 0,
        member_code=code,
        name=fields.name(columns.full_name(cells)),
        federation=fields.federation(cell("federation", "")),
        birth_year=fields.birth_year(cell("birth_year", "")),
        rating=rating,
        sex=fields.sex(cell("sex", "")) or ("F" if is_woman else None),
        title=faults.optional(fields.title, cell("title") or cell("womens_title", ""), line),
        k=fields.whole(cell("k", ""), "K factor", limits.MAX_K) or None,
        total_games=fields.whole(cell("total_games", ""), "number of games", limits.MAX_GAMES),
        status=status,
        fide_id=fields.player_id(cell("fide_id", "")) if "id" in cells else None,
        newcomer_games=games,
        newcomer_score=score,
        newcomer_average=average,
        last_game=day_of(cell("last_game", ""), days),
        possible_total=_count(cell("possible_total", "")),
        carried=carried,
    )


def are_codes(ids: Iterable[str]) -> bool:
    """Whether most of a column's ids are members' codes, such as 100011A. Among numbers, that would be a slip."""
    codes = [member_code(text.strip("'\"‘’“” ")) for text in ids if text]
    return 2 * sum(bool(code and re.search("[A-Z]", code)) for code in codes) > len(codes)


def with_known_flags(cells: dict[str, str], line: int, faults: Faults) -> dict[str, str]:
    """FIDE's lists have had letters that are explained nowhere. Beside them, i and w keep their meaning."""
    flag = cells.get("status", "")
    if flag and fields.plain(flag) not in _STATUSES:
        known = "".join(letter for letter in "wi" if letter in flag.lower())
        faults.warn_once(
            f"The flag {quoted(flag)} is unknown. Only its letters i (inactive) and w (woman) are read.", line
        )
        return cells | {"status": known}
    return cells


def _count(text: str) -> int | None:
    """The column may not be needed, so a cell that is no number is no fault."""
    try:
        return fields.whole(text, "number of games", limits.MAX_GAMES)
    except BadValue:
        return None


@lru_cache(maxsize=256)
def _flag(text: str) -> tuple[ListStatus, bool]:
    """The status, and whether the flag marks a woman."""
    flag = fields.plain(text)
    if flag not in _STATUSES and not fields.is_empty(text):
        raise BadValue(
            f"The status {quoted(text)} is not active, inactive, preliminary, or a FIDE flag (i, w, wi). "
            "Write one of these.",
            cause="unknown-status",
        )
    return _STATUSES.get(flag, "active"), flag in _STATUSES and "w" in flag


def _newcomer(cells: Mapping[str, str], rating: int | None) -> tuple[int | None, Decimal | None, int | None]:
    games = fields.whole(cells.get("newcomer_games", ""), "newcomer_games", limits.MAX_GAMES)
    score = fields.decimal(cells.get("newcomer_score", ""), "newcomer_score")
    average = fields.whole(cells.get("newcomer_average", ""), "newcomer_average", limits.MAX_RATING)
    if not (games or score or average):
        return None, None, None
    if not games or score is None or not average:
        raise BadValue("Give all of newcomer_games, newcomer_score and newcomer_average, or none of them.")
    if rating:
        raise BadValue("The player has both a rating and a newcomer's games. Keep one of the two.")
    if score > games or (score * 2) % 1:
        raise BadValue(f"A score of {score} cannot be made in {games} games.")
    return games, score, average


def rating_and_carried(cells: Mapping[str, str], carries: Collection[str]) -> tuple[int | None, Carried | None]:
    """The rating as a list shows it, and the fields named, which only some rating methods read."""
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
