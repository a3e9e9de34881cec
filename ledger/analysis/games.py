"""A game as a PGN file gives it: its evaluations, and the tags that say whose game it is."""

from dataclasses import dataclass

from ledger.analysis.evaluations import Evaluations

# The tags in which `stats analyse` says where the evaluations came from.
ENGINE_TAG, DEPTH_TAG = "EngineName", "EngineDepth"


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
