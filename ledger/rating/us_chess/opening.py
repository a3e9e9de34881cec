"""How the US Chess method reads an opening list."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from ledger.events.lists import ListImported
from ledger.rating.opening import NOTHING_CARRIED, carried_rows, rated_rows
from ledger.rating.us_chess.floors import new_record
from ledger.rating.values import HUNDREDTHS, RatingState
from ledger.rating.workings import OpeningRow
from ledger.rules.editions import UsChessEdition

COLUMNS = ("exact_rating", "floor", "only", "start_rating")
GAMES_ASSUMED = 50  # no rating gives more weight to earlier games


def opening_states(edition: UsChessEdition, piece: ListImported) -> Iterator[tuple[int, RatingState]]:
    """Reading: a row's rating is the highest that the player has had, and no wins, draws or events are known."""
    carried = carried_rows(piece)
    for player, rating, _, total_games, _, last_rated in rated_rows(edition, piece):
        row, games = carried.pop(player, NOTHING_CARRIED), GAMES_ASSUMED if total_games is None else total_games
        record = new_record(edition, _hundredths(row.exact_rating or Decimal(rating)), games)
        record = record._replace(floor=row.floor or 0, only=row.only if games else None)
        yield player, RatingState(rating, games, rating, last_rated, record=record)
    for player, row in carried.items():
        record = new_record(edition, _hundredths(row.start_rating or Decimal(0)), 0)._replace(floor=row.floor or 0)
        yield player, RatingState(total_games=row.start_games or 0, record=record)


def assumptions(
    edition: UsChessEdition, rows: Sequence[OpeningRow], without_birth_year: int
) -> Iterator[tuple[int, str]]:
    without_games = sum(row.total_games is None for row in rows)
    yield without_games, f"{GAMES_ASSUMED} games so far, since the column total_games gives nothing"


def _hundredths(rating: Decimal) -> int:
    return int(rating * HUNDREDTHS)
