"""A report's games and byes, seen from each player's side."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from ledger.formats.values import HALF_POINTS, PLAYED, Bye, Game

Kind = Literal["played", "unplayed", "awarded", "bye"]  # an awarded result stands, and is not rated
Colour = Literal["white", "black"]

_AWARDED_HALF_POINTS = {"W": 2, "D": 1, "=": 1, "L": 0, "0": 0}


class Turn(NamedTuple):
    """One player's round. `seat` and `opponent` are positions among the entrants."""

    round: int
    seat: int
    opponent: int | None
    colour: Colour | None
    kind: Kind
    points: Decimal


def turns(games: Iterable[Game], byes: Iterable[Bye] = ()) -> Iterator[Turn]:
    for game in games:
        kind: Kind = "played" if game.result in PLAYED else "awarded" if game.awarded else "unplayed"
        white, black = map(_AWARDED_HALF_POINTS.__getitem__, game.awarded) if game.awarded else HALF_POINTS[game.result]
        known = game.colours_known
        yield Turn(game.round, game.white, game.black, "white" if known else None, kind, Decimal(white) / 2)
        yield Turn(game.round, game.black, game.white, "black" if known else None, kind, Decimal(black) / 2)
    for bye in byes:
        yield Turn(bye.round, bye.seat, None, None, "bye", Decimal(bye.half_points) / 2)


def by_seat(all_turns: Iterable[Turn], seats: int) -> list[list[Turn]]:
    grouped: list[list[Turn]] = [[] for _ in range(seats)]
    for turn in all_turns:
        grouped[turn.seat].append(turn)
    return grouped


def points_of(own: Iterable[Turn]) -> Decimal:
    return sum((turn.points for turn in own), Decimal(0))


def with_unlisted_byes(own: Sequence[Turn], rounds: int, stated: Decimal | None) -> Decimal:
    """Pairing programs often leave a bye's round blank, and count its points only in the total."""
    counted, blank = points_of(own), rounds - sum(turn.kind != "bye" or turn.points > 0 for turn in own)
    return stated if stated is not None and counted < stated <= counted + blank else counted


def has_own_scoring(stated: Sequence[Decimal | None], counted: Sequence[Decimal]) -> bool:
    """Another scoring, such as 3 for a win, changes most totals. A typing error in a file changes few."""
    if None in stated:
        return False
    differ = [total != points for total, points in zip(stated, counted, strict=True) if total or points]
    return 2 * sum(differ) > len(differ)
