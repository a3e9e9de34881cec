"""The Irish method, behind the interface that all methods share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.event_by_event import EventByEvent, carried_over
from ledger.rating.irish import event, players, wording
from ledger.rating.listing import Listing, listing
from ledger.rating.opening import NOTHING_CARRIED, carried_rows, rated_rows
from ledger.rating.period import Period
from ledger.rating.values import HUNDREDTHS, Assigned, IrishRecord, RatingState, RatingStates
from ledger.rating.workings import OpeningRow
from ledger.rules.editions import IrishEdition


class Irish(EventByEvent[IrishEdition, event.Event]):
    opening_columns = ("joined",)

    rate = staticmethod(event.rate)
    game_lines = staticmethod(wording.game_lines)
    rating_source = staticmethod(wording.rating_source)
    k_reason = staticmethod(wording.k_reason)
    working = staticmethod(wording.working)
    newcomer_terms = staticmethod(wording.newcomer_terms)

    def opening_states(
        self, edition: IrishEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        """Reading: a row without games is full.

        One with a new member's K and no year of joining joined in the list's year.
        """
        carried = carried_rows(piece)
        for player, rating, k, total_games, _, last_rated in rated_rows(edition, piece):
            joined = carried.pop(player, NOTHING_CARRIED).joined or (piece.date.year if _is_new(edition, k) else None)
            games = edition.full_games if total_games is None else total_games
            so_far = RatingState(peak=max(rating, edition.lowest_shown), last_rated=last_rated)
            yield player, players.with_rating(edition, so_far, rating, games, joined)
        for player, row in carried.items():
            yield player, RatingState(record=IrishRecord(0, row.joined))

    def games_decide_k(self, edition: IrishEdition, k: int | None, total_games: int) -> bool:
        return total_games < edition.full_games

    def assumptions(
        self, edition: IrishEdition, rows: Sequence[OpeningRow], without_birth_year: int
    ) -> Iterator[tuple[int, str]]:
        yield sum(row.total_games is None for row in rows), "a full rating, since the column total_games gives nothing"
        yield without_birth_year, "an adult's K, since no birth year is known"
        new = [_is_new(edition, row.k) for row in rows if row.joined is None]
        yield new.count(True), f"joined in the list's year, since K is {edition.k_new_member} and no year is given"
        yield new.count(False), "no new member, since the column joined gives nothing"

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


def _is_new(edition: IrishEdition, k: int | None) -> bool:
    return k == edition.k_new_member != edition.k_others
