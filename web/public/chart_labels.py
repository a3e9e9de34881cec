"""Where the labels of a chart's dots go, so that none covers a dot or another label.

Places are per cent of the chart. Sizes are those on a small phone: on a wider screen the text takes less of the chart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import cos, radians, sin
from typing import NamedTuple

Position = tuple[float, float]

WIDTH, HEIGHT = 220, 340  # in pixels, as are the next three lines
LETTER_WIDTH, LINE_HEIGHT = 8, 14
DOT_RADIUS = 5
DISTANCES = range(14, 100, 8)  # from its dot, for a label that has no room beside it
# With more dots than this, a label that stood apart could not be followed to its dot.
MOST_DOTS_WITH_LEADERS = 60


class _Box(NamedTuple):
    """In pixels."""

    left: float
    right: float
    top: float
    bottom: float

    def meets(self, other: "_Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def is_inside(self) -> bool:
        return self.left >= 0 and self.right <= WIDTH + LETTER_WIDTH and -LINE_HEIGHT <= self.top < HEIGHT


@dataclass(frozen=True)
class Label:
    """Text for readers without a mouse. If it is not at its dot, a line leads to it."""

    dot: Position
    at: Position
    text: str
    to_the_left: bool

    @property
    def gap(self) -> int:
        """In pixels, between its place and its text."""
        return DOT_RADIUS + 3 if self.at == self.dot else 2

    def box(self) -> _Box:
        (x, y), length = _in_pixels(self.at), self.gap + LETTER_WIDTH * len(self.text)
        near = DOT_RADIUS + 1 if self.at == self.dot else 0
        left, right = (x - length, x - near) if self.to_the_left else (x + near, x + length)
        return _Box(left, right, y - LINE_HEIGHT / 2, y + LINE_HEIGHT / 2)


def labels_for(dots: Sequence[Position], texts: Sequence[tuple[str, str]]) -> list[Label]:
    """Each dot has a number and a name. All the numbers are placed first, and then the names that still fit."""
    covered = [_Box(x - DOT_RADIUS, x + DOT_RADIUS, y - DOT_RADIUS, y + DOT_RADIUS) for x, y in map(_in_pixels, dots)]
    distances = DISTANCES if len(dots) <= MOST_DOTS_WITH_LEADERS else ()
    placed: dict[int, Label] = {}

    def place(index: int, tries: Iterator[Label]) -> None:
        taken = covered + [label.box() for other, label in placed.items() if other != index]
        for label in tries:
            if (box := label.box()).is_inside() and not any(map(box.meets, taken)):
                placed[index] = label
                return

    for index, (dot, (number, _)) in enumerate(zip(dots, texts, strict=True)):
        place(index, _around(dot, number, distances))
    for index, label in placed.items():
        named = replace(label, text=" ".join(texts[index]))
        place(index, iter([*_around(label.dot, named.text, ()), named]))
    return list(placed.values())


def _around(dot: Position, text: str, distances: Sequence[int]) -> Iterator[Label]:
    """The nearest first."""
    for to_the_left in dot[0] > 50, dot[0] <= 50:
        yield Label(dot, dot, text, to_the_left)
    for distance in distances:
        for angle in map(radians, range(15, 360, 30)):
            across, down = 100 * distance * cos(angle) / WIDTH, -100 * distance * sin(angle) / HEIGHT
            yield Label(dot, (round(dot[0] + across, 2), round(dot[1] + down, 2)), text, across < 0)


def _in_pixels(position: Position) -> Position:
    return position[0] * WIDTH / 100, position[1] * HEIGHT / 100
