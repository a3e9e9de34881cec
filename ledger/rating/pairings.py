"""A report's games, as each player saw them."""

from typing import NamedTuple

from ledger.events.results import Games
from ledger.rating.values import DRAW, LOSS, WIN

# B.02 (2024): only a game that was played has a score. A forfeit has none, whatever its reason, and nor has a bye.
WHITES_SCORE = {"1": WIN, "=": DRAW, "0": LOSS}
BLACKS_SCORE = {"1": LOSS, "=": DRAW, "0": WIN}
NOT_PLAYED = "not played"


class Pairing(NamedTuple):
    game: int  # its place in the report
    round: int
    opponent: int  # a seat
    white: bool
    score: int | None


def pairings_by_seat(games: Games, seats: int) -> list[list[Pairing]]:
    pairings: list[list[Pairing]] = [[] for _ in range(seats)]
    rows = zip(games.round, games.white, games.black, games.result, strict=True)
    for game, (in_round, white, black, result) in enumerate(rows):
        pairings[white].append(Pairing(game, in_round, black, True, WHITES_SCORE.get(result)))
        pairings[black].append(Pairing(game, in_round, white, False, BLACKS_SCORE.get(result)))
    return pairings


def not_played(games: Games) -> dict[int, str]:
    """B.02 (2024): an unplayed game never counts. By its place in the report."""
    return {game: NOT_PLAYED for game, result in enumerate(games.result) if result not in WHITES_SCORE}
