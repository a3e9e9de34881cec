"""What a player still needs in an event that is not over. It ignores no game, so less may turn out to do."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from ledger.rating.values import DRAW, WIN
from ledger.titles import norms
from ledger.titles.values import Attempt, NormOpponent, NormRound, Result

HIGHEST_AVERAGE = 2850  # a line that needs stronger opponents than this is not worth giving


@dataclass(frozen=True)
class Need:
    score: float  # in the games that are left
    average: int | None  # the least for the opponents who are not known yet; None if any will do


@dataclass(frozen=True)
class Outlook:
    games_left: int
    needs: list[Need]  # any one is enough. Empty if the norm is out of reach
    opponents: dict[str, int]  # by test: how many of the unknown opponents must help to pass it


def outlook(attempt: Attempt) -> Outlook | None:
    """None once all rounds are played."""
    left = [round for round in attempt.rounds if round.result == "?"]
    if not left:
        return None
    unknown = any(round.opponent is None for round in left)
    averages = range(dict(attempt.rules.adjusted_floor)[attempt.title], HIGHEST_AVERAGE + 1)
    needs: list[Need] = []
    for score in range(0, len(left) * WIN + 1, DRAW):
        at = bisect_left(averages, True, key=lambda average: _passes(_played_out(attempt, score, average)))
        if at < len(averages) and not (needs and needs[-1].average == averages[at]):
            needs.append(Need(score / WIN, averages[at] if unknown else None))
    if not unknown:
        return Outlook(len(left), needs[:1], {})
    at_worst = _played_out(attempt, 0, averages[0], helpful=False)
    lacking = {test.key: test.shortfall for test in norms.field_tests(at_worst, at_worst.games) if test.shortfall}
    return Outlook(len(left), needs, lacking if needs else {})


def _passes(attempt: Attempt) -> bool:
    return norms.passes(attempt, attempt.games)


def _played_out(attempt: Attempt, score: int, rating: int, helpful: bool = True) -> Attempt:
    """An unknown opponent is a grandmaster from a new federation or, at worst, an untitled compatriot."""
    rounds = []
    for place, round in enumerate(attempt.rounds):
        if round.result == "?":
            result: Result = "1" if score >= WIN else "=" if score else "0"
            score = max(score - WIN, 0)
            titles, federation = (["GM"], f"new {place}") if helpful else ([], attempt.federation)
            imagined = NormOpponent(object(), rating, frozenset(titles), federation)
            round = NormRound(round.number, result, round.opponent or imagined)
        rounds.append(round)
    return replace(attempt, rounds=tuple(rounds))
