"""Turns plain PGN into PGN with an engine's evaluation after every move."""

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path

import chess
import chess.pgn
from chess.engine import PovScore

from ledger.analysis.games import DEPTH_TAG, ENGINE_TAG, AnalysedGame
from ledger.analysis.pgn.journal import journal_for, position_keys
from ledger.analysis.pgn.reader import EVAL, parse, read_game, read_sources
from ledger.analysis.pgn.search import Position, Scores, Settings, search
from ledger.analysis.pgn.source import Source
from ledger.common.printable import printable
from ledger.common.progress import Progress, silent
from ledger.errors import BadFile, Refusal
from ledger.formats.files import read_bytes, require_replaceable, write_output
from ledger.formats.limits import MAX_ANALYSIS_BYTES
from ledger.formats.outputs import ANALYSIS

# What an earlier analysis said of itself would be untrue of the new evaluations.
_STALE_TAGS = {ENGINE_TAG.lower(), DEPTH_TAG.lower(), "enginedetails"}


@dataclass(frozen=True)
class EngineRun:
    output: str
    engine: str
    depth: int
    games: int
    positions: int  # An opening that games share counts once.
    resumed: int  # Positions taken from an interrupted run.
    warnings: list[str]


@dataclass(frozen=True)
class _Playable:
    tree: chess.pgn.Game
    positions: dict[str, Position]


def analyse_file(
    path: Path,
    output: Path,
    settings: Settings,
    *,
    overwrite: bool = False,
    encoding: str | None = None,
    progress: Progress = silent,
) -> EngineRun:
    """Write `output` once every position is scored. Until then the scores collect in a journal beside it."""
    _check_output(path, output, overwrite)
    sources, warnings = read_sources(read_bytes(path, MAX_ANALYSIS_BYTES), printable(path), encoding)
    games = [_prepared(source) for source in sources]
    playable = [game for game in games if isinstance(game, _Playable)]
    problems = [game for game in games if isinstance(game, str)]
    positions = {key: position for game in playable for key, position in game.positions.items()}
    if not positions:
        raise BadFile(" ".join([f"{printable(path)} holds no game with moves that can be analysed.", *problems[:3]]))
    scores = asyncio.run(search(positions, settings, journal_for(output), progress))
    texts = [
        _annotated(game, scores, settings.depth) if isinstance(game, _Playable) else source.written.text
        for source, game in zip(sources, games, strict=True)
    ]
    write_output(output, "".join(f"{text}\n\n" for text in texts).encode(), ANALYSIS)
    journal_for(output).unlink(missing_ok=True)
    warnings += [f"{problem} It is copied without analysis." for problem in problems]
    return EngineRun(
        str(output), scores.engine, settings.depth, len(playable), len(positions), scores.resumed, warnings
    )


def _check_output(path: Path, output: Path, overwrite: bool) -> None:
    if not output.parent.is_dir():
        raise Refusal(f"The folder {output.parent} does not exist.", cause="no-output-folder")
    if output.exists() and output.samefile(path):
        raise Refusal(f"{output} is the file being analysed.", cause="output-is-input")
    require_replaceable(output, ANALYSIS)
    if output.exists() and not overwrite:
        raise Refusal(f"{output} exists.", cause="output-exists")


def _prepared(source: Source) -> _Playable | str:
    """A game without its old evaluations, or what is wrong with it."""
    source = replace(source, movetext=EVAL.sub("", source.movetext))
    game = read_game(source)
    if game.problem:
        return f"{game.label}: {game.problem}."
    builder = _StrictBuilder()
    try:
        parse(source, builder)
    except ValueError as error:
        return f"{game.label}: a variation cannot be played ({error})."
    tree = builder.result()
    tree.headers.update({name: value for name, value in source.written.tags.items() if _is_kept(name)})
    tree.headers["Result"] = (game.evaluations and game.evaluations.result) or "*"
    return _Playable(tree, _positions(tree, game))


def _is_kept(tag: str) -> bool:
    # python-chess has read the starting position already, and writes only tag names that the standard allows.
    return tag.isascii() and tag[0] != "_" and tag.lower() not in {*_STALE_TAGS, "fen", "variant"}


class _StrictBuilder(chess.pgn.GameBuilder[chess.pgn.Game]):
    def handle_error(self, error: Exception) -> None:
        raise error

    def visit_comment(self, comment: str | list[str]) -> None:
        if text := (comment if isinstance(comment, str) else " ".join(comment)).strip():
            super().visit_comment(text)


def _positions(tree: chess.pgn.Game, game: AnalysedGame) -> dict[str, Position]:
    keys = position_keys(tree.board(), list(tree.mainline_moves()))
    return {
        key: Position(node, f"in game {game.number} after {move}")
        for key, node, move in zip(keys, tree.mainline(), game.moves, strict=True)
    }


def _annotated(game: _Playable, scores: Scores, depth: int) -> str:
    game.tree.headers.update({ENGINE_TAG: scores.engine, DEPTH_TAG: str(depth)})
    for key, position in game.positions.items():
        position.node.set_eval(PovScore(scores.by_position[key], chess.WHITE))
    return game.tree.accept(chess.pgn.StringExporter())
