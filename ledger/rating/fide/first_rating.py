"""Newcomers: Ru for an event, which events count, and the first rating."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from ledger.common.text import counted
from ledger.rating.contest import Outcome
from ledger.rating.conversion import difference
from ledger.rating.fide.versions import PARTS_JOINED
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW, WHOLE_REPORT, WIN, Candidacy, Contest, Exact, NewcomerResult, totals
from ledger.rules.calendar import add_months
from ledger.rules.editions import FideEdition


def ru(edition: FideEdition, games: int, score: Exact, opponents_total: int) -> int:
    """July 2009: Ru, the rating that a score stands for, is the opponents' average plus a margin.

    B.02 (2024) gives it a ceiling.
    """
    games, score, average = opposition(edition, games, score, opponents_total)
    rating = half_up(average + margin(edition, games, score))
    return min(rating, edition.first_rating_most or rating)


def opposition(edition: FideEdition, games: int, score: Exact, opponents_total: int) -> tuple[int, Exact, Exact]:
    """B.02 (2024): the games, the score and Ra, the opponents' average, after adding the imaginary draws."""
    games += edition.imaginary_draws
    score += edition.imaginary_draws * DRAW
    opponents_total += edition.imaginary_draws * edition.imaginary_opponent
    average = half_up(opponents_total, games) if edition.round_average else Fraction(opponents_total, games)
    return games, score, average


def margin(edition: FideEdition, games: int, score: Exact) -> Exact:
    """July 2009: a bonus for each half point above 50%, and dp below. B.02 (2024): dp on either side."""
    if score >= games * DRAW and edition.above_half == "bonus":
        half_points_over = Fraction(score - games * DRAW, DRAW)
        return Fraction(edition.bonus) * half_points_over
    return difference(edition.tables, score, games)


def candidacy(
    edition: FideEdition, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
) -> Candidacy:
    """Reading: a period's results are taken in the order in which they ended, each under the edition of its start."""
    results = [result for result in earlier if not has_lapsed(edition, result, list_date)]
    dropped = {}
    for outcome in outcomes:
        contest, result = outcome.contest, outcome.result
        if result is None or not isinstance(contest.edition, FideEdition):
            continue
        parts = [other for other in results if other.code == result.code]
        others = [other for other in results if other.code != result.code]
        if contest.part != WHOLE_REPORT:
            result = with_earlier_parts(contest.edition, contest.version, result, parts)
        lapsed = has_lapsed(edition, result, list_date)
        why_not = "the result has expired" if lapsed else why_dropped(contest.edition, result, others, edition.floor)
        if contest.part == WHOLE_REPORT and (why_not or not replaces_parts(result, parts)):
            dropped[contest.code, contest.part] = "the parts stand as they were rated"
            continue
        if why_not:
            dropped[contest.code, contest.part] = why_not
        results = others if lapsed else others + kept(contest, result, counts=not why_not)
    return Candidacy(tuple(results), first_rating(edition, results), dropped)


def replaces_parts(whole: NewcomerResult, parts: Sequence[NewcomerResult]) -> bool:
    """Reading: a whole report that counts stands in for parts that do not, and for all parts of a round robin."""
    return whole.round_robin or not any(part.counts for part in parts)


def games_gained(earlier: Sequence[NewcomerResult], now: Sequence[NewcomerResult], outcomes: Sequence[Outcome]) -> int:
    """Reading: a newcomer's games of a period are those that count after it, and did not before."""
    played = {outcome.contest.code for outcome in outcomes if outcome.result}
    before = {result.code: result.games for result in earlier if result.counts}
    counting = (result for result in now if result.counts and result.code in played)
    return sum(max(0, result.games - before.get(result.code, 0)) for result in counting)


def kept(contest: Contest, result: NewcomerResult, counts: bool) -> list[NewcomerResult]:
    """Reading: a long event's result is kept even if it does not count, since a later part may yet make it."""
    if contest.in_parts:
        return [result._replace(counts=counts)]
    # No part will follow, so who the opponents were need not be remembered.
    return [result._replace(opponents=())] if counts else []


def has_lapsed(edition: FideEdition, result: NewcomerResult, list_date: date) -> bool:
    """B.02 (2024): results are pooled for so many months. Reading: from the event's last day to the list's date."""
    return result.end < add_months(list_date, -edition.results_lapse_months)


def with_earlier_parts(
    edition: FideEdition, version: int, result: NewcomerResult, earlier: Sequence[NewcomerResult]
) -> NewcomerResult:
    """Reading: the parts of a long event qualify together, as one result. Complete cycles stay a round robin."""
    if not earlier:
        return result
    parts = [*earlier, result]
    games, score, opponents_total = totals(parts)
    opponents = tuple(sorted({opponent for part in parts for opponent in part.opponents}))
    round_robin = version >= PARTS_JOINED and all(part.round_robin for part in parts)
    rating = weighted_mean(parts) if round_robin else ru(edition, games, score, opponents_total)
    return NewcomerResult(
        result.code, result.end, games, score, opponents_total, rating, round_robin, opponents=opponents
    )


def why_dropped(
    edition: FideEdition, result: NewcomerResult, others: Sequence[NewcomerResult], floor: int
) -> str | None:
    """July 2009, and B.02 (2024) 8.2.1: the opponents and points that a result needs. A first one may need more."""
    first_swiss = not result.round_robin and not any(other.counts and not other.round_robin for other in others)
    if result.round_robin:
        opponents, points = 0, edition.round_robin_points
    elif first_swiss:
        opponents, points = edition.first_event_opponents, edition.first_event_points
    else:
        opponents, points = edition.later_event_opponents, edition.later_event_points
    if len(result.opponents) < opponents:
        return f"{counted(len(result.opponents), 'rated opponent')}, and a result needs {opponents}"
    if result.score < int(points * WIN):
        return f"the score is under the {points} that a result needs"
    if first_swiss and edition.first_event_needs_floor and result.ru < floor:
        return f"a first result must reach the floor of {floor}"
    return None


def first_rating(edition: FideEdition, results: Sequence[NewcomerResult]) -> int | None:
    """July 2009, and B.02 (2024): a rating is published once enough games count and it reaches the floor."""
    counting = [result for result in results if result.counts]
    if sum(result.games for result in counting) < edition.first_rating_games:
        return None
    rating = combined_ru(edition, counting)
    return rating if rating >= edition.floor else None


def combined_ru(edition: FideEdition, results: Sequence[NewcomerResult]) -> int:
    """July 2009: all games are pooled as one event. Until then the events' Ru were averaged, weighted by games."""
    return weighted_mean(results) if is_weighted_mean(edition, results) else ru(edition, *totals(results))


def weighted_mean(results: Sequence[NewcomerResult]) -> int:
    """Until July 2009: each event's Ru counts as many times as it has games."""
    return half_up(sum(result.ru * result.games for result in results), sum(result.games for result in results))


def is_weighted_mean(edition: FideEdition, results: Sequence[NewcomerResult]) -> bool:
    """Reading: a round robin that is a newcomer's only result keeps its own Ru under either method."""
    return edition.first_rating == "weighted-mean" or (len(results) == 1 and results[0].round_robin)


def event_ru(outcomes: Sequence[Outcome]) -> Exact | None:
    """Reading: a newcomer's Ru for one event, whose parts count together."""
    results, contest = [outcome.result for outcome in outcomes if outcome.result], outcomes[-1].contest
    if not results or not isinstance(contest.edition, FideEdition):
        return None
    return with_earlier_parts(contest.edition, contest.version, results[-1], results[:-1]).ru
