"""The Irish method, behind the interface that all methods share."""

from collections.abc import Iterator, Mapping
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.event_by_event import EventByEvent, carried_over
from ledger.rating.irish import event, opening, players, wording
from ledger.rating.listing import Listing, listing
from ledger.rating.period import Period
from ledger.rating.values import HUNDREDTHS, Assigned, IrishRecord, RatingState, RatingStates
from ledger.rules.editions import IrishEdition


class Irish(EventByEvent[IrishEdition, event.Event]):
    opening_columns = opening.COLUMNS

    rate = staticmethod(event.rate)
    games_decide_k = staticmethod(opening.games_decide_k)
    assumptions = staticmethod(opening.assumptions)
    game_lines = staticmethod(wording.game_lines)
    rating_source = staticmethod(wording.rating_source)
    k_reason = staticmethod(wording.k_reason)
    working = staticmethod(wording.working)
    newcomer_terms = staticmethod(wording.newcomer_terms)

    def opening_states(
        self, edition: IrishEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        return opening.opening_states(edition, piece)

    def with_own_record(self, edition: IrishEdition, rating_state: RatingState) -> RatingState:
        if isinstance(rating_state.record, IrishRecord):
            return rating_state
        carried = carried_over(rating_state)
        return carried._replace(record=IrishRecord(carried.hundredths, None))

    def as_listed(self, edition: IrishEdition, rating_state: RatingState) -> RatingState:
        if rating_state.rating is None:
            return rating_state
        true_rating, joined = rating_state.hundredths // HUNDREDTHS, players.year_joined(rating_state)
        return players.with_rating(edition, rating_state, true_rating, rating_state.total_games, joined)

    def with_assigned(self, edition: IrishEdition, rating_state: RatingState, assigned: Assigned) -> RatingState:
        """Reading: unless its games are given, a rated player keeps their count, and anyone else is full."""
        own = edition.full_games if rating_state.rating is None else rating_state.total_games
        games = own if assigned.total_games is None else assigned.total_games
        return players.with_rating(edition, rating_state, assigned.rating, games, players.year_joined(rating_state))

    def listing(self, period: Period, rating_state: RatingState, birth_year: int | None) -> Listing:
        """Reading: a list has K as it is on the list's date. A provisional player has none."""
        edition = cast(IrishEdition, period.edition)
        if players.kind_of(edition, rating_state) != "full":
            return listing(period, rating_state)
        rule = players.k_rule(edition, rating_state, birth_year, period.list_date)
        return listing(period, rating_state, players.k_factor(edition, rule))
