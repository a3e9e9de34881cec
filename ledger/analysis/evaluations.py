"""All that Missed Points and Game Intelligence need to know of a game: small enough to store, and engine-free."""

from dataclasses import dataclass
from typing import Literal

Result = Literal["1-0", "1/2-1/2", "0-1"]

WHITE_POINTS: dict[Result, float] = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
MATE = 10_000  # The centipawns that stand for a forced mate.


@dataclass(frozen=True)
class Evaluations:
    """`centipawns[i]` rates the position after ply i + 1 from White's side; None is a ply without an evaluation."""

    centipawns: tuple[int | None, ...]
    result: Result | None
    white_first: bool = True

    @property
    def plies(self) -> int:
        return len(self.centipawns)

    @property
    def gaps(self) -> int:
        return self.centipawns.count(None)

    def by_white(self, ply: int) -> bool:
        """Whether White made a ply, counting from 1."""
        return (ply % 2 == 1) == self.white_first

    def filled(self) -> list[int]:
        """A gap repeats the evaluation before it. Dropping it instead would charge later moves to the wrong player."""
        values = [0]
        for value in self.centipawns:
            values.append(values[-1] if value is None else value)
        return values[1:]
