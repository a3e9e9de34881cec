"""How the Irish method reads an opening list."""

from collections.abc import Iterator, Sequence

from ledger.events.lists import ListImported
from ledger.rating.irish.players import with_rating
from ledger.rating.opening import NOTHING_CARRIED, carried_rows, rated_rows
from ledger.rating.values import IrishRecord, RatingState
from ledger.rating.workings import OpeningRow
from ledger.rules.editions import IrishEdition

COLUMNS = ("joined",)


def opening_states(edition: IrishEdition, piece: ListImported) -> Iterator[tuple[int, RatingState]]:
    """Reading: a row without games is full. One with a new member's K and no year of joining joined in the list's."""
    carried = carried_rows(piece)
    for player, rating, k, total_games, _, last_rated in rated_rows(edition, piece):
        joined = carried.pop(player, NOTHING_CARRIED).joined or (piece.date.year if _is_new(edition, k) else None)
        games = edition.full_games if total_games is None else total_games
        earlier = RatingState(peak=max(rating, edition.lowest_shown), last_rated=last_rated)
        yield player, with_rating(edition, earlier, rating, games, joined)
    for player, row in carried.items():
        yield player, RatingState(record=IrishRecord(0, row.joined))


def games_decide_k(edition: IrishEdition, k: int | None, total_games: int) -> bool:
    return total_games < edition.full_games


def assumptions(
    edition: IrishEdition, rows: Sequence[OpeningRow], without_birth_year: int
) -> Iterator[tuple[int, str]]:
    yield sum(row.total_games is None for row in rows), "a full rating, since the column total_games gives nothing"
    yield without_birth_year, "an adult's K, since no birth year is known"
    new = [_is_new(edition, row.k) for row in rows if row.joined is None]
    yield new.count(True), f"joined in the list's year, since K is {edition.k_new_member} and no year is given"
    yield new.count(False), "no new member, since the column joined gives nothing"


def _is_new(edition: IrishEdition, k: int | None) -> bool:
    return k == edition.k_new_member != edition.k_others
