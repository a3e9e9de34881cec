"""Newcomers in a round robin, whose figures come from the whole field and serve to rate their opponents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ledger.events.results import Games
from ledger.events.tournaments import Registration
from ledger.rating.elo import difference
from ledger.rating.first_rating import margin
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW, WIN
from ledger.rules.editions import PlayingEdition

# For each seat that took part: the opponent's seat and the score in each game.
Scores = Mapping[int, Sequence[tuple[int, int]]]
Ratings = Sequence[int | None]


class Figure(NamedTuple):
    """A newcomer's way through the two passes."""

    average: int  # Ra, for the whole field
    first_pass: int
    corrected_average: int  # Rc, with distant opponents moved to the largest gap
    figure: int


def has_unplayed_game(games: Games) -> bool:
    """A forfeit, or a pair that met less often than most pairs did."""
    meetings = Counter(frozenset(pair) for pair in zip(games.white, games.black, strict=True))
    pairs = [meetings[frozenset(pair)] for pair in combinations(sorted({*games.white, *games.black}), 2)]
    usual = max(Counter(pairs).items(), key=lambda item: (item[1], item[0]))[0] if pairs else 0
    return bool(games.result.strip("1=0")) or min(pairs, default=0) < max(usual, 1)


def without_low_scorers(edition: PlayingEdition, scores: Scores, ratings: Ratings) -> Scores:
    """Removing one newcomer can take another's only point, so this goes on until nobody is left to remove."""
    needed = Fraction(edition.round_robin_points) * WIN
    while low := {s for s, games in scores.items() if ratings[s] is None and _total(games) < needed}:
        scores = {s: [game for game in games if game[0] not in low] for s, games in scores.items() if s not in low}
    return {seat: games for seat, games in scores.items() if games}


def too_few_rated(edition: PlayingEdition, registration: Registration, scores: Scores, ratings: Ratings) -> bool:
    rated = sum(ratings[seat] is not None for seat in scores)
    if scores and rated == len(scores):
        return False
    if registration.championship:
        women = registration.championship == "national-women"
        return rated < (edition.womens_championship_rated if women else edition.championship_rated)
    double = all(len(games) >= 2 * (len(scores) - 1) for games in scores.values())
    return (
        rated < edition.round_robin_rated
        or rated * edition.round_robin_rated_one_in < len(scores)
        or (double and len(scores) < edition.double_round_robin_players)
    )


def newcomers_figures(edition: PlayingEdition, scores: Scores, ratings: Ratings) -> dict[int, Figure]:
    rated = {seat: rating for seat in scores if (rating := ratings[seat]) is not None}
    share = Fraction(len(scores) - 1, len(scores))  # n / (n + 1), for n opponents
    mean_rating = Fraction(sum(rated.values()), len(rated))
    mean_dp = Fraction(sum(difference(edition.tables, _total(scores[s]), len(scores[s])) for s in rated), len(rated))
    average = half_up(mean_rating - mean_dp * share)

    def figure_against(opposition: int, seat: int) -> int:
        games, score = len(scores[seat]), _total(scores[seat])
        return half_up(opposition + margin(edition, games, score) * (share if score < games * DRAW else 1))

    first_pass = {seat: figure_against(average, seat) for seat in scores if seat not in rated}
    values = rated | first_pass
    figures = {}
    for seat, own in first_pass.items():
        moved = sum(_within_limit(edition, own, values[other]) - values[other] for other, _ in scores[seat])
        corrected = half_up(average + Fraction(moved, len(scores[seat])))
        figures[seat] = Figure(average, own, corrected, figure_against(corrected, seat))
    return figures


def _within_limit(edition: PlayingEdition, own: int, opponent: int) -> int:
    limit = edition.largest_gap
    return max(own - limit, min(opponent, own + limit)) if limit else opponent


def _total(games: Sequence[tuple[int, int]]) -> int:
    return sum(score for _, score in games)
