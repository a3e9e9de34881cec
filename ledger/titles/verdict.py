"""The verdict on one attempt, with every figure that led to it, and in a sentence or two."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.common.text import counted, listed
from ledger.rating.values import DRAW, WIN
from ledger.rules.titles import FIDE_TITLES, NORM_TITLES
from ledger.titles import norms, selections
from ledger.titles.held import is_covered
from ledger.titles.outlook import Outlook, outlook
from ledger.titles.selections import Selection
from ledger.titles.values import SCORES, Attempt, NormRound, points

NEAR_AVERAGE = 25  # a near miss fails one test, by one game, one opponent, half a point or this much of the average

# By test: what its figure is, and the keys of the edition that it reads.
_TESTS = {
    "games": ("Games", "norm_games"),
    "federations": ("Federations besides the player's", "other_federations"),
    "own_federation": ("Opponents of the player's federation", "own_federation_share"),
    "one_federation": ("Opponents of one federation", "one_federation_share"),
    "titled": ("Title holders", "titled_share"),
    "qualifying": ("Opponents who are {titles}", "qualifying_share qualifying_opponents"),
    "players": ("Players in the event", "double_round_robin_players"),
    "average": ("Opponents' average", "least_average adjusted_floor"),
    "score": ("Score in per cent", "least_percentage"),
    "performance": ("Performance", "norm_performance adjusted_floor"),
}
_LACKING = {
    "games": "{n} more game{s}",
    "federations": "opponents from {n} more federation{s}",
    "own_federation": "{n} fewer opponent{s} from the player's federation",
    "one_federation": "{n} fewer opponent{s} from one federation",
    "titled": "{n} more titled opponent{s}",
    "qualifying": "{n} more {titles} opponent{s}",
    "players": "{n} more player{s} in the event",
    "average": "an opponents' average {n} higher",
    "performance": "a performance {n} higher",
}
_UNPLAYED = {"+": "won by forfeit", "-": "lost by forfeit", "U": "bye", "?": "to be played"}


@dataclass(frozen=True)
class TestLine:
    key: str
    article: str | None
    what: str
    figure: int
    needed: str
    passed: bool
    unconfirmed: bool  # no source was found for the limit in this edition


@dataclass(frozen=True)
class RoundLine:
    round: int
    rating: int | None
    counted_rating: int | None  # after the floor
    title: str | None
    federation: str | None
    result: str
    left_out: str | None


@dataclass(frozen=True)
class NormVerdict:
    """The figures are those of the best norm or, where there is none, of all the games."""

    title: str
    norm: bool
    games: int
    score: float
    average: int | None
    performance: int | None
    least_score: float | None
    credited: int | None
    fails: list[str]
    lacking: list[str]
    near_miss: bool
    tests: list[TestLine]
    ignored: list[int]  # rounds
    last_forfeit_as_loss: bool
    one_game_short: bool
    exemption: str | None  # only if the tests of federations would fail without it
    remarks: list[str]
    outlook: Outlook | None
    rounds: list[RoundLine]


def judge(attempt: Attempt) -> NormVerdict:
    coming = outlook(attempt)
    # Where the pairings are fixed, the rounds to come cannot be ignored.
    best = None if coming and (attempt.fixed_pairings or attempt.is_round_robin) else selections.best_selection(attempt)
    games = best or attempt.games
    tests = list(norms.tests(attempt, games))
    if coming and not best:
        tests[0] = tests[0]._replace(limit=max(tests[0].limit, len(games) + coming.games_left))
    least = norms.least_score(attempt, games) if games else None
    endings = () if best or coming else selections.endings(attempt)
    nearest = next((ending for ending in endings if _is_near(attempt, ending)), None)
    places = {game.place for game in games}
    is_exempted = attempt.is_exempt and any(test.shortfall for test in norms.federation_tests(attempt, games))
    return NormVerdict(
        title=attempt.title,
        norm=bool(best),
        games=len(games),
        score=norms.score(games) / WIN,
        average=norms.average(attempt, games) if games else None,
        performance=norms.performance(attempt, games) if games else None,
        least_score=None if least is None else least / WIN,
        credited=norms.credited(attempt, best) if best else None,
        fails=list(dict.fromkeys(test.key for test in tests if test.shortfall)),
        lacking=[] if coming else _lacking(attempt, games),
        near_miss=nearest is not None,
        tests=[_test_line(attempt, test) for test in tests],
        ignored=[attempt.rounds[game.place].number for game in attempt.games if game.place not in places],
        last_forfeit_as_loss=len(games) > len(attempt.games),
        one_game_short=bool(best) and norms.is_one_game_short(attempt, games),
        exemption=attempt.exemption if is_exempted else None,
        remarks=list(_remarks(attempt, games, nearest)),
        outlook=None if best else coming,
        rounds=list(_round_lines(attempt, games)),
    )


def lack_in_words(title: str, key: str, shortfall: int) -> str:
    return _LACKING[key].format(n=shortfall, s="s" * (shortfall > 1), titles=_qualifying(title))


def _qualifying(title: str) -> str:
    return listed(NORM_TITLES[: NORM_TITLES.index(title) + 1]).replace(" and ", " or ")


def _lacking(attempt: Attempt, games: Selection) -> list[str]:
    lacking = []
    for test in (test for test in norms.tests(attempt, games) if test.shortfall):
        if test.key in ("score", "performance") and (least := norms.least_score(attempt, games)):
            short = least - norms.score(games)
            lacking.append(f"{points(short)} point{'s' * (short > WIN)} more")
        elif test.key != "score":
            lacking.append(lack_in_words(attempt.title, test.key, test.shortfall))
    return list(dict.fromkeys(lacking))


def _is_near(attempt: Attempt, games: Selection) -> bool:
    failed = {test.key: test.shortfall for test in norms.tests(attempt, games) if test.shortfall}
    if "own_federation" in failed:
        failed.pop("one_federation", None)
    if failed.keys() <= {"score", "performance"}:
        return norms.least_score(attempt, games) == norms.score(games) + DRAW
    return len(failed) == 1 and max(failed.values()) <= (NEAR_AVERAGE if "average" in failed else 1)


def _test_line(attempt: Attempt, test: norms.Test) -> TestLine:
    what, keys = _TESTS[test.key]
    what = what.format(titles=_qualifying(attempt.title))
    needed = f"at {'most' if test.is_maximum else 'least'} {test.limit}"
    unconfirmed = not set(keys.split()).isdisjoint(attempt.rules.unconfirmed)
    return TestLine(test.key, test.article, what, test.figure, needed, not test.shortfall, unconfirmed)


def _remarks(attempt: Attempt, games: Selection, nearest: Selection | None) -> Iterator[str]:
    if nearest and len(nearest) < len(games):
        last = attempt.rounds[nearest[-1].place].number
        yield f"After round {last} the norm needed only {listed(_lacking(attempt, nearest))}."
    if nearest and len(nearest) > len(games):
        yield f"With the last round's forfeit as a loss, the norm needed only {listed(_lacking(attempt, nearest))}."
    if len(games) > len(attempt.games):
        yield "The last round's forfeit is counted as a loss, to reach the number of games (1.4.2c)."
    elif norms.is_one_game_short(attempt, games):
        yield "One game fewer will do, after a forfeit or the pairing's bye. A title may use one such norm (1.4.1c)."
    if attempt.is_round_robin and len(games) < len(attempt.games):
        yield "Ignoring wins in a round robin is disputed (1.4.1f). Ask FIDE's Qualification Commission."
    if attempt.is_exempt:
        yield f"The tests of federations are lifted (1.4.3{attempt.exemption})."
    elif attempt.exemption:
        yield f"Exemption {attempt.exemption} is only for players of the host federation (1.4.3{attempt.exemption})."


def _round_lines(attempt: Attempt, games: Selection) -> Iterator[RoundLine]:
    ratings = dict(zip((g.place for g in games), norms.counted_ratings(attempt, games) if games else (), strict=True))
    for place, round in enumerate(attempt.rounds):
        _, rating, titles, federation, _ = round.opponent or (None, None, frozenset[str](), None, False)
        title = "/".join(t for t in FIDE_TITLES if t in titles and not is_covered(t, titles - {t})) or None
        left_out = None if place in ratings else _why_left_out(attempt, round, place > max(ratings, default=0))
        yield RoundLine(round.number, rating, ratings.get(place), title, federation, round.result, left_out)


def _why_left_out(attempt: Attempt, round: NormRound, is_after_the_norm: bool) -> str:
    if round.result not in SCORES or not round.opponent:
        return _UNPLAYED.get(round.result, "no game")
    is_tail = is_after_the_norm and not (attempt.fixed_pairings or attempt.is_round_robin)
    return attempt.never_counts(round.opponent) or ("after the norm (1.4.1e)" if is_tail else "win ignored (1.4.1f)")


def score(value: float) -> str:
    return points(int(value * WIN))


def headline(verdict: NormVerdict) -> str:
    figures = f"{score(verdict.score)}/{verdict.games}"
    if verdict.games:
        figures += f" against {verdict.average}, performance {verdict.performance}"
    if verdict.norm:
        return f"{verdict.title} norm, counting for {verdict.credited} games: {figures}."
    if verdict.outlook:
        state = "is within reach" if verdict.outlook.needs else "is out of reach"
        return f"The {verdict.title} norm {state}, with {counted(verdict.outlook.games_left, 'game')} left: {figures}."
    return f"No {verdict.title} norm: {figures}. It needed {listed(verdict.lacking)}."


def needs(verdict: NormVerdict) -> list[str]:
    """One sentence for each score that can still give the norm."""
    if not verdict.outlook:
        return []
    return [
        f"Score {score(need.score)} of {verdict.outlook.games_left}"
        + (f", if each new opponent is rated {need.average} or more." if need.average else ".")
        for need in verdict.outlook.needs
    ]
