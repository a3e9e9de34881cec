"""Where the labels of a chart's dots go, so that none covers a dot, another label or its line.

Places are per cent of the chart. A layout is for the least width in pixels. In a wider chart the text has more room.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, tee
from math import cos, radians, sin
from typing import NamedTuple

Position = tuple[float, float]

# In pixels. The widths go by the style sheet's classes for a phone and for a larger screen.
WIDTHS, HEIGHT = {"narrow": 220, "wide": 520}, 340
LETTER_WIDTH, LINE_HEIGHT = 8, 14
DOT_RADIUS = 5
DISTANCES = range(14, 120, 8)  # from its dot, for a label that has no room beside it
LEADER_STEP = 5  # between the points at which a line is checked
# With more dots than this, a label that stood apart could not be followed to its dot.
MOST_DOTS_WITH_LEADERS = 60


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def meets(self, others: Iterable["_Box"]) -> bool:
        left, right, top, bottom = self
        return any(left < o.right and o.left < right and top < o.bottom and o.top < bottom for o in others)


@dataclass(frozen=True)
class Label:
    """Text for readers without a mouse. If it is not at its dot, a line leads to it."""

    width: int  # of the chart
    dot: Position
    at: Position
    text: str
    to_the_left: bool

    @property
    def gap(self) -> int:
        """In pixels, between its place and its text."""
        return DOT_RADIUS + 3 if self.at == self.dot else 2

    @cached_property
    def box(self) -> _Box:
        (x, y), length = _in_pixels(self.at, self.width), self.gap + LETTER_WIDTH * len(self.text)
        near = DOT_RADIUS + 1 if self.at == self.dot else 0
        left, right = (x - length, x - near) if self.to_the_left else (x + near, x + length)
        return _Box(left, right, y - LINE_HEIGHT / 2, y + LINE_HEIGHT / 2)

    @cached_property
    def leader(self) -> list[_Box]:
        (x, y), (end_x, end_y) = _in_pixels(self.dot, self.width), _in_pixels(self.at, self.width)
        steps = round(max(abs(end_x - x), abs(end_y - y)) / LEADER_STEP)
        return [_square((x + (end_x - x) * n / steps, y + (end_y - y) * n / steps), 0) for n in range(1, steps)]

    def is_inside(self) -> bool:
        box = self.box
        return box.left >= 0 and box.right <= self.width + LETTER_WIDTH and -LINE_HEIGHT <= box.top < HEIGHT


def labels_for(dots: Sequence[Position], texts: Sequence[tuple[str, str]], width: int) -> list[Label]:
    """Each dot has a number and a name. All the numbers are placed first, and then the names that still fit."""
    covered = [_square(_in_pixels(dot, width), DOT_RADIUS) for dot in dots]
    distances = DISTANCES if len(dots) <= MOST_DOTS_WITH_LEADERS else ()
    placed: dict[int, Label] = {}

    def place(index: int, tries: Iterable[Label]) -> None:
        others = [label for other, label in placed.items() if other != index]
        boxes = [label.box for label in others]
        taken = [*covered, *boxes, *(point for label in others for point in label.leader)]
        free, again = tee(label for label in tries if label.is_inside() and not label.box.meets(taken))
        clear = (label for label in free if not any(point.meets(boxes) for point in label.leader))
        # A line crosses another label only if the dot would otherwise have none.
        if found := next(chain(clear, again), None):
            placed[index] = found

    for index, (dot, (number, _)) in enumerate(zip(dots, texts, strict=True)):
        place(index, _around(dot, number, width, distances))
    for index, label in placed.items():
        named = replace(label, text=" ".join(texts[index]))
        place(index, [*_around(label.dot, named.text, width, ()), named])
    return list(placed.values())


def _around(dot: Position, text: str, width: int, distances: Sequence[int]) -> Iterator[Label]:
    """The nearest first."""
    for to_the_left in dot[0] > 50, dot[0] <= 50:
        yield Label(width, dot, dot, text, to_the_left)
    for distance in distances:
        for angle in map(radians, range(15, 360, 30)):
            across, down = 100 * distance * cos(angle) / width, -100 * distance * sin(angle) / HEIGHT
            yield Label(width, dot, (round(dot[0] + across, 2), round(dot[1] + down, 2)), text, across < 0)


def _in_pixels(position: Position, width: int) -> Position:
    return position[0] * width / 100, position[1] * HEIGHT / 100


def _square(centre: Position, radius: float) -> _Box:
    return _Box(centre[0] - radius, centre[0] + radius, centre[1] - radius, centre[1] + radius)
