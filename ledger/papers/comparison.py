"""A comparison of rule books as a paper for a board, with its charts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.audit import Checkpoint
from ledger.overview import BookComparison, Group, comparison_in_words
from ledger.papers.render import paper


@dataclass(frozen=True)
class Bar:
    """A row of a chart. Its places are percentages of the chart's width, and each chart includes zero."""

    zero: float
    value: float
    low: float  # the two ends of the margin
    high: float


def comparison_paper(found: BookComparison, checkpoint: Checkpoint) -> bytes:
    return paper(
        "comparison.html",
        checkpoint,
        found=found,
        words=comparison_in_words(found),
        errors={group.name: _errors(group) for group in found.groups},
        differences={group.name: _differences(group) for group in found.groups},
        drift=_bars([(book.drift, None) for book in found.books]),
        unrated=_bars([(book.unrated_share, None) for book in found.books]),
    )


def _errors(group: Group) -> list[Bar]:
    """The last bar is that of the even guess."""
    return _bars([*((book.error, book.margin) for book in group.books), (group.even_guess, None)])


def _differences(group: Group) -> list[Bar]:
    return _bars([(pair.difference, pair.margin) for pair in group.differences])


def _bars(figures: Sequence[tuple[float | None, float | None]]) -> list[Bar]:
    """From each row's value and margin."""
    rows = [(value or 0, margin or 0) for value, margin in figures]
    left = min([0, *(value - margin for value, margin in rows)])
    width = max([0, *(value + margin for value, margin in rows)]) - left or 1
    return [
        Bar(*(round(100 * (place - left) / width, 1) for place in (0, value, value - margin, value + margin)))
        for value, margin in rows
    ]
