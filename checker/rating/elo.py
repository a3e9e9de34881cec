"""A rated player's games: which of them count, what was expected, and K."""

from datetime import date
from operator import itemgetter

from checker.entries import rows
from checker.rating.ages import Ages
from checker.rating.values import Contest, Player
from checker.rulebook import Edition

# Scores are in half points. The other letters stand for games that were not played.
PLAYED = {"1": (2, 0), "=": (1, 1), "0": (0, 2)}
UNPLAYED = {"+": (2, 0), "d": (1, 1), "-": (0, 2), "x": (0, 0)}

Game = tuple[int, int, str]  # White's seat, Black's seat, the result
Card = list[tuple[int, int]]  # for each game of a player: the opponent, and the score


def k_factor(id: int, player: Player, edition: Edition, when: date, ages: Ages) -> int:
    new = player.total_games < edition.newcomer_games
    if player.peak >= edition.top_rating and not (new and edition.top_needs_games):
        return int(edition.k_top)
    as_adult = int(edition.k_newcomer if new else edition.k_established)
    if as_adult != edition.k_junior and player.peak < edition.junior_rating and ages.is_junior(id, edition, when):
        ages.note(id, when.year - edition.junior_age)
        return int(edition.k_junior)
    return as_adult


def limited_k(k: int, limit: int, games: int) -> int:
    """K times the period's games may not exceed the limit, if there is one."""
    return min(k, limit // games) if limit else k


def games_in_order(contest: Contest) -> list[Game]:
    in_order = sorted(rows(contest.report["table"]["games"], "round", "white", "black", "result"), key=itemgetter(0))
    return [(white, black, result) for _, white, black, result in in_order]


def games_to_rate(contest: Contest, ratings: list[int | None], edition: Edition) -> list[Game]:
    games = games_in_order(contest)
    if contest.registration["system"] == "match":
        if edition.match_needs_ratings:
            games = [game for game in games if None not in (ratings[game[0]], ratings[game[1]])]
        if edition.match_ends_when_won and len(ratings) == 2 and not contest.registration["whole_match"]:
            games = _until_won(games, contest.registration["match_games"] or len(games))
    return games


def _until_won(games: list[Game], length: int) -> list[Game]:
    half_points: dict[int, int] = {}
    for number, (white, black, result) in enumerate(games, 1):
        for seat, score in zip((white, black), (PLAYED | UNPLAYED)[result], strict=True):
            half_points[seat] = half_points.get(seat, 0) + score
        if max(half_points.values()) > length:
            return games[:number]
    return games


def too_far_apart(one: int | None, other: int | None, edition: Edition) -> bool:
    if one is None or other is None:
        return False
    return bool(abs(one - other) >= edition.unrated_gap and max(one, other) > edition.unrated_gap_above)


def scorecards(games: list[Game]) -> dict[int, Card]:
    """By seat, with the opponents by seat."""
    cards: dict[int, Card] = {}
    for white, black, result in games:
        if result in PLAYED:
            cards.setdefault(white, []).append((black, PLAYED[result][0]))
            cards.setdefault(black, []).append((white, PLAYED[result][1]))
    return cards


def surplus(rating: int, card: Card, edition: Edition) -> int:
    """The score less the expectation, in hundredths of a point. The opponents are given by rating."""
    leads = [rating - opponent for opponent, _ in card if opponent <= rating]
    deficits = [opponent - rating for opponent, _ in card if opponent > rating]
    if edition.largest_gap and not 0 < edition.no_limit_from <= rating:
        leads = _limited(leads, edition.largest_gap, edition.limit_for_higher)
        deficits = _limited(deficits, edition.largest_gap, edition.limit_for_lower)
    table = edition.expectations
    expected = sum(table.get(gap, 100) for gap in leads) + sum(100 - table.get(gap, 100) for gap in deficits)
    return 50 * sum(score for _, score in card) - expected


def _limited(gaps: list[int], limit: int, when: str) -> list[int]:
    if max(gaps, default=0) <= limit:
        return gaps
    games_limited = {"every-game": len(gaps), "once-per-event": 1, "never": 0}[when]
    widest_first = sorted(gaps, reverse=True)
    return [min(gap, limit) for gap in widest_first[:games_limited]] + widest_first[games_limited:]
