"""Where a chart's marks go. Positions are percentages, so the SVG fills any width and its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count, pairwise
from math import ceil, floor, log10
from typing import Any

from web.public.chart_labels import WIDTHS, Label, Position, labels_for
from web.wording import figure, short_day, signed

Fields = dict[str, Any]

MOST_STEPS = 5
MOST_DATES = 4
# A line with more points than this shows only those that have something to say.
MOST_DOTS = 30
MOST_LETTERS = 14


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


@dataclass(frozen=True)
class Dot:
    at: Position
    label: str
    kind: str = "plain"  # its class in the style sheet


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    lines: list[tuple[Position, Position]]
    dots: list[Dot]
    labels: dict[str, list[Label]] = field(default_factory=dict)  # by the class of the screen


def rating_chart(lists: Sequence[Fields]) -> Chart | None:
    """The line breaks where the player was off the list."""
    rated = [line for line in lists if line["rating"] is not None]
    if not rated:
        return None
    x, y = _date_axis([line["date"] for line in rated]), _axis([line["rating"] for line in rated], least_span=20)

    def at(line: Fields) -> Position:
        return _position(x, y, line["date"].toordinal(), line["rating"])

    lines = [(at(a), at(b)) for a, b in pairwise(lists) if None not in (a["rating"], b["rating"])]
    usual = "plain" if len(rated) <= MOST_DOTS else "faint"
    return Chart(x, y, lines, [Dot(at(line), _list_label(line), _list_mark(line) or usual) for line in rated])


def solving_chart(solvers: Sequence[Fields], line: Fields) -> Chart | None:
    """Score against rating, with the line of expected scores."""
    rated = [solver for solver in solvers if solver["rating"] is not None]
    if not rated:
        return None
    ratings = [solver["rating"] for solver in rated]
    ends = [(rating, line["slope"] * rating + line["intercept"]) for rating in (min(ratings), max(ratings))]
    x, y = (
        _axis(ratings, least_span=20),
        _axis([float(solver["points"]) for solver in rated] + [end[1] for end in ends]),
    )
    dots = [
        Dot(_position(x, y, s["rating"], float(s["points"])), f"{_who(s)}: rated {s['rating']}, scored {s['points']}")
        for s in rated
    ]
    labels = _labels(dots, [(str(s["place"]), _family_name(s)) for s in rated])
    return Chart(x, y, [(_position(x, y, *ends[0]), _position(x, y, *ends[1]))], dots, labels)


def intelligence_chart(players: Sequence[Fields]) -> Chart | None:
    """Game Intelligence against Missed Points."""
    analysed = by_intelligence(players)
    if not analysed:
        return None
    x, y = _axis([p["mp"] for p in analysed], least_span=0.1), _axis([p["gi"] for p in analysed])
    dots = [
        Dot(_position(x, y, p["mp"], p["gi"]), f"{_who(p)}: MP {figure(p['mp'], 2)}, GI {figure(p['gi'], 1)}")
        for p in analysed
    ]
    texts = [(str(number), _family_name(player)) for number, player in enumerate(analysed, 1)]
    return Chart(x, y, [], dots, _labels(dots, texts))


def by_intelligence(players: Sequence[Fields]) -> list[Fields]:
    """Those with analysed games, the highest GI first."""
    return sorted((player for player in players if player["analysed"]), key=lambda player: -player["gi"])


def _labels(dots: Sequence[Dot], texts: Sequence[tuple[str, str]]) -> dict[str, list[Label]]:
    return {screen: labels_for([dot.at for dot in dots], texts, width) for screen, width in WIDTHS.items()}


def _position(x: Axis, y: Axis, across: float, up: float) -> Position:
    return x.at(across), round(100 - y.at(up), 2)


def _axis(values: Sequence[float], least_span: float = 1) -> Axis:
    """From one round number to another, in steps of 1, 2 or 5 times a power of ten."""
    padding = max(0, least_span - (max(values) - min(values))) / 2
    low, high = min(values) - padding, max(values) + padding
    steps = (digit * 10.0**power for power in count(floor(log10(least_span)) - 1) for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= MOST_STEPS)
    ticks = [number * step for number in range(floor(low / step), ceil(high / step) + 1)]
    return Axis(ticks[0], ticks[-1], [(tick, figure(tick)) for tick in ticks])


def _date_axis(days: Sequence[date]) -> Axis:
    """Its ticks are an even number of months apart, so their labels never meet."""
    first, last = (day.year * 12 + day.month - 1 for day in (days[0], days[-1]))
    step = next(s for s in (1, 2, 3, 6, 12, 24, 60, 120, 600, 1200) if (last - first) // s < MOST_DATES + (s >= 12))
    start = first if step < 12 else ceil(first / 12) * 12
    ticks = [date(month // 12, month % 12 + 1, 1) for month in range(start, last + 1, step)]
    labels = [(tick.toordinal(), str(tick.year) if step >= 12 else short_day(tick)[2:]) for tick in ticks]
    margin = max(15, (days[-1] - days[0]).days / 25)
    return Axis(min(days[0], ticks[0]).toordinal() - margin, days[-1].toordinal() + margin, labels)


def _list_mark(line: Fields) -> str | None:
    return "corrected" if line["correction"] else "adjusted" if line["adjustment"] else None


def _list_label(line: Fields) -> str:
    moves = [f", {key} {signed(line[key])}" for key in ("correction", "adjustment") if line[key]]
    return f"{short_day(line['date'])}: {line['rating']}" + "".join(moves)


def _who(player: Fields) -> str:
    return str(player["name"] or "Name withheld")


def _family_name(player: Fields) -> str:
    return _who(player).partition(",")[0][:MOST_LETTERS]
