"""A round robin with newcomers, who count at a figure taken from the whole field."""

from collections import Counter
from fractions import Fraction
from math import comb

from checker.rating.elo import PLAYED, Card, Game
from checker.rating.newcomers import dp, margin
from checker.rating.values import Contest, Result, half_up, mean
from checker.rulebook import Edition


def is_complete(games: list[Game]) -> bool:
    """Every game was played, and no pair met less often than most did."""
    seats = {seat for game in games for seat in game[:2]}
    meetings = Counter(frozenset(game[:2]) for game in games)
    if not games or len(meetings) < comb(len(seats), 2) or any(result not in PLAYED for _, _, result in games):
        return False
    pairs = Counter(meetings.values())  # by how often they met
    return min(pairs) == max(pairs, key=lambda met: (pairs[met], met))


def cards_of_field(
    contest: Contest, cards: dict[int, Card], ratings: list[int | None], edition: Edition
) -> dict[int, Card] | None:
    """Without the newcomers who are removed. None if the event is to be rated as a Swiss."""
    if contest.registration["system"] != "round-robin" or edition.round_robin != "two-pass":
        return None
    while edition.round_robin_low_score == "removed" and (low := _low_scorers(cards, ratings, edition)):
        cards = {seat: [game for game in card if game[0] not in low] for seat, card in cards.items() if seat not in low}
    cards = {seat: card for seat, card in cards.items() if card}
    rated = sum(ratings[seat] is not None for seat in cards)
    double = all(len(card) >= 2 * (len(cards) - 1) for card in cards.values())
    return cards if 0 < rated == len(cards) or _enough_rated(contest, rated, len(cards), double, edition) else None


def _low_scorers(cards: dict[int, Card], ratings: list[int | None], edition: Edition) -> set[int]:
    needed = edition.round_robin_points
    return {seat for seat, card in cards.items() if ratings[seat] is None and _score(card) < needed}


def _enough_rated(contest: Contest, rated: int, players: int, double: bool, edition: Edition) -> bool:
    match contest.registration["championship"]:
        case "national":
            return bool(rated >= edition.championship_rated)
        case "national-women":
            return bool(rated >= edition.womens_championship_rated)
    if double and players < edition.double_round_robin_players:
        return False
    return bool(rated >= edition.round_robin_rated and rated * edition.round_robin_rated_one_in >= players)


def results(contest: Contest, cards: dict[int, Card], ratings: list[int | None], edition: Edition) -> dict[int, Result]:
    """By seat, for each newcomer."""
    rated = {seat: rating for seat in cards if (rating := ratings[seat]) is not None}
    newcomers = {seat: card for seat, card in cards.items() if seat not in rated}
    if not newcomers:
        return {}
    opponents = len(cards) - 1
    share = Fraction(opponents, opponents + 1)

    def figure(average: int, card: Card) -> int:
        points = margin(_score(card), len(card), edition)
        return half_up(average + (points * share if 2 * _score(card) < len(card) else points))

    mean_dp = mean([dp(_score(cards[seat]), len(cards[seat]), edition) for seat in rated])
    average = half_up(mean(rated.values()) - mean_dp * share)
    first_pass = rated | {seat: figure(average, card) for seat, card in newcomers.items()}
    found = {}
    for seat, card in newcomers.items():
        movement = sum(_movement(first_pass[other] - first_pass[seat], edition.largest_gap) for other, _ in card)
        corrected = half_up(average + Fraction(movement, len(card)))
        result = Result(contest.code, contest.end, len(card), _score(card), Fraction(corrected))
        found[seat] = result._replace(figure=figure(corrected, card), round_robin=True)
    return found


def _movement(gap: int, limit: int) -> int:
    """How far an opponent must move to come within the limit."""
    return max(-limit, min(gap, limit)) - gap if limit else 0


def _score(card: Card) -> Fraction:
    return Fraction(sum(half_points for _, half_points in card), 2)
