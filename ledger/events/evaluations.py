"""An engine's evaluations of a tournament's games. They are no step in its life, and no rating reads them."""

from typing import Annotated

from pydantic import Field

from ledger.events.base import Columns, Event, PlayerOrGuest, Sha256

# A larger file is cut into several events.
MAX_GAMES_PER_EVENT = 500

Centipawns = Annotated[int, Field(ge=-10_000, le=10_000)]


class EvaluatedGames(Columns):
    """A game is known by its round and players' ids, not by seats, which a corrected report may shuffle."""

    round: tuple[int, ...]
    white: tuple[PlayerOrGuest, ...]
    black: tuple[PlayerOrGuest, ...]
    white_first: tuple[bool, ...]  # False for a set-up position with Black to move
    centipawns: tuple[tuple[Centipawns | None, ...], ...]  # after each ply, from White's side
    engine: tuple[str | None, ...]
    depth: tuple[int | None, ...]


class EvaluationsAttached(Event):
    TYPE = "evaluations.attached"
    code: str
    file: Sha256
    piece: int = 1  # the first piece replaces whatever was attached before, and later ones add to it
    games: EvaluatedGames


class EvaluationsDetached(Event):
    TYPE = "evaluations.detached"
    code: str
