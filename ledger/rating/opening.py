"""An opening list, taken as it stands, and what is assumed where it is silent."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from ledger.events.lists import Carried, ListImported, Status
from ledger.rating.merges import Aliases, merged_opening_list
from ledger.rating.method import AnyMethod
from ledger.rating.values import UNRATED, RatingState, RatingStates
from ledger.rules.calendar import add_months
from ledger.rules.editions import Edition

# Stands where a result has a tournament's code, for results from before the ledger began.
CARRIED_OVER = ""
NOTHING_CARRIED = Carried()


def opening_list(
    method: AnyMethod,
    edition: Edition,
    pieces: Iterable[ListImported],
    earlier: RatingStates,
    birth_years: Mapping[int, int | None],
    aliases: Aliases,
) -> dict[int, RatingState]:
    """Reading: each import is the whole list. Whoever is absent from it is unrated, and no floor applies to it."""
    # A row under a duplicate's id continues the survivor's past.
    duplicates = {duplicate: earlier.get(survivor, UNRATED) for duplicate, survivor in aliases.items()}
    earlier = {**earlier, **duplicates}
    imported: dict[int, RatingState] = {}
    for piece in pieces:
        imported.update(method.opening_states(edition, piece, earlier, birth_years))
    return merged_opening_list(imported, aliases)


def rated_rows(
    edition: Edition, piece: ListImported
) -> Iterator[tuple[int, int, int | None, int | None, Status | None, date | None]]:
    """Reading: each row holds as it stands. It has the id, rating, K, games, status and the day last rated."""
    rows, last_games = piece.rows, dict(zip(piece.last_games.id, piece.last_games.day, strict=True))
    for player, rating, k, total_games, status in zip(
        rows.id, rows.rating, rows.k, rows.total_games, rows.status, strict=True
    ):
        last_rated = None if status == "inactive" else last_rated_assumed(edition, piece.date, last_games.get(player))
        yield player, rating, k, total_games, status, last_rated


def carried_rows(piece: ListImported) -> dict[int, Carried]:
    """By player."""
    columns = (getattr(piece.carried, name) for name in Carried._fields)
    return dict(zip(piece.carried.id, map(Carried._make, zip(*columns, strict=True)), strict=True))


def last_rated_assumed(edition: Edition, list_date: date, last_game: date | None) -> date:
    """Reading: an active player was last rated in the month after their last game or, without its day, on this list.

    It is never so long ago that they would be inactive on the opening list itself.
    """
    if last_game is None:
        return list_date
    month_after = add_months(min(last_game, list_date).replace(day=1), 1)
    earliest = add_months(list_date, 1 - edition.inactive_after_months)
    return min(list_date, max(month_after, earliest))
