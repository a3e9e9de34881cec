"""What FIDE's method assumes where an opening list is silent."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ledger.events.lists import ListImported
from ledger.rating.fide.elo import is_junior
from ledger.rating.fide.first_rating import ru
from ledger.rating.opening import CARRIED_OVER, rated_rows
from ledger.rating.values import UNRATED, WIN, NewcomerResult, RatingState, RatingStates
from ledger.rating.workings import OpeningRow
from ledger.rules.editions import FideEdition


def rated_players(
    edition: FideEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
) -> Iterator[tuple[int, RatingState]]:
    """Reading: a row's K shows what it leaves out."""
    for player, rating, k, total_games, _, last_rated in rated_rows(edition, piece):
        junior = is_junior(edition, birth_years.get(player), piece.date.year)
        peak = max(rating, peak_implied(edition, k, junior, earlier.get(player, UNRATED)))
        games = games_assumed(edition, k) if total_games is None else total_games
        yield player, RatingState(rating, games, peak, last_rated)


def newcomers(edition: FideEdition, piece: ListImported) -> Iterator[tuple[int, RatingState]]:
    """Reading: an unrated player's games so far are one result, which ended on the list's date."""
    rows = piece.newcomers
    for player, games, points, average in zip(rows.id, rows.games, rows.score, rows.average, strict=True):
        score, total = int(Fraction(points) * WIN), games * average
        result = NewcomerResult(CARRIED_OVER, piece.date, games, score, total, ru(edition, games, score, total))
        yield player, RatingState(results=(result,))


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


def games_decide_k(edition: FideEdition, k: int | None, total_games: int) -> bool:
    """Reading: any K in the file but the newcomer's says already that the player is past the first games."""
    return k in (None, edition.k_newcomer) and min(total_games, edition.newcomer_games) != games_assumed(edition, k)


def assumptions(edition: FideEdition, rows: Sequence[OpeningRow], without_birth_year: int) -> Iterator[tuple[int, str]]:
    """Reading: each assumption in words, with the number of players for whom it is made."""
    without_games = [row.k == edition.k_newcomer for row in rows if row.total_games is None]
    yield without_games.count(False), "established, since the column total_games gives nothing"
    yield (
        without_games.count(True),
        f"{edition.first_rating_games} games so far, since K is {edition.k_newcomer} and no total is given",
    )
    yield without_birth_year, "an adult's K, since no birth year is known"
    yield (
        sum(row.k == edition.k_top or row.rating >= edition.top_rating for row in rows),
        f"{edition.top_rating} has been published, since the rating reaches it or K is {edition.k_top}",
    )
