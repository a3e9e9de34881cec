"""From a newcomer's games to a first rating."""

from datetime import date
from fractions import Fraction

from checker.rating.values import Result, half_up
from checker.rulebook import Edition, add_months


def dp(score: Fraction, games: int, edition: Edition) -> int:
    return int(edition.tables["difference"][half_up(Fraction(100 * score, games))])


def margin(score: Fraction, games: int, edition: Edition) -> Fraction | int:
    """What a score adds to the opponents' average."""
    if 2 * score >= games and edition.above_half == "bonus":
        return Fraction(edition.bonus) * (2 * score - games)
    return dp(score, games, edition)


def with_figure(result: Result, edition: Edition) -> Result:
    """A round robin keeps the figure that it has from the field."""
    if result.round_robin:
        return result
    draws = edition.imaginary_draws
    games, score = result.games + draws, result.score + Fraction(draws, 2)
    average = Fraction(result.average * result.games + edition.imaginary_opponent * draws, games)
    figure = half_up((half_up(average) if edition.round_average else average) + margin(score, games, edition))
    return result._replace(figure=min(figure, edition.first_rating_most or figure))


def pooled(results: list[Result]) -> Result:
    """As one event."""
    if len(results) == 1:
        return results[0]
    games = sum(result.games for result in results)
    return Result(
        code=results[-1].code,
        end=max(result.end for result in results),
        games=games,
        score=Fraction(sum(result.score for result in results)),
        average=Fraction(sum(result.average * result.games for result in results), games),
        opponents=frozenset().union(*(result.opponents for result in results)),
    )


def unlapsed(results: list[Result], list_date: date, edition: Edition) -> list[Result]:
    earliest = add_months(list_date, -edition.results_lapse_months)
    return [result for result in results if result.end >= earliest]


def with_result(
    earlier: list[Result], result: Result, at_start: Edition, at_list: Edition, arithmetic: int
) -> list[Result]:
    """An event's parts meet the conditions together, so one that fails is kept for the next."""
    parts = [*(part for part in earlier if part.code == result.code), result]
    others = [other for other in earlier if other.code != result.code]
    event = pooled(parts)
    if arithmetic >= 2 and all(part.round_robin for part in parts):
        event = event._replace(figure=_mean_figure(parts), round_robin=True)
    return [*others, _judged(event, others, at_start, at_list)]


def with_whole_result(earlier: list[Result], result: Result, at_start: Edition, at_list: Edition) -> list[Result]:
    """The whole report's result takes the place of the pooled parts if it is a round robin's, or if only it counts."""
    others = [other for other in earlier if other.code != result.code]
    whole = _judged(result, others, at_start, at_list)
    parts_count = any(part.counts for part in earlier if part.code == result.code)
    return [*others, whole] if whole.counts and (whole.round_robin or not parts_count) else earlier


def _judged(result: Result, others: list[Result], at_start: Edition, at_list: Edition) -> Result:
    """With its figure, and whether it counts. A first Swiss has stricter conditions than a later one."""
    event = with_figure(result, at_start)
    if event.round_robin:
        counts = event.score >= at_start.round_robin_points
    elif any(other.counts and not other.round_robin for other in others):
        counts = _meets(event, at_start.later_event_opponents, at_start.later_event_points)
    else:
        counts = _meets(event, at_start.first_event_opponents, at_start.first_event_points)
        counts = counts and (not at_start.first_event_needs_floor or event.figure >= at_list.floor)
    return event._replace(counts=counts)


def _meets(result: Result, opponents: int, points: Fraction) -> bool:
    return len(result.opponents) >= opponents and result.score >= points


def first_rating(results: list[Result], edition: Edition) -> int | None:
    """From the results that count."""
    games = sum(result.games for result in results)
    if games < edition.first_rating_games:
        return None
    as_one_event = edition.first_rating == "pooled"
    rating = with_figure(pooled(results), edition).figure if as_one_event else _mean_figure(results)
    return rating if rating >= edition.floor else None


def _mean_figure(results: list[Result]) -> int:
    """Weighted by games."""
    games = sum(result.games for result in results)
    return half_up(Fraction(sum(result.figure * result.games for result in results), games))


def games_gained(before: list[Result], after: list[Result]) -> int:
    """The games that count at the end of a period and did not count before it."""
    counted = {result.code: result.games for result in before if result.counts}
    return sum(max(result.games - counted.get(result.code, 0), 0) for result in after if result.counts)
