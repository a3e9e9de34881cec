"""A game as a PGN file gives it: its evaluations, and the tags that say whose game it is."""

from dataclasses import dataclass
from typing import Literal

Result = Literal["1-0", "1/2-1/2", "0-1"]

WHITE_POINTS: dict[Result, float] = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
MATE = 10_000  # The centipawns that stand for a forced mate.
# The tags in which `stats analyse` says where the evaluations came from.
ENGINE_TAG, DEPTH_TAG = "EngineName", "EngineDepth"


@dataclass(frozen=True)
class Evaluations:
    """All that Missed Points and Game Intelligence need to know of a game: small enough to store, and engine-free.

    `centipawns[i]` rates the position after ply i + 1 from White's side; None is a ply without an evaluation.
    """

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


@dataclass(frozen=True)
class Side:
    name: str | None
    fide_id: int | None
    rating: int | None
    id: int | None = None  # The federation's own.


@dataclass(frozen=True)
class AnalysedGame:
    """A broken game has a `problem` and no `evaluations`. What a file leaves out or marks as unknown is None."""

    number: int  # In the file, from 1.
    line: int
    white: Side
    black: Side
    event: str | None
    date: str | None  # As written, since PGN allows 2024.??.??.
    round: str | None  # As written, since 3.1 may be round 3, board 1.
    engine: str | None
    depth: int | None
    evaluations: Evaluations | None
    moves: tuple[str, ...]  # One for each ply, such as "12... Nf6".
    problem: str | None

    @property
    def label(self) -> str:
        return f"Game {self.number} (line {self.line}, {self.white.name or '?'} - {self.black.name or '?'})"


@dataclass(frozen=True)
class GameFile:
    games: list[AnalysedGame]
    warnings: list[str]  # About the file as a whole.
    sha256: str
