"""A player's floor, and the record that it follows from."""

from typing import Literal

from ledger.events.lists import Only
from ledger.rating.rounding import half_up
from ledger.rating.us_chess.start import Start
from ledger.rating.values import DRAW, HUNDREDTHS, WIN, UsChessRecord
from ledger.rules.editions import UsChessEdition

Kind = Literal["earned", "peak", "master", "staff"]

FOR_A_WIN, FOR_A_DRAW = 4, 2
GAMES_OF_AN_EVENT = 3


def floors(edition: UsChessEdition, record: UsChessRecord) -> dict[Kind, int]:
    """US Chess (2025), in whole points. The highest holds. Reading: the event being rated is not counted yet."""
    earned = edition.lowest_rating + FOR_A_WIN * record.wins + FOR_A_DRAW * record.draws + record.events
    from_peak = (record.peak - edition.peak_floor_drop) // 100 * 100
    has_peak_floor = edition.peak_floor_drop and from_peak >= edition.peak_floor_least
    return {
        "earned": min(earned, edition.earned_floor_most),
        "peak": min(from_peak, edition.peak_floor_most) if has_peak_floor else 0,
        "master": edition.master_floor if record.master_games >= edition.master_games else 0,
        "staff": record.floor,
    }


def new_record(edition: UsChessEdition, rating: int, games: int) -> UsChessRecord:
    """Reading: for a rating that comes from elsewhere, the record begins with it."""
    return UsChessRecord(rating, 0, _peak(edition, rating, games), None, 0, 0, 0, 0)


def after_event(
    edition: UsChessEdition, record: UsChessRecord, start: Start, rating: int, games: int, score: int, draws: int
) -> UsChessRecord:
    is_master = start.games >= edition.established_games and 0 < edition.master_floor * HUNDREDTHS < start.rating
    return UsChessRecord(
        rating,
        record.floor,
        max(record.peak, _peak(edition, rating, start.games + games)),
        _only(start, games, score),
        record.wins + (score - DRAW * draws) // WIN,
        record.draws + draws,
        record.events + (games >= GAMES_OF_AN_EVENT),
        record.master_games + games * is_master,
    )


def _peak(edition: UsChessEdition, rating: int, games: int) -> int:
    return half_up(rating, HUNDREDTHS) if games >= edition.established_games else 0


def _only(start: Start, games: int, score: int) -> Only | None:
    here: Only | None = "wins" if score == games * WIN else None if score else "losses"
    return here if not start.games or here == start.only else None
