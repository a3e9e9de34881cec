"""One UCI engine process, whose every way of failing ends in a clear error."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from subprocess import DEVNULL
from typing import Any, TypeVar

import chess
import chess.engine

from ledger.errors import LedgerError

T = TypeVar("T")

DEBIAN_GAMES = "/usr/games"  # Where Debian puts Stockfish. It is often missing from PATH.


class EngineFailure(LedgerError):
    """The engine is missing, crashed, fell silent or does not speak UCI."""


@dataclass(frozen=True)
class Engine:
    path: str
    name: str
    patience: float  # The seconds that it may stay silent.
    protocol: chess.engine.UciProtocol


def find_engine(command: str | None = None) -> str:
    """The program that a path or a name stands for; Stockfish by default."""
    folders = os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES])
    if found := shutil.which(command or "stockfish", path=folders):
        return found
    if command:
        raise EngineFailure(f"The engine {command} does not exist or is not executable.", cause="unknown-engine")
    raise EngineFailure(f"Stockfish is not on the PATH or in {DEBIAN_GAMES}.", cause="no-stockfish")


@asynccontextmanager
async def running(path: str, patience: float) -> AsyncIterator[Engine]:
    asyncio.get_running_loop().set_exception_handler(_ignore_abandoned_searches)
    try:
        # In a process group of its own, so that Ctrl-C is not mistaken for a crash.
        transport, protocol = await chess.engine.UciProtocol.popen(path, setpgrp=True, stderr=DEVNULL)
    except OSError as error:
        raise EngineFailure(f"The engine {path} cannot be started: {error.strerror}.") from error
    try:
        with _explained(path, patience, "before it answered as a UCI engine"):
            await _within(protocol.initialize(), patience)
        yield Engine(path, " ".join(protocol.id.get("name", "").split()) or "Unnamed engine", patience, protocol)
    finally:
        transport.close()
        await asyncio.wait([protocol.returncode], timeout=1)  # Collect the process before the event loop closes.


async def evaluate(engine: Engine, board: chess.Board, depth: int, where: str) -> chess.engine.Score:
    """A position's score from White's side."""
    if board.is_checkmate():
        return chess.engine.PovScore(chess.engine.Mate(0), board.turn).white()
    if board.is_stalemate():
        return chess.engine.Cp(0)
    with _explained(engine.path, engine.patience, where):
        # As a new game each time, so that no score depends on which process had searched what before.
        start = engine.protocol.analysis(board, chess.engine.Limit(depth=depth), game=object())
        search = await _within(start, engine.patience)
        while await _within(search.next(), engine.patience) is not None:
            pass
    if "score" not in search.info:
        raise EngineFailure(f"The engine {engine.path} gave no score {where}.", cause="engine-gave-no-score")
    return search.info["score"].white()


async def _within(answer: Awaitable[T], seconds: float) -> T:
    """Not `asyncio.wait_for`, which in Python 3.11 loses a Ctrl-C that arrives together with the answer."""
    async with asyncio.timeout(seconds):
        return await answer


def _ignore_abandoned_searches(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Stopping an engine in mid-search leaves an error that nobody awaits, which asyncio would print."""
    if not isinstance(context.get("exception"), chess.engine.EngineTerminatedError):
        loop.default_exception_handler(context)


@contextmanager
def _explained(path: str, patience: float, where: str) -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise EngineFailure(
            f"The engine {path} was silent for {patience:g} s {where}.", cause="engine-silent"
        ) from error
    except chess.engine.EngineError as error:
        raise EngineFailure(f"The engine {path} failed {where}: {error}. Check that it runs by itself.") from error
