"""Newcomers in a round robin, until 2022. Their Ru comes from the whole field, and serves to rate their opponents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ledger.events.results import Games
from ledger.events.tournaments import Registration
from ledger.rating.conversion import difference
from ledger.rating.fide.first_rating import margin
from ledger.rating.pairings import WHITES_SCORE
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW, WIN
from ledger.rules.editions import FideEdition

# For each seat that took part: the opponent's seat and the score in each game.
Scores = Mapping[int, Sequence[tuple[int, int]]]
Ratings = Sequence[int | None]  # by seat


class Passes(NamedTuple):
    """A newcomer's way through the two passes."""

    average: int  # Ra, for the whole field
    first_ru: int
    corrected_average: int  # Rc, with distant opponents moved to the largest gap
    ru: int


def has_unplayed_game(games: Games) -> bool:
    """B.02.6 (2003): it is then rated as a Swiss. Reading: so it is if a pair met less often than most pairs did."""
    if any(result not in WHITES_SCORE for result in games.result):
        return True
    met = Counter(frozenset(pair) for pair in zip(games.white, games.black, strict=True))
    meetings = [met[frozenset(pair)] for pair in combinations({*games.white, *games.black}, 2)]
    if not meetings or 0 in meetings:
        return True
    most_first = sorted(meetings, reverse=True)  # so that a tie goes to the higher number
    usual, _ = Counter(most_first).most_common(1)[0]
    return min(meetings) < usual


def without_low_scorers(edition: FideEdition, scores: Scores, ratings: Ratings) -> Scores:
    """B.02.6 (2003): a newcomer with too few points is removed, with the games against them.

    Reading: that can take another's only point, so it goes on until nobody is left to remove.
    """
    needed = int(edition.round_robin_points * WIN)
    while True:
        low = {seat for seat, games in scores.items() if ratings[seat] is None and _total(games) < needed}
        if not low:
            return {seat: games for seat, games in scores.items() if games}
        scores = {
            seat: [(opponent, score) for opponent, score in games if opponent not in low]
            for seat, games in scores.items()
            if seat not in low
        }


def too_few_rated(edition: FideEdition, registration: Registration, scores: Scores, ratings: Ratings) -> bool:
    """B.02.6 (2003): how many of the field must be rated. A national championship needs fewer."""
    players = len(scores)
    rated = sum(ratings[seat] is not None for seat in scores)
    if players and rated == players:
        return False
    if registration.championship == "national-women":
        return rated < edition.womens_championship_rated
    if registration.championship == "national":
        return rated < edition.championship_rated
    double = all(len(games) >= 2 * (players - 1) for games in scores.values())
    return (
        rated < edition.round_robin_rated
        or rated * edition.round_robin_rated_one_in < players
        or (double and players < edition.double_round_robin_players)
    )


def two_passes(edition: FideEdition, scores: Scores, ratings: Ratings) -> dict[int, Passes]:
    """B.02.10 (2003), as its printed example works: Ru against the field's average, then against the corrected one."""
    rated = {seat: rating for seat in scores if (rating := ratings[seat]) is not None}
    average = field_average(edition, scores, rated)
    first_pass = {seat: ru_against(edition, scores, seat, average) for seat in scores if seat not in rated}
    everyone = rated | first_pass
    passes = {}
    for seat, first_ru in first_pass.items():
        opponents = [everyone[opponent] for opponent, _ in scores[seat]]
        corrected = corrected_average(edition, average, first_ru, opponents)
        passes[seat] = Passes(average, first_ru, corrected, ru_against(edition, scores, seat, corrected))
    return passes


def field_average(edition: FideEdition, scores: Scores, rated: Mapping[int, int]) -> int:
    """B.02.10 (2003): Ra = Rar - dpa × n / (n + 1), from the rated players' mean rating and mean dp."""
    rar = Fraction(sum(rated.values()), len(rated))
    dps = [difference(edition.tables, _total(scores[seat]), len(scores[seat])) for seat in rated]
    dpa = Fraction(sum(dps), len(rated))
    return half_up(rar - dpa * _share(scores))


def ru_against(edition: FideEdition, scores: Scores, seat: int, average: int) -> int:
    """B.02.10 (2003): the average plus the bonus or, below 50%, plus dp × n / (n + 1)."""
    games, score = len(scores[seat]), _total(scores[seat])
    added = margin(edition, games, score)
    if score < games * DRAW:
        added *= _share(scores)
    return half_up(average + added)


def corrected_average(edition: FideEdition, average: int, first_ru: int, opponents: Sequence[int]) -> int:
    """B.02.10 (2003): each opponent beyond the largest gap is moved to it, and the average by the mean movement."""
    if not edition.largest_gap:
        return average
    lowest, highest = first_ru - edition.largest_gap, first_ru + edition.largest_gap
    moved = sum(max(lowest, min(rating, highest)) - rating for rating in opponents)
    return half_up(average + Fraction(moved, len(opponents)))


def _share(scores: Scores) -> Fraction:
    """n / (n + 1), for n opponents."""
    return Fraction(len(scores) - 1, len(scores))


def _total(games: Sequence[tuple[int, int]]) -> int:
    return sum(score for _, score in games)
