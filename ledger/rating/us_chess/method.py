"""The US Chess method, behind the interface that all methods share."""

from collections.abc import Iterator, Mapping
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.event_by_event import EventByEvent, carried_over
from ledger.rating.us_chess import event, floors, opening, wording
from ledger.rating.values import HUNDREDTHS, Assigned, RatingState, RatingStates, UsChessRecord
from ledger.rules.editions import UsChessEdition


class UsChess(EventByEvent[UsChessEdition, event.Section]):
    opening_columns = opening.COLUMNS

    rate = staticmethod(event.rate)
    assumptions = staticmethod(opening.assumptions)
    game_lines = staticmethod(wording.game_lines)
    rating_source = staticmethod(wording.rating_source)
    working = staticmethod(wording.working)
    private_working = staticmethod(wording.private_working)
    newcomer_terms = staticmethod(wording.newcomer_terms)

    def opening_states(
        self, edition: UsChessEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        return opening.opening_states(edition, piece)

    def with_own_record(self, edition: UsChessEdition, rating_state: RatingState) -> RatingState:
        if isinstance(rating_state.record, UsChessRecord):
            return rating_state
        carried = carried_over(rating_state)
        return carried._replace(record=floors.new_record(edition, carried.hundredths, carried.total_games))

    def with_assigned(self, edition: UsChessEdition, rating_state: RatingState, assigned: Assigned) -> RatingState:
        """Reading: the record begins again, so that no earlier floor undoes the assignment."""
        own = opening.GAMES_ASSUMED if rating_state.rating is None else rating_state.total_games
        games = own if assigned.total_games is None else assigned.total_games
        record = floors.new_record(edition, assigned.rating * HUNDREDTHS, games)
        return RatingState(assigned.rating, games, rating_state.peak, record=record)

    def with_floor(self, edition: UsChessEdition, rating_state: RatingState, floor: int) -> RatingState:
        """Reading: it moves no rating before the player's next event."""
        own = self.with_own_record(edition, rating_state)
        return own._replace(record=cast(UsChessRecord, own.record)._replace(floor=floor))
