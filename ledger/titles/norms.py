"""B.01, 1.4: the tests that a selection of games must pass to be a norm."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.rating.conversion import difference
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW, WIN
from ledger.rules.titles import NORM_TITLES, NormTitle, Share
from ledger.titles.values import FIDES_FLAG, Attempt, NormGame, NormOpponent

TITLE_HOLDERS = frozenset({"GM", "IM", "FM", "WGM", "WIM", "WFM"})  # 1.4.5a: not CM or WCM


class Test(NamedTuple):
    key: str
    article: str
    figure: int
    limit: int
    is_maximum: bool = False

    @property
    def shortfall(self) -> int:
        return max(0, self.figure - self.limit if self.is_maximum else self.limit - self.figure)


def tests(attempt: Attempt, games: Sequence[NormGame]) -> Iterator[Test]:
    yield Test("games", "1.4.1", len(games), games_needed(attempt))
    if games:
        yield from field_tests(attempt, games)
        yield from rating_tests(attempt, games)


def passes(attempt: Attempt, games: Sequence[NormGame]) -> bool:
    return not any(test.shortfall for test in tests(attempt, games))


def games_needed(attempt: Attempt) -> int:
    """1.4.1. A team championship needs fewer only if it has no more rounds than a norm has games."""
    rules = attempt.rules
    if attempt.kind == "team-championship" and attempt.event_rounds <= rules.norm_games:
        return rules.team_games
    if attempt.kind == "world-cup":
        return rules.world_cup_games
    return rules.norm_games - was_denied_a_game(attempt)


def was_denied_a_game(attempt: Attempt) -> bool:
    """1.4.1c: in an event of just enough rounds, one was a win by forfeit or the pairing's bye."""
    unplayed = sum(round.result in ("+", "U") for round in attempt.rounds)
    return attempt.event_rounds == attempt.rules.norm_games == len(attempt.games) + 1 and unplayed == 1


def field_tests(attempt: Attempt, games: Sequence[NormGame]) -> Iterator[Test]:
    if not attempt.is_exempt:
        yield from federation_tests(attempt, games)
    yield from title_tests(attempt, games)


def federation_tests(attempt: Attempt, games: Sequence[NormGame]) -> Iterator[Test]:
    """FIDE's own flag is no federation, and neither is one that is not known."""
    rules, n = attempt.rules, len(games)
    tally = Counter[str | None](
        game.opponent.federation for game in games if game.opponent.federation not in (None, FIDES_FLAG)
    )
    own, largest = tally[attempt.federation], max(tally.values(), default=0)
    yield Test("federations", "1.4.3", len(tally.keys() - {attempt.federation}), rules.other_federations)
    yield Test("own_federation", "1.4.4", own, at_most(rules.own_federation_share, n), is_maximum=True)
    yield Test("one_federation", "1.4.4", largest, at_most(rules.one_federation_share, n), is_maximum=True)


def title_tests(attempt: Attempt, games: Sequence[NormGame]) -> Iterator[Test]:
    rules, n, qualifying = attempt.rules, len(games), qualifying_titles(attempt.title)
    needed = max(at_least(rules.qualifying_share, n), rules.qualifying_opponents)
    yield Test("titled", "1.4.5a", holders(games, TITLE_HOLDERS), at_least(rules.titled_share, n))
    yield Test("qualifying", "1.4.5b-e", holders(games, qualifying), needed)
    if attempt.system == "double-round-robin":
        one_each = {game.opponent.key: game for game in attempt.games}
        field = list(one_each.values())
        yield Test("players", "1.4.5f", len(field) + 1, rules.double_round_robin_players)
        yield Test("qualifying", "1.4.5f", holders(field, qualifying), at_least((1, 2), len(field)))


def rating_tests(attempt: Attempt, games: Sequence[NormGame]) -> Iterator[Test]:
    rules, title = attempt.rules, attempt.title
    yield Test("average", "1.4.6-8", average(attempt, games), dict(rules.least_average)[title])
    yield Test("score", "1.4.8b", half_up(score(games), len(games)), rules.least_percentage)
    yield Test("performance", "1.4.8", performance(attempt, games), dict(rules.norm_performance)[title])


def qualifying_titles(title: NormTitle) -> frozenset[str]:
    return frozenset(NORM_TITLES[: NORM_TITLES.index(title) + 1])


def holders(games: Sequence[NormGame], titles: frozenset[str]) -> int:
    return sum(not titles.isdisjoint(game.opponent.titles) for game in games)


def at_most(share: Share, games: int) -> int:
    return games * share[0] // share[1]


def at_least(share: Share, games: int) -> int:
    return -(-games * share[0] // share[1])


def rating_of(attempt: Attempt, opponent: NormOpponent) -> int:
    return opponent.rating or attempt.rules.unrated_opponent


def counted_ratings(attempt: Attempt, games: Sequence[NormGame]) -> list[int]:
    """1.4.6: the lowest opponent alone is lifted to the floor. Reading: in a double round robin, in both games."""
    lowest = min(games, key=lambda game: (rating_of(attempt, game.opponent), -_meetings(attempt, games, game)))
    floor, twice = dict(attempt.rules.adjusted_floor)[attempt.title], attempt.system == "double-round-robin"
    lifted = [game is lowest or (twice and game.opponent.key == lowest.opponent.key) for game in games]
    ratings = [rating_of(attempt, game.opponent) for game in games]
    return [max(rating, floor) if lift else rating for rating, lift in zip(ratings, lifted, strict=True)]


def _meetings(attempt: Attempt, games: Sequence[NormGame], game: NormGame) -> int:
    """Of two opponents who are equally low, the one who was met more often is lifted."""
    if attempt.system != "double-round-robin":
        return 1
    return sum(other.opponent.key == game.opponent.key for other in games)


def score(games: Sequence[NormGame]) -> int:
    return sum(game.score for game in games)


def average(attempt: Attempt, games: Sequence[NormGame]) -> int:
    """1.4.7: Ra, with a half going up."""
    return half_up(sum(counted_ratings(attempt, games)), len(games))


def performance(attempt: Attempt, games: Sequence[NormGame]) -> int:
    """1.4.8: Ra + dp, with no limit on rating gaps."""
    return average(attempt, games) + difference(attempt.rules.tables, score(games), len(games))


def least_score(attempt: Attempt, games: Sequence[NormGame]) -> int | None:
    """The lowest that passes the tests of score and performance against these opponents."""
    rules, n = attempt.rules, len(games)
    dp_needed = dict(rules.norm_performance)[attempt.title] - average(attempt, games)
    for possible in range(0, n * WIN + 1, DRAW):
        if half_up(possible, n) >= rules.least_percentage and difference(rules.tables, possible, n) >= dp_needed:
            return possible
    return None


def is_one_game_short(attempt: Attempt, games: Sequence[NormGame]) -> bool:
    return attempt.kind != "world-cup" and was_denied_a_game(attempt) and len(games) == len(attempt.games)


def credited(attempt: Attempt, games: Sequence[NormGame]) -> int:
    """1.4.1: the games that a norm counts for. Each whole point above the least score adds one."""
    rules, n = attempt.rules, len(games)
    if attempt.kind == "world-cup" or is_one_game_short(attempt, games):
        n = max(n, rules.norm_games)
    overscore = (score(games) - (least_score(attempt, games) or 0)) // WIN
    return min(n + overscore, rules.most_games_credited)
