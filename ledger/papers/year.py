"""The year's figures as a paper, with its charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor

from ledger.audit import Checkpoint
from ledger.overview import Year
from ledger.papers.render import paper

# A line's scale spans at least this much, so that a move of a point or two does not look like a cliff.
LEAST_SPAN = 20


@dataclass(frozen=True)
class Mark:
    """A bar's top or a line's point. Each carries its figure, so a chart needs no axis of values."""

    across: float  # both from 0 to 1
    up: float
    figure: str
    label: str


def year_paper(year: Year, checkpoint: Checkpoint) -> bytes:
    months = [date.fromisoformat(f"{month.month}-01") for month in year.months]
    averaged = [(listed.date, listed.average) for listed in year.lists if listed.average]
    return paper(
        "year.html",
        checkpoint,
        y=year,
        games=_marks(months, [month.games for month in year.months]),
        tournaments=_marks(months, [month.tournaments for month in year.months]),
        active=_marks([listed.date for listed in year.lists], [listed.active for listed in year.lists]),
        average=_marks([day for day, _ in averaged], [average for _, average in averaged], from_zero=False),
    )


def _marks(days: Sequence[date], values: Sequence[float], from_zero: bool = True) -> list[Mark]:
    if not values:
        return []
    low, high = 0, max(*values, 1)
    if not from_zero:
        padding = max(0, LEAST_SPAN - (max(values) - min(values))) / 2
        low, high = floor(min(values) - padding) - LEAST_SPAN // 4, ceil(max(values) + padding)
    style, month = ",.0f" if from_zero else ".0f", "%b" if days[0].year == days[-1].year else "%b %y"
    return [
        Mark((place + 0.5) / len(days), (value - low) / (high - low), format(value, style), format(day, month))
        for place, (day, value) in enumerate(zip(days, values, strict=True))
    ]
