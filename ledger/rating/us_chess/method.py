"""The US Chess method, behind the interface that all methods share."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.event_by_event import EventByEvent, carried_over
from ledger.rating.opening import NOTHING_CARRIED, carried_rows, rated_rows
from ledger.rating.us_chess import event, floors, wording
from ledger.rating.values import HUNDREDTHS, Assigned, RatingState, RatingStates, UsChessRecord
from ledger.rating.workings import OpeningRow
from ledger.rules.editions import UsChessEdition

GAMES_ASSUMED = 50  # no rating gives more weight to earlier games


class UsChess(EventByEvent[UsChessEdition, event.Section]):
    opening_columns = ("exact_rating", "floor", "only", "start_rating")

    rate = staticmethod(event.rate)
    game_lines = staticmethod(wording.game_lines)
    rating_source = staticmethod(wording.rating_source)
    working = staticmethod(wording.working)
    private_working = staticmethod(wording.private_working)
    newcomer_terms = staticmethod(wording.newcomer_terms)

    def opening_states(
        self, edition: UsChessEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        """Reading: a row's rating is the highest that the player has had, and no wins, draws or events are known."""
        carried = carried_rows(piece)
        for player, rating, _, total_games, _, last_rated in rated_rows(edition, piece):
            row, games = carried.pop(player, NOTHING_CARRIED), GAMES_ASSUMED if total_games is None else total_games
            record = floors.new_record(edition, _hundredths(row.exact_rating or Decimal(rating)), games)
            record = record._replace(floor=row.floor or 0, only=row.only if games else None)
            yield player, RatingState(rating, games, rating, last_rated, record=record)
        for player, row in carried.items():
            record = floors.new_record(edition, _hundredths(row.start_rating or Decimal(0)), 0)._replace(
                floor=row.floor or 0
            )
            yield player, RatingState(total_games=row.start_games or 0, record=record)

    def assumptions(
        self, edition: UsChessEdition, rows: Sequence[OpeningRow], without_birth_year: int
    ) -> Iterator[tuple[int, str]]:
        without_games = sum(row.total_games is None for row in rows)
        yield without_games, f"{GAMES_ASSUMED} games so far, since the column total_games gives nothing"

    def with_own_record(self, edition: UsChessEdition, rating_state: RatingState) -> RatingState:
        if isinstance(rating_state.record, UsChessRecord):
            return rating_state
        carried = carried_over(rating_state)
        return carried._replace(record=floors.new_record(edition, carried.hundredths, carried.total_games))

    def with_assigned(self, edition: UsChessEdition, rating_state: RatingState, assigned: Assigned) -> RatingState:
        """Reading: the record begins again, so that no earlier floor undoes the assignment."""
        own = GAMES_ASSUMED if rating_state.rating is None else rating_state.total_games
        games = own if assigned.total_games is None else assigned.total_games
        record = floors.new_record(edition, assigned.rating * HUNDREDTHS, games)
        return RatingState(assigned.rating, games, rating_state.peak, record=record)

    def with_floor(self, edition: UsChessEdition, rating_state: RatingState, floor: int) -> RatingState:
        """Reading: it moves no rating before the player's next event."""
        own = self.with_own_record(edition, rating_state)
        return own._replace(record=cast(UsChessRecord, own.record)._replace(floor=floor))


def _hundredths(rating: Decimal) -> int:
    return int(rating * HUNDREDTHS)
