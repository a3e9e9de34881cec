"""An opening list, taken as it stands, and what is assumed where it is silent."""

from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction

from ledger.events.lists import GamesSoFar, OpeningRows
from ledger.rating.elo import juniors_born_from
from ledger.rating.first_rating import figure
from ledger.rating.values import UNRATED, WIN, NewcomerResult, RatingState
from ledger.rules.editions import Edition, PlayingEdition

# Stands where a result has a tournament's code, for results from before the ledger began.
CARRIED_OVER = ""


def rated_players(
    edition: Edition,
    day: date,
    rows: OpeningRows,
    earlier: Mapping[int, RatingState],
    birth_years: Mapping[int, int | None],
) -> Iterator[tuple[int, RatingState]]:
    for player, rating, k, total_games, status in zip(
        rows.id, rows.rating, rows.k, rows.total_games, rows.status, strict=True
    ):
        last_rated = None if status == "inactive" else day
        if isinstance(edition, PlayingEdition):
            juniors, born = juniors_born_from(edition, day.year), birth_years.get(player)
            junior = bool(juniors and born and born >= juniors)
            peak = max(rating, _peak_implied(edition, k, junior, earlier.get(player, UNRATED)))
            games = _games_assumed(edition, k) if total_games is None else total_games
            yield player, RatingState(rating, games, peak, last_rated)
        elif status == "preliminary":
            yield player, RatingState(results=(NewcomerResult(CARRIED_OVER, day, 1, 0, 0, rating),))
        else:
            yield player, RatingState(rating, total_games or 0, rating, last_rated)


def newcomers(edition: PlayingEdition, day: date, rows: GamesSoFar) -> Iterator[tuple[int, RatingState]]:
    for player, games, points, average in zip(rows.id, rows.games, rows.score, rows.average, strict=True):
        score, total = int(Fraction(points) * WIN), games * average
        result = NewcomerResult(CARRIED_OVER, day, games, score, total, figure(edition, games, score, total))
        yield player, RatingState(results=(result,))


def _games_assumed(edition: PlayingEdition, k: int | None) -> int:
    new_to_the_list = k == edition.k_newcomer != edition.k_established
    return edition.first_rating_games if new_to_the_list else edition.newcomer_games


def _peak_implied(edition: PlayingEdition, k: int | None, junior: bool, earlier: RatingState) -> int:
    # Where the top K waits for the newcomer's games, the newcomer's K says nothing of the peak.
    if k is None or (edition.top_needs_games and k == edition.k_newcomer):
        return earlier.peak
    if k == edition.k_top != edition.k_established:
        return max(earlier.peak, edition.top_rating)
    if junior and k == edition.k_established != edition.k_junior:
        return edition.junior_rating
    return 0
