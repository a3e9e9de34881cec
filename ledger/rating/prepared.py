"""A playing contest made ready for rating: which games count, and at what rating each opponent counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ledger.events.results import Games
from ledger.rating import round_robin
from ledger.rating.seating import Seating, seat_players
from ledger.rating.values import DRAW, LOSS, WIN, Contest, Sources
from ledger.rules.editions import PlayingEdition

WHITES_SCORE = {"1": WIN, "=": DRAW, "0": LOSS}
BLACKS_SCORE = {result: WIN - score for result, score in WHITES_SCORE.items()}
# A forfeit is no game, but it does decide a match.
WHITES_POINTS = WHITES_SCORE | {"+": WIN, "d": DRAW, "-": LOSS}

_NOT_PLAYED = re.compile("[^1=0]")


@dataclass(frozen=True, slots=True)
class PreparedGames:
    contest: Contest
    edition: PlayingEdition
    sources: Sources
    games: Games
    seating: Seating
    left_out: dict[int, str]  # why a game, by its position in the report, counts for neither player
    figures: dict[int, round_robin.Figure]  # by seat, for the newcomers in a round robin
    opposition: Sequence[int | None]  # by seat: the rating at which a player counts as an opponent
    warnings: tuple[str, ...]


def prepare_games(contest: Contest, edition: PlayingEdition, games: Games, sources: Sources) -> PreparedGames:
    seating = seat_players(contest, sources)
    ratings = seating.ratings
    left_out = _gap_too_wide(edition, games, ratings) | _match_rules(contest, edition, games, ratings)
    left_out |= {found.start(): "not played" for found in _NOT_PLAYED.finditer(games.result)}
    figures: dict[int, round_robin.Figure] = {}
    warnings: tuple[str, ...] = ()
    if contest.registration.system == "round-robin" and edition.round_robin == "two-pass":
        scores: round_robin.Scores = _by_seat(games, left_out)
        if edition.round_robin_low_score == "removed":
            scores = round_robin.without_low_scorers(edition, scores, ratings)
        if round_robin.has_unplayed_game(games):
            warnings = ("This round robin has an unplayed game, so it is rated as a Swiss.",)
        elif round_robin.too_few_rated(edition, contest.registration, scores, ratings):
            warnings = ("This round robin has too few rated players, so it is rated as a Swiss.",)
        elif None in ratings:
            figures = round_robin.newcomers_figures(edition, scores, ratings)
            removed = f"a newcomer with under {edition.round_robin_points} is removed from a round robin"
            left_out = {i: removed for i, pair in _pairings(games) if not scores.keys() >= set(pair)} | left_out
    opposition = [figures[s].figure if s in figures else r for s, r in enumerate(ratings)] if figures else ratings
    return PreparedGames(contest, edition, sources, games, seating, left_out, figures, opposition, warnings)


def sides(games: Games, left_out: dict[int, str]) -> Iterator[tuple[int, int, int]]:
    """Each game that counts, once from each side: the seat, the opponent's seat and the score."""
    white, black, results = list(games.white), list(games.black), list(games.result)
    for index in sorted(left_out, reverse=True):
        del white[index], black[index], results[index]
    return chain(
        zip(white, black, map(WHITES_SCORE.__getitem__, results), strict=True),
        zip(black, white, map(BLACKS_SCORE.__getitem__, results), strict=True),
    )


def _by_seat(games: Games, left_out: dict[int, str]) -> round_robin.Scores:
    played: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for seat, opponent, score in sides(games, left_out):
        played[seat].append((opponent, score))
    return dict(sorted(played.items()))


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
