"""Shares positions among several engine processes, and skips those that the journal already holds."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
from chess.engine import Score

from ledger.analysis.pgn.engine import Engine, evaluate, running
from ledger.analysis.pgn.journal import save_score, saved_scores, search_key
from ledger.common.progress import Progress


@dataclass(frozen=True)
class Settings:
    engine: str  # The program's path.
    depth: int
    jobs: int
    patience: float


@dataclass(frozen=True)
class Position:
    node: chess.pgn.ChildNode
    where: str  # For an error message.


@dataclass(frozen=True)
class Scores:
    engine: str  # The name that it gives itself.
    by_position: dict[str, Score]
    resumed: int


async def search(positions: Mapping[str, Position], settings: Settings, journal: Path, progress: Progress) -> Scores:
    async with AsyncExitStack() as stack:
        engines = [await stack.enter_async_context(running(settings.engine, settings.patience))]
        keys = {position: search_key(engines[0].name, settings.depth, position) for position in positions}
        saved = saved_scores(journal)
        scores = {position: saved[key] for position, key in keys.items() if key in saved}
        resumed = len(scores)
        waiting = iter([position for position in positions if position not in scores])

        async def work(engine: Engine) -> None:
            for position in waiting:
                found = positions[position]
                scores[position] = await evaluate(engine, found.node.board(), settings.depth, found.where)
                save_score(journal, keys[position], scores[position])
                progress(len(scores), len(positions))

        while len(engines) < min(settings.jobs, len(positions) - resumed):
            engines.append(await stack.enter_async_context(running(settings.engine, settings.patience)))
        try:
            async with asyncio.TaskGroup() as group:
                for engine in engines:
                    group.create_task(work(engine))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None  # The first failure stopped the others.
        return Scores(engines[0].name, scores, resumed)
