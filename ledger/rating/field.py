"""A playing contest made ready for rating: which games count, and at what rating each opponent counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.events.results import Games
from ledger.rating import round_robin
from ledger.rating.seating import Seating, seat_players
from ledger.rating.values import DRAW, LOSS, WIN, Contest, Sources
from ledger.rules.editions import PlayingEdition

WHITES_SCORE = {"1": WIN, "=": DRAW, "0": LOSS}
# A forfeit is no game, but it does decide a match.
WHITES_POINTS = WHITES_SCORE | {"+": WIN, "d": DRAW, "-": LOSS}

# By seat: the opponent's seat and the score in each game.
Played = list[list[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class Field:
    contest: Contest
    edition: PlayingEdition
    sources: Sources
    games: Games
    seating: Seating
    left_out: dict[int, str]  # why a game, by its position in the report, counts for neither player
    played: Played  # the other games
    figures: dict[int, round_robin.Figure]  # by seat, for the newcomers in a round robin
    opposition: list[int | None]  # by seat: the rating at which a player counts as an opponent
    warnings: tuple[str, ...]


def prepare(contest: Contest, edition: PlayingEdition, games: Games, sources: Sources) -> Field:
    seating = seat_players(contest, sources)
    ratings = seating.ratings
    left_out = _gap_too_wide(edition, games, ratings) | _match_rules(contest, edition, games, ratings)
    if games.result.strip("1=0"):
        left_out |= {i: "not played" for i, result in enumerate(games.result) if result not in WHITES_SCORE}
    played = _by_seat(games, left_out, len(ratings))
    figures: dict[int, round_robin.Figure] = {}
    warnings: tuple[str, ...] = ()
    if contest.registration.system == "round-robin" and edition.round_robin == "two-pass":
        scores: round_robin.Scores = {seat: own for seat, own in enumerate(played) if own}
        if edition.round_robin_low_score == "removed":
            scores = round_robin.without_low_scorers(edition, scores, ratings)
        if round_robin.has_unplayed_game(games):
            warnings = ("This round robin has an unplayed game, so it is rated as a Swiss.",)
        elif round_robin.too_few_rated(edition, contest.registration, scores, ratings):
            warnings = ("This round robin has too few rated players, so it is rated as a Swiss.",)
        else:
            figures = round_robin.newcomers_figures(edition, scores, ratings)
            removed = f"a newcomer with under {edition.round_robin_points} is removed from a round robin"
            left_out = {i: removed for i, pair in _pairings(games) if not scores.keys() >= set(pair)} | left_out
            played = [list(scores.get(seat, ())) for seat in range(len(ratings))]
    opposition = [figures[s].figure if s in figures else r for s, r in enumerate(ratings)] if figures else ratings
    return Field(contest, edition, sources, games, seating, left_out, played, figures, opposition, warnings)


def _by_seat(games: Games, left_out: dict[int, str], seats: int) -> Played:
    played: Played = [[] for _ in range(seats)]
    for index, (white, black, result) in enumerate(zip(games.white, games.black, games.result, strict=True)):
        if index not in left_out:
            score = WHITES_SCORE[result]
            played[white].append((black, score))
            played[black].append((white, WIN - score))
    return played


def _pairings(games: Games) -> "enumerate[tuple[int, int]]":
    return enumerate(zip(games.white, games.black, strict=True))


def _gap_too_wide(edition: PlayingEdition, games: Games, ratings: Sequence[int | None]) -> dict[int, str]:
    gap, above = edition.unrated_gap, edition.unrated_gap_above
    if not gap:
        return {}
    pairs = ((index, ratings[white], ratings[black]) for index, (white, black) in _pairings(games))
    reason = f"the gap is {gap} or more, and one player is above {above}"
    return {
        i: reason for i, a, b in pairs if a is not None and b is not None and abs(a - b) >= gap and max(a, b) > above
    }


def _match_rules(
    contest: Contest, edition: PlayingEdition, games: Games, ratings: Sequence[int | None]
) -> dict[int, str]:
    registration = contest.registration
    if registration.system != "match":
        return {}
    ends_when_won = edition.match_ends_when_won and not registration.whole_match and len(ratings) == 2
    half_the_points = (registration.match_games or len(games.result)) * DRAW
    points: Counter[int] = Counter()
    left_out = {}
    for index, (white, black) in _pairings(games):
        if edition.match_needs_ratings and None in (ratings[white], ratings[black]):
            left_out[index] = "a match with an unrated player is not rated"
        elif ends_when_won and max(points.values(), default=0) > half_the_points:
            left_out[index] = "the match was already won"
        if (score := WHITES_POINTS.get(games.result[index])) is not None:
            points.update({white: score, black: WIN - score})
    return left_out
