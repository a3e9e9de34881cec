"""Every list from the first, worked out afresh each time. "Reading" marks a choice where the rules are silent."""

from collections import Counter, defaultdict
from datetime import date
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tests.simulation.model.arithmetic import (
    JULY_2009,
    difference,
    expectation,
    figure,
    gap_limit,
    lowest_rating,
    mean,
    rounded,
)

WHITE_SCORES = {"1-0": 1, "1/2-1/2": Fraction(1, 2), "0-1": 0}


class Player(NamedTuple):
    rating: int
    total_games: int
    reached_2400: bool
    last_active: date  # of a list
    games: int = 0
    change: int = 0
    adjustment: int = 0


class Result(NamedTuple):
    """What one tournament gives a newcomer."""

    games: int
    score: Fraction
    average: Fraction
    figure: int
    round_robin: bool
    end: date | None = None
    listed: date | None = None


def k_factor(player, start):
    if player.total_games < 30 and not (player.reached_2400 and start >= JULY_2009):
        return 25
    return 10 if player.reached_2400 else 15


def scorecards(games):
    """By player: (opponent, score) for each game that was played."""
    cards = defaultdict(list)
    for white, black, result in games:
        if result in WHITE_SCORES:
            cards[white].append((black, WHITE_SCORES[result]))
            cards[black].append((white, 1 - WHITE_SCORES[result]))
    return cards


def rated_as_round_robin(tournament, ratings):
    field = {id for game in tournament.games for id in game[:2]}
    met = Counter(frozenset(game[:2]) for game in tournament.games)
    cycles = {met[frozenset(pair)] for pair in combinations(field, 2)}
    complete = len(cycles) == 1 and all(game[2] in WHITE_SCORES for game in tournament.games)
    rated = len(field & ratings.keys())
    enough = 3 * rated >= len(field) and (rated >= 4 or len(field) >= 10) and (cycles == {1} or len(field) >= 6)
    return tournament.system == "round-robin" and complete and enough


def round_robin_results(cards, ratings, limit):
    n = len(cards) - 1
    scale = Fraction(n, n + 1)
    score = {id: sum(points for _, points in card) for id, card in cards.items()}
    rated, newcomers = [id for id in cards if id in ratings], [id for id in cards if id not in ratings]
    shift = mean([difference(score[id], len(cards[id])) for id in rated]) * scale
    average = rounded(mean([ratings[id] for id in rated]) - shift)
    first = ratings | {id: figure(average, score[id], len(cards[id]), scale) for id in newcomers}
    results = {}
    for id in newcomers:
        moved = sum(min(max(first[other], first[id] - limit), first[id] + limit) - first[other] for other in cards)
        own_average, games = rounded(average + Fraction(moved, n)), len(cards[id])
        results[id] = Result(games, score[id], own_average, figure(own_average, score[id], games, scale), True)
    return results


def swiss_results(cards, ratings):
    results = {}
    for id, card in cards.items():
        counted = [(other, points) for other, points in card if other in ratings]
        if id not in ratings and len({other for other, _ in counted}) >= 3:
            average, score = mean([ratings[other] for other, _ in counted]), sum(points for _, points in counted)
            results[id] = Result(len(counted), score, average, figure(average, score, len(counted)), False)
    return results


def rate(tournament, lists):
    """The rated players' changes, game by game, and the newcomers' results."""
    start, latest = tournament.start, lists[max(lists)]
    if start < min(lists) or any(white == black for white, black, _ in tournament.games):
        return {}, {}
    at_start = lists[max(day for day in lists if day <= start)]
    since = [at_start, *(lists[day] for day in sorted(lists) if day > start)]
    ratings = {id: player.rating for id, player in at_start.items()} | tournament.guests
    cards, limit = scorecards(tournament.games), gap_limit(start)
    if rated_as_round_robin(tournament, ratings):
        results = round_robin_results(cards, ratings, limit)
        ratings |= {id: result.figure for id, result in results.items()}
    else:
        results = swiss_results(cards, ratings)
    changes = {}
    for id in cards.keys() & latest.keys():
        if id in at_start and not all(id in players for players in since):
            continue  # they fell below the floor while these games were pending
        # Someone who began unrated plays at the first rating that was published for them meanwhile.
        own = next(players[id] for players in since if id in players)
        k = k_factor(latest[id] if start < JULY_2009 else own, start)
        counted = [(ratings[other], points) for other, points in cards[id] if other in ratings]
        changes[id] = [k * (points - expectation(own.rating, other, limit)) for other, points in counted]
    return changes, {id: result for id, result in results.items() if id not in latest and result.score >= 1}


def lapsed(end, day):
    # Reading: the two years run from the tournament's last day.
    return end < day.replace(year=day.year - 2)


def new_games(results, day):
    return sum(result.games for result in results if result.listed == day)


def first_rating(results, day):
    games = sum(result.games for result in results)
    if day < JULY_2009 or len(results) == 1:
        return rounded(Fraction(sum(result.figure * result.games for result in results), games))
    average = Fraction(sum(result.average * result.games for result in results), games)
    return figure(average, sum(result.score for result in results), games)


def next_period(day, tournaments, assigned, lists, waiting):
    """The list of `day`. `waiting` holds the newcomers' results so far, and is brought up to date."""
    for id, results in waiting.items():
        waiting[id] = [result for result in results if not lapsed(result.end, day)]
    changes = defaultdict(list)
    # Reading: a newcomer's first result is the one that ended first.
    for tournament in sorted(tournaments, key=lambda t: (t.end, t.start, t.code)):
        by_game, results = rate(tournament, lists)
        for id, values in by_game.items():
            changes[id] += values
        for id, result in results.items():
            first_swiss = not result.round_robin and all(earlier.round_robin for earlier in waiting[id])
            if not (lapsed(tournament.end, day) or (first_swiss and result.figure < lowest_rating(day))):
                waiting[id].append(result._replace(end=tournament.end, listed=day))
    players = {}
    for id, old in lists[max(lists)].items():
        games, change = len(changes[id]), rounded(sum(changes[id]))
        active = day if games else old.last_active
        players[id] = Player(old.rating + change, old.total_games + games, old.reached_2400, active, games, change)
    for id, results in waiting.items():
        total = sum(result.games for result in results)
        if total >= 9 and first_rating(results, day) >= lowest_rating(day):
            players[id] = Player(first_rating(results, day), total, False, day, new_games(results, day))
    for id, rating in assigned.items():
        players[id] = with_assigned(rating, players.get(id), day, new_games(waiting[id], day))
    players = {id: player for id, player in players.items() if player.rating >= lowest_rating(day)}
    for id in players:
        waiting.pop(id, None)
    return {id: p._replace(reached_2400=p.reached_2400 or p.rating >= 2400) for id, p in players.items()}


def with_assigned(rating, player, day, games):
    # Reading: it is a sign of activity. A rated player keeps their count of games, and anyone else is established.
    if not player:
        return Player(rating, 30, False, day, games)
    return player._replace(rating=rating, last_active=day, adjustment=rating - player.rating)


def imported(row, day, earlier):
    rating, k, total_games = row
    if total_games is None:
        total_games = 9 if k == 25 else 30
    return Player(rating, total_games, k == 10 or rating >= 2400 or bool(earlier and earlier.reached_2400), day)


def history(openings, periods):
    """By date, the players on each list. `periods` gives each computed list's tournaments and assigned ratings."""
    lists, earlier, waiting = {}, {}, defaultdict(list)
    for day, rows in sorted(openings.items()):
        lists[day] = earlier = {id: imported(row, day, earlier.get(id)) for id, row in rows.items()}
    for day, (tournaments, assigned) in sorted(periods.items()):
        lists[day] = next_period(day, tournaments, assigned, lists, waiting)
    return lists
