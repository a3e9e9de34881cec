"""An opening list, taken as it stands, and what is assumed where it is silent."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from fractions import Fraction

from ledger.events.lists import ListImported
from ledger.rating.fide.elo import is_junior
from ledger.rating.fide.first_rating import ru
from ledger.rating.merges import Aliases, merged_opening_list
from ledger.rating.values import UNRATED, WIN, NewcomerResult, RatingState, RatingStates
from ledger.rules.calendar import add_months
from ledger.rules.editions import Edition, FideEdition

# Stands where a result has a tournament's code, for results from before the ledger began.
CARRIED_OVER = ""


def opening_list(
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
        imported.update(rated_players(edition, piece, earlier, birth_years))
        if isinstance(edition, FideEdition):
            imported.update(newcomers(edition, piece))
    return merged_opening_list(imported, aliases)


def rated_players(
    edition: Edition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
) -> Iterator[tuple[int, RatingState]]:
    """Reading: each row holds as it stands, and what it leaves out is assumed."""
    day, rows = piece.date, piece.rows
    last_games = dict(zip(piece.last_games.id, piece.last_games.day, strict=True))
    for player, rating, k, total_games, status in zip(
        rows.id, rows.rating, rows.k, rows.total_games, rows.status, strict=True
    ):
        last_rated = None if status == "inactive" else last_rated_assumed(edition, day, last_games.get(player))
        if isinstance(edition, FideEdition):
            junior = is_junior(edition, birth_years.get(player), day.year)
            peak = max(rating, peak_implied(edition, k, junior, earlier.get(player, UNRATED)))
            games = games_assumed(edition, k) if total_games is None else total_games
            yield player, RatingState(rating, games, peak, last_rated)
        elif status == "preliminary":
            yield player, RatingState(results=(NewcomerResult(CARRIED_OVER, day, 1, 0, 0, rating),))
        else:
            yield player, RatingState(rating, total_games or 0, rating, last_rated)


def newcomers(edition: FideEdition, piece: ListImported) -> Iterator[tuple[int, RatingState]]:
    """Reading: an unrated player's games so far are one result, which ended on the list's date."""
    rows = piece.newcomers
    for player, games, points, average in zip(rows.id, rows.games, rows.score, rows.average, strict=True):
        score, total = int(Fraction(points) * WIN), games * average
        result = NewcomerResult(CARRIED_OVER, piece.date, games, score, total, ru(edition, games, score, total))
        yield player, RatingState(results=(result,))


def last_rated_assumed(edition: Edition, list_date: date, last_game: date | None) -> date:
    """Reading: an active player was last rated in the month after their last game or, without its day, on this list.

    It is never so long ago that they would be inactive on the opening list itself.
    """
    if last_game is None:
        return list_date
    month_after = add_months(min(last_game, list_date).replace(day=1), 1)
    earliest = add_months(list_date, 1 - edition.inactive_after_months)
    return min(list_date, max(month_after, earliest))


def games_assumed(edition: FideEdition, k: int | None) -> int:
    """Reading: a player is established or, with the newcomer's K, has the fewest games that give a rating."""
    new_to_the_list = k == edition.k_newcomer and k != edition.k_established
    return edition.first_rating_games if new_to_the_list else edition.newcomer_games


def peak_implied(edition: FideEdition, k: int | None, junior: bool, earlier: RatingState) -> int:
    """Reading: the K in the file shows which rating has been published, unless others have the same K."""
    # Where the top K waits for the newcomer's games, the newcomer's K says nothing of the peak.
    if k is None or (edition.top_needs_games and k == edition.k_newcomer):
        return earlier.peak
    if k == edition.k_top and k != edition.k_established:
        return max(earlier.peak, edition.top_rating)
    if junior and k == edition.k_established and k != edition.k_junior:
        return edition.junior_rating
    return 0
