"""Reads games and their `[%eval]` comments. A broken game comes back with its problem, and the rest are read."""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from io import StringIO
from pathlib import Path

import chess
import chess.pgn

from ledger.analysis.games import (
    DEPTH_TAG,
    ENGINE_TAG,
    MATE,
    WHITE_POINTS,
    AnalysedGame,
    Evaluations,
    GameFile,
    Result,
    Side,
)
from ledger.analysis.pgn.source import Source, source_of, standard_spelling
from ledger.common.progress import Progress, silent
from ledger.errors import BadFile
from ledger.formats.decoding import decode
from ledger.formats.faults import Faults
from ledger.formats.files import Upload, name_of, read_bytes
from ledger.formats.limits import MAX_ANALYSIS_BYTES
from ledger.formats.pgn import split_games

EVAL = re.compile(r"\[%eval\b([^\]]*)\]?")
_MATE = re.compile(r"#([+-]?\d{1,4})(?:,\d+)?")
# A depth may follow a comma, but not after a whole number: 35,20 is also how some programs write 35 centipawns.
_PAWNS = re.compile(r"([+-]?\d{0,9}\.\d+)(?:,\d+)?|([+-]?\d{1,9})")


def read_games(file: Path | Upload, encoding: str | None = None, progress: Progress = silent) -> GameFile:
    data = read_bytes(file, MAX_ANALYSIS_BYTES)
    sources, warnings = read_sources(data, name_of(file), encoding)
    games = []
    for source in sources:
        games.append(read_game(source))
        progress(len(games), len(sources))
    return GameFile(games, warnings, sha256(data).hexdigest())


def read_sources(data: bytes, name: str, encoding: str | None = None) -> tuple[list[Source], list[str]]:
    """A file's games as text, and any warning about its encoding."""
    faults = Faults()
    sources = [source_of(game) for game in split_games(decode(data, name, encoding, faults), name)]
    if not sources:
        raise BadFile(f'{name} holds no PGN game. A game has tags such as [White "Name"], then moves such as 1. e4.')
    return sources, [str(fault) for fault in faults.warnings]


def read_game(source: Source) -> AnalysedGame:
    line, evaluations, problem = _MainLine(), None, None
    try:
        parse(source, line)
        evaluations = Evaluations(tuple(line.centipawns), _result(source, line.ending), line.white_first)
    except ValueError as error:
        problem = str(error)
    return AnalysedGame(
        number=source.written.number,
        line=source.written.line,
        white=_side(source, "White"),
        black=_side(source, "Black"),
        event=source.tag("Event"),
        date=source.tag("Date"),
        round=source.tag("Round"),
        engine=source.tag(ENGINE_TAG),
        depth=_number(source.tag(DEPTH_TAG), digits=3),
        evaluations=evaluations,
        moves=tuple(line.moves) if evaluations else (),
        problem=problem,
    )


def parse(source: Source, visitor: "chess.pgn.BaseVisitor[object]") -> None:
    """Play through a game with python-chess. Raises ValueError, with a reason for the user, if it is broken."""
    if source.problem:
        raise ValueError(source.problem)
    setup = {name: value for name in ("Variant", "FEN") if (value := source.tag(name))}
    board = chess.pgn.Headers(setup).board()
    if board.uci_variant != "chess":
        raise ValueError(f"the variant {setup['Variant']} is not chess or Chess960")
    if not board.is_valid():
        raise ValueError("the FEN tag holds an impossible position")
    tags = "".join(f'[{name} "{value}"]\n' for name, value in setup.items())
    chess.pgn.read_game(StringIO(f"{tags}\n{source.movetext or '*'}"), Visitor=lambda: visitor)


def numbered(board: chess.Board, san: str) -> str:
    return f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'} {san}"


@dataclass
class _MainLine(chess.pgn.BaseVisitor[None]):
    moves: list[str] = field(default_factory=list)
    centipawns: list[int | None] = field(default_factory=list)
    white_first: bool = True
    white_moved: bool = False
    ending: str = "*"
    attempt: str = ""

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def begin_parse_san(self, board: chess.Board, san: str) -> None:
        self.attempt = numbered(board, san)

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        if not move:
            raise ValueError(f"{self.attempt} passes instead of moving")
        self.white_moved = board.turn == chess.WHITE
        if not self.moves:
            self.white_first = self.white_moved
        self.moves.append(numbered(board, board.san(move)))
        self.centipawns.append(None)

    def visit_comment(self, comment: str | list[str]) -> None:
        for value in EVAL.findall(comment if isinstance(comment, str) else " ".join(comment)):
            if self.moves:  # An evaluation of the starting position belongs to no ply.
                self.centipawns[-1] = _centipawns(value.strip(), self.white_moved, self.attempt)

    def visit_result(self, result: str) -> None:
        self.ending = result

    def handle_error(self, error: Exception) -> None:
        fault = "ambiguous" if isinstance(error, chess.AmbiguousMoveError) else "not legal"
        raise ValueError(f"the move {self.attempt} is {fault}") from error

    def result(self) -> None:
        """The fields are the result."""


def _centipawns(value: str, white_moved: bool, move: str) -> int:
    value = value.replace("−", "-")
    if mate := _MATE.fullmatch(value):
        white_wins = int(mate[1]) > 0 if int(mate[1]) else white_moved  # In #0, whoever just moved gave mate.
        return MATE if white_wins else -MATE
    if pawns := _PAWNS.fullmatch(value):
        # Cut, not rounded: 0.29 gives 28, as in the author's programs, whose figures these must equal.
        return max(-MATE, min(MATE, int(100 * float(pawns[1] or pawns[2]))))
    raise ValueError(
        f"the evaluation {value[:20]!r} after {move} is neither pawns, such as -0.35, nor a mate, such as #3"
    )


def _result(source: Source, ending: str) -> Result | None:
    stated = {standard_spelling(source.tag("Result") or "*"), ending}
    results = [result for result in WHITE_POINTS if result in stated]
    if len(results) > 1:
        raise ValueError(f"the Result tag says {source.tag('Result')}, but the moves end with {ending}")
    return results[0] if results else None


def _side(source: Source, colour: str) -> Side:
    fide_id, rating, id = (source.tag(f"{colour}{suffix}") for suffix in ("FideId", "Elo", "Id"))
    return Side(source.tag(colour), _number(fide_id, digits=15), _number(rating, digits=4), _number(id, digits=15))


def _number(text: str | None, digits: int) -> int | None:
    """Files write 0 for an unknown rating or id, which must not count as a rating of 0."""
    return (int(text) or None) if text and re.fullmatch(f"[0-9]{{1,{digits}}}", text) else None
