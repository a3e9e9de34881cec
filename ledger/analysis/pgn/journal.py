"""The scores of an unfinished analysis, saved one to a line as they arrive, so that an interruption loses none."""

import hashlib
import re
from pathlib import Path

import chess
from chess.engine import Cp, Mate, MateGiven, Score

from ledger.common.file_modes import OWNER_ONLY

# The full stop shows that a line was written to its end.
_ENTRY = re.compile(r"^([0-9a-f]{32}) (#?)([+-]\d+)\.$", re.MULTILINE)


def journal_for(output: Path) -> Path:
    return output.with_name(f"{output.name}.unfinished")


def search_key(engine: str, depth: int, position: str) -> str:
    """Names all that decides a score, so that one from another engine, depth or game is never reused."""
    return hashlib.sha256(f"{engine}\n{depth}\n{position}".encode()).hexdigest()[:32]


def position_keys(board: chess.Board, moves: list[chess.Move]) -> list[str]:
    """One for each ply. A position includes the moves that led to it, since an engine looks for repetitions."""
    history = hashlib.sha256(f"{board.fen()} {board.chess960}".encode())
    keys = []
    for move in moves:
        history.update(f" {move.uci()}".encode())
        keys.append(history.hexdigest())
    return keys


def saved_scores(path: Path) -> dict[str, Score]:
    text = path.read_text("ascii", errors="replace") if path.exists() else ""
    return {key: _score(bool(mate), number) for key, mate, number in _ENTRY.findall(text)}


def save_score(path: Path, key: str, score: Score) -> None:
    written = str(score) if score.is_mate() else f"{score.score():+d}"
    path.touch(OWNER_ONLY)
    with path.open("a", encoding="ascii") as file:
        file.write(f"\n{key} {written}.")  # The line break comes first, to end a line that a crash left open.


def _score(mate: bool, number: str) -> Score:
    if not mate:
        return Cp(int(number))
    return MateGiven if number == "+0" else Mate(int(number))
